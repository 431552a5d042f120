import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { isoDate } from "../../src/scheduling/day.js";
import { closeDatabase, openDatabase } from "../../src/store/connection.js";
import { contextFor } from "../../src/study/core/context.js";
import { recordMarks } from "../../src/study/marks/record.js";
import { setReminderTime } from "../../src/study/reminders/reminders.js";
import { createServices } from "../../src/study/start.js";
import { ebbing, launch } from "./cli.js";
import { DiscordPerson, TelegramPerson } from "./people.js";
import { createRandom } from "./random.js";
import { deployment } from "./served.js";

const FIRST_DAY = Date.parse("2027-01-04") / 86_400_000;
const STUDENTS_A_PLATFORM = 20;
const IMPORTED_MARKS = 3_000;
const LONGEST_LIFE_MS = 900;

/**
 * Kills the built program at seeded moments while it logs marks, imports and sends reminders, and checks what is left.
 * A new day, with new students to remind, begins whenever the last day's reminders are all out.
 */
export async function killRepeatedly(kills: number, seed: number) {
  const random = createRandom(seed);
  const { folder, discord, telegram, serve } = await deployment();
  const path = join(folder, "data/ebbing.db");
  const rows = Array.from(
    { length: IMPORTED_MARKS },
    (_, n) => `t${n % 50},${n % 101}%,${isoDate(FIRST_DAY - 1 - Math.floor(n / 50))}`,
  );
  writeFileSync(join(folder, "marks.csv"), `Topic,Mark,Date\n${rows.join("\n")}`);
  discord.latencyMs = telegram.latencyMs = 40;

  const problems: string[] = [];
  const reminded: (DiscordPerson | TelegramPerson)[] = [];
  const typed: { name: string; isAcknowledged: () => boolean }[] = [];
  const timesInFlight = new Map<string, number>();
  let [day, lastId] = [FIRST_DAY, 0];
  const query = (sql: string) => {
    const client = new Sqlite(path, { readonly: true });
    const values = client.prepare(sql).pluck().all();
    client.close();
    return values;
  };
  const now = () => ["--now", `${isoDate(day)}T18:01:00Z`];
  const unsent = () => query("select id from outbox where state in ('waiting', 'sending')").length;
  const isDayDone = () => reminded.every((person) => person.inbox().length > 0) && unsent() === 0;

  function beginDay() {
    const db = openDatabase(path);
    db.$client.exec("update students set reminders_on = 0");
    const services = createServices(db, () => day * 86_400_000 + 20 * 3_600_000, "UTC");
    for (let n = 0; n < STUDENTS_A_PLATFORM; n++) {
      for (const person of [new DiscordPerson(discord, ++lastId), new TelegramPerson(telegram, ++lastId)]) {
        const context = contextFor(services, person.caller);
        recordMarks(context, [
          { topic: { subject: "", section: "", name: "acids" }, mark: { kind: "percent", percent: 85 }, day },
        ]);
        setReminderTime(context, 18 * 60);
        reminded.push(person);
      }
    }
    closeDatabase(db);
    day++;
  }

  function logMarks() {
    const [onDiscord, onTelegram] = [new DiscordPerson(discord, ++lastId), new TelegramPerson(telegram, ++lastId)];
    const [first, second] = [`d${lastId}`, `t${lastId}`].map((name) => `typed ${name}`);
    const exchange = onDiscord.interact(2, {
      id: "1",
      type: 1,
      name: "log",
      options: [{ type: 3, name: "topic", value: `${first} 85%` }],
    });
    telegram.push({ message: onTelegram.message(`/log ${second} 85%`) });
    typed.push(
      { name: first, isAcknowledged: () => /next review/.test(exchange.message?.text ?? "") },
      {
        name: second,
        isAcknowledged: () => onTelegram.inbox().some(({ text }) => /next review|Got that one/.test(text)),
      },
    );
  }

  beginDay();
  for (let kill = 0; kill < kills; kill++) {
    if (kill > 0 && isDayDone()) beginDay();
    const importer = launch(folder, ["import", "marks.csv", "--user", `importer${kill}`, ...now()]);
    const importKilled = sleep(500 + 2 * LONGEST_LIFE_MS * random()).then(() => importer.child.kill("SIGKILL"));
    const run = await serve(now());
    const chatImporter = new TelegramPerson(telegram, ++lastId);
    void chatImporter
      .send("/import", { name: "m.csv", bytes: Buffer.from(`Topic,Mark,Date\n${rows.join("\n")}`) })
      .then(() => chatImporter.press("Import"))
      .catch(() => undefined);
    logMarks();
    const typing = setInterval(logMarks, 80);
    await sleep(100 + LONGEST_LIFE_MS * random() * (kill % 4 === 3 ? 3 : 1));
    clearInterval(typing);
    run.child.kill("SIGKILL");
    await Promise.all([run.exited, importKilled, importer.exited]);

    if (query("pragma integrity_check")[0] !== "ok") problems.push(`The integrity check failed after kill ${kill}`);
    const sending = query(
      "select user_id from outbox join accounts using (student_id) where state = 'sending'",
    ) as string[];
    for (const userId of sending) timesInFlight.set(userId, (timesInFlight.get(userId) ?? 0) + 1);
    const imported = query(
      `select count(*) from history join topics on topics.id = topic_id join accounts using (student_id) where user_id = 'importer${kill}'`,
    )[0];
    if (importer.output.stdout.includes("Imported") && imported !== IMPORTED_MARKS)
      problems.push(`Import ${kill} was acknowledged and lost`);
  }

  const last = await serve(now());
  for (let waited = 0; !isDayDone() && waited < 30_000; waited += 100) await sleep(100);
  last.child.kill("SIGTERM");
  await last.exited;

  for (const person of reminded) {
    const { userId, platform } = person.caller;
    const most = platform === "discord" ? 1 : 1 + (timesInFlight.get(userId) ?? 0);
    const { length } = person.inbox();
    if (length < 1 || length > most) problems.push(`${platform}:${userId} had ${length} reminders`);
  }
  const stored = query("select name from history join topics on topics.id = topic_id where name like 'typed %'");
  const acknowledged = typed.filter(({ isAcknowledged }) => isAcknowledged());
  if (new Set(stored).size < stored.length) problems.push("A mark was stored twice");
  for (const { name } of acknowledged) if (!stored.includes(name)) problems.push(`${name} was acknowledged and lost`);
  const imports = query(
    "select count(*) from history join topics on topics.id = topic_id where source = 'import' group by student_id",
  );
  if (imports.some((count) => count !== IMPORTED_MARKS)) problems.push("An import was half stored");
  const doctor = await ebbing(folder, ["doctor", "--now", "2030-01-01"]);
  if (doctor.code !== 0) problems.push(doctor.stdout);

  const doubles = reminded.filter((person) => person.inbox().length > 1).length;
  return {
    problems,
    acknowledgedMarks: acknowledged.length,
    wholeImports: imports.length,
    reminders: reminded.length,
    doubles,
  };
}
