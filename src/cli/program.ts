import { readFileSync } from "node:fs";
import { Command, Option } from "commander";
import type { Config } from "../config.js";
import { OperatorError } from "../core/operator-error.js";
import { EXPORT_FORMATS } from "../formats/export.js";
import { packageFile } from "../package-file.js";
import { KEY_STYLES } from "../parsing/key-styles.js";
import { whileLocked } from "../store/server-lock.js";
import { type App, callerNamed, configOf, type Flags, withApp } from "./app.js";
import { asTyped } from "./command-name.js";
import { HOW_TO_ADD_A_TOKEN, platformsIn } from "./platforms.js";

/** A command loads only its own code, so that it starts sooner and the running bot holds none of the others'. */
const load = {
  backups: () => import("./backups.js"),
  chat: () => import("./chat.js"),
  demo: () => import("./demo.js"),
  doctor: () => import("./doctor.js"),
  erase: () => import("./erase.js"),
  reports: () => import("./reports.js"),
  serve: () => import("./serve.js"),
  setup: () => import("./setup.js"),
  transfer: () => import("./transfer.js"),
};

export function createProgram(): Command {
  const { version, description } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
  const program = new Command("ebbing")
    .description(`${description}.\nWith no command: serve if a token is set, and otherwise chat.`)
    .version(version)
    .option("--db <file>", "the database (default: DATABASE_PATH, or data/ebbing.db)")
    .option("--user <name>", "a terminal user, telegram:ID or discord:ID", "me")
    .option("--now <instant>", "start the clock here, such as 2026-12-03T18:30:00Z")
    .configureHelp({ showGlobalOptions: true })
    .allowExcessArguments();
  const flags = (): Flags => program.opts();
  const settings = (): Config => configOf(flags());
  const inApp = (run: (app: App, user: string) => Promise<void> | void): Promise<void> =>
    withApp(settings(), flags(), (app) => run(app, flags().user));
  // The lock comes first, so that a second copy cannot migrate the database under the running one.
  const serveAlone = async (config: Config): Promise<void> => {
    if (platformsIn(config).length === 0) throw new OperatorError(`No bot token is set. ${HOW_TO_ADD_A_TOKEN}`);
    const { serve } = await load.serve();
    return whileLocked(config.databasePath, () => withApp(config, flags(), serve));
  };
  const subcommand = (usage: string, summary: string): Command =>
    program.command(usage).description(summary).allowExcessArguments(false);

  program.action(async () => {
    const [unknown] = program.args;
    if (unknown) throw new OperatorError(`There is no command “${unknown}”. To see them all: ebbing --help`);
    const config = settings();
    if (platformsIn(config).length > 0) return serveAlone(config);
    const { chat, CHAT_GREETING } = await load.chat();
    const greeting = [
      asTyped(`No bot token is set, so this is Ebbing in your terminal. ${HOW_TO_ADD_A_TOKEN}`),
      CHAT_GREETING,
    ];
    return withApp(config, flags(), (app) => chat(app, callerNamed(flags().user), { greeting }));
  });

  subcommand("setup", "ask for a bot token, check it and save it in .env").action(async () =>
    (await load.setup()).setUp(),
  );
  subcommand("serve", "run the bots and their reminders").action(() => serveAlone(settings()));
  subcommand("chat", "talk to Ebbing in the terminal").action(async () => {
    const { chat, CHAT_GREETING } = await load.chat();
    return inApp((app, user) => chat(app, callerNamed(user), { greeting: process.stdin.isTTY ? [CHAT_GREETING] : [] }));
  });
  subcommand("demo", "try it on a sample student and study group").action(async () =>
    (await load.demo()).demo(flags()),
  );
  subcommand("report", "print the retention report as JSON").action(async () => inApp((await load.reports()).report));
  subcommand("request", "apply one JSON request from standard input, and print the report").action(async () =>
    inApp((await load.reports()).request),
  );
  subcommand("plan", "print the plan, to the last exam or for 30 days")
    .option("--json", "as JSON")
    .action(({ json = false }) => inApp(async (app, user) => (await load.reports()).plan(app, user, json)));
  subcommand("import <files...>", "import spreadsheets, lists or JSON files, all or nothing")
    .option("--dry-run", "say what would be imported, and store nothing")
    .option("--skip-bad", "go on without the rows that cannot be read")
    .option("--known", "flag the new topics as known already")
    .addOption(new Option("--dates <order>", "for dates such as 03/04/2026").choices(["dmy", "mdy"]))
    .addOption(new Option("--keys <style>", "how a bank says which choice is right").choices(KEY_STYLES))
    .addOption(new Option("--as <kind>", "what a doubtful list holds").choices(["topics", "cards"]))
    .option("--columns <roles>", "what the columns are, such as topic=Was,mark=Punkte,outof=Von")
    .option("--encoding <name>", "how the letters are encoded, such as windows-1250")
    .option("--replace", "replace imported marks that the file now gives otherwise")
    .option("--out-of <n>", "what marks with no scale are out of")
    .action((files, options) =>
      inApp(async (app, user) => (await load.transfer()).importFiles(app, user, files, options)),
    );
  subcommand("export", "write a student's data to standard output")
    .addOption(new Option("--format <format>", "which kind of file").choices(EXPORT_FORMATS).default("json"))
    .action(({ format }) => inApp(async (app, user) => (await load.transfer()).exportTo(app, user, format)));
  subcommand("erase", "delete everything about the student named by --user").action(async () => {
    // The default user must not be erased by an option left out.
    if (program.getOptionValueSource("user") === "default")
      throw new OperatorError("Say whom to erase, with --user telegram:ID or --user discord:ID.");
    return inApp((await load.erase()).erase);
  });
  subcommand("backup <file>", "copy the database, even while the bot runs").action(async (file) =>
    (await load.backups()).backup(settings(), file),
  );
  subcommand("restore <file>", "put a backup in the database's place, with the bot stopped").action(async (file) =>
    (await load.backups()).restore(settings(), file),
  );
  subcommand("doctor", "check the settings, the tokens and the database")
    .option("--rebuild", "work out stored state again from the history")
    .option("--mend-dates", "move marks and reminders that are dated in the future to today")
    .option("--teacher <course=user>", "give a teacher to a course that has none, such as 3=discord:1234")
    .action(async (mends) => (await load.doctor()).doctor(flags(), mends));
  return program;
}
