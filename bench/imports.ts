import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readFile } from "../dist/formats/import/read.js";
import { readContextOf } from "../dist/formats/import/reading.js";
import { isoDate } from "../dist/scheduling/day.js";
import { closeDatabase, openDatabase } from "../dist/store/connection.js";
import { contextFor } from "../dist/study/core/context.js";
import { importBundles } from "../dist/study/import/apply.js";
import { createServices } from "../dist/study/start.js";
import { launch } from "../test/support/cli.js";
import { DiscordPerson } from "../test/support/people.js";
import { grouped, medians, ms, percentile, type Result, underMs, withinTimes } from "./measure.js";
import { NOW, TODAY } from "./population.js";
import { megabytes, served, waitsDuring, watchMemory } from "./served.js";

const MOST_ROWS = 100_000;
const MARKS_EACH = 100;

/** Topics grow with the rows, so that neither is a fixed cost. */
function marksFile(rows: number): Buffer {
  const topics = rows / MARKS_EACH;
  const row = (index: number): string =>
    `${isoDate(TODAY - 1 - Math.floor(index / topics))},Maths,Unit ${index % topics},${5 + ((index * 7) % 16)},20`;
  return Buffer.from(
    `Date,Subject,Topic,Mark,Out of\n${Array.from({ length: rows }, (_, index) => row(index)).join("\n")}`,
  );
}

/** In this process, because starting a program or a worker takes long enough to hide how the work grows. */
async function importGrowth(databasePath: string, mostRows: number): Promise<Result> {
  const services = createServices(openDatabase(databasePath), () => NOW, "UTC");
  const importing = (rows: number) => {
    const bytes = marksFile(rows);
    return async (run: number) => {
      const context = contextFor(services, { platform: "terminal", userId: `growth${rows}-${run}` });
      const { bundle } = await readFile(bytes, readContextOf(context));
      const { newMarks } = importBundles(context, [bundle]);
      if (newMarks !== rows) throw new Error(`Of ${rows} rows, ${newMarks} were imported`);
    };
  };
  const { small, large } = await medians(4, { small: importing(mostRows / 10), large: importing(mostRows) });
  closeDatabase(services.db);
  return withinTimes("The same, without start-up", large, small, `for ${grouped(mostRows / 10)} rows`, 12);
}

export async function importByCommandLine(
  folder: string,
  file: string,
  databasePath: string,
  user: string,
  expected: string,
) {
  const began = performance.now();
  const run = launch(folder, [
    "import",
    file,
    "--db",
    databasePath,
    "--user",
    user,
    "--now",
    new Date(NOW).toISOString(),
  ]);
  let peak = 0;
  const watch = setInterval(
    () => (peak = Math.max(peak, (run.child.exitCode === null && megabytes(run, "VmHWM")) || 0)),
    10,
  );
  const { stdout, stderr } = await run.exited.finally(() => clearInterval(watch));
  if (!stdout.includes(expected)) throw new Error(stdout + stderr);
  return { time: performance.now() - began, peak };
}

export async function bigImports(databasePath: string, studentCount: number): Promise<Result[]> {
  const mostRows = Math.min(studentCount, MOST_ROWS);
  const others = 0.4 * studentCount + 1;
  const { folder, discord, start, person } = await served(databasePath);
  writeFileSync(join(folder, "marks.csv"), marksFile(mostRows));
  const commandLine = await importByCommandLine(
    folder,
    "marks.csv",
    databasePath,
    "rows",
    `${grouped(mostRows)} marks`,
  );
  const growth = await importGrowth(databasePath, mostRows);

  const run = await start();
  const stopWatching = watchMemory(run);
  const importer = new DiscordPerson(discord, 900_000);
  const importing = importer
    .send("/import", { name: "marks.csv", bytes: marksFile(mostRows) })
    .then(() => importer.press("Import"));
  const waits = await waitsDuring(importing, person, others, 50);
  if (!importer.last.text.includes(`Imported ${grouped(mostRows / MARKS_EACH)} topics and ${grouped(mostRows)} marks`))
    throw new Error(importer.last.text);
  const peak = stopWatching();

  const flooder = new DiscordPerson(discord, 2);
  const flood = async (): Promise<void> => {
    const exchanges = [];
    for (let sent = 0; sent < 2_000; sent++) {
      exchanges.push(flooder.interact(2, { id: "1", type: 1, name: sent % 2 ? "stats" : "plan", options: [] }));
      await sleep(2);
    }
    if (!exchanges.some(({ message }) => message?.file)) throw new Error("The flood drew no picture");
  };
  const quiet = await waitsDuring(sleep(3_000), person, others + studentCount / 50, 50);
  const flooded = await waitsDuring(flood(), person, others + studentCount / 25, 50);
  run.child.kill("SIGTERM");
  await run.exited;
  return [
    {
      work: `\`ebbing import\`, ${grouped(mostRows)} rows`,
      figure: `${ms(commandLine.time)}, ${commandLine.peak} MB`,
      floor: "",
      target: "under 10 s and 400 MB",
      isMet: commandLine.time < 10_000 && commandLine.peak < 400,
    },
    growth,
    underMs("The longest wait for others during such an import in chat", Math.max(...waits), "", 250),
    {
      work: "The bot's peak memory meanwhile",
      figure: `${peak} MB`,
      floor: "",
      target: "under 400 MB",
      isMet: peak < 400,
    },
    underMs(
      "Others' commands while one user floods with pictures, p99",
      percentile(flooded, 0.99),
      `${ms(percentile(quiet, 0.99))} without`,
      250,
    ),
  ];
}
