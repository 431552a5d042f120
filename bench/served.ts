// Measures the built program from outside, as a process of its own that talks to the stand-ins.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { isoDate } from "../dist/scheduling/day.js";
import { launch, type Run } from "../test/support/cli.js";
import { DiscordPerson, type Person, TelegramPerson } from "../test/support/people.js";
import { deployment } from "../test/support/served.js";
import { ms, percentile, type Result, underMs } from "./measure.js";
import { NOW, TODAY, TOPICS_EACH, topicName } from "./population.js";

const REMINDERS = 2_000;
const COMMANDS = 100_000;
const AT_ONCE = 20;
/** Rate limits and discord.js keep something about each user for a minute or two, so memory first has to fill. */
const WARM_UP_MS = 120_000;

/** Linux only. `VmHWM` is the peak, and `VmRSS` the present size. */
function megabytes({ child }: Run, field: "VmHWM" | "VmRSS"): number {
  return Math.round(
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1]) / 1024,
  );
}

async function served(databasePath: string) {
  const deployed = await deployment();
  const start = () =>
    deployed.serve(["--now", new Date(NOW).toISOString()], { DATABASE_PATH: databasePath, DAILY_BACKUPS: "0" });
  const person = (student: number): Person =>
    student % 2 ? new TelegramPerson(deployed.telegram, student) : new DiscordPerson(deployed.discord, student);
  return { ...deployed, start, person };
}

/** How long other students wait for `/log`, from sending it to its reply arriving, until `work` ends. */
async function waitsDuring(
  work: Promise<unknown>,
  person: (student: number) => Person,
  firstStudent: number,
  gapMs: number,
): Promise<number[]> {
  let isOver = false;
  const ended = work.finally(() => (isOver = true));
  const waits: Promise<number>[] = [];
  for (let student = firstStudent; !isOver; student++) {
    const start = performance.now();
    waits.push(
      person(student)
        .send(`/log ${topicName(1)} 17/20`)
        .then(() => performance.now() - start),
    );
    await sleep(gapMs);
  }
  await ended;
  return Promise.all(waits);
}

export async function reminderRush(databasePath: string): Promise<Result[]> {
  const { discord, telegram, start, person } = await served(databasePath);
  const client = new Sqlite(databasePath);
  const chosen = `between 20001 and ${20_000 + 2 * REMINDERS}`;
  client.exec(`
    update students set reminder_minute = 719 where id ${chosen};
    update accounts set next_reminder_at = ${NOW}, private_chat_id = iif(platform = 'discord', user_id + 500000000000000000, null) where student_id ${chosen}`);
  client.close();
  const people = Array.from({ length: 2 * REMINDERS }, (_, index) => person(20_001 + index));
  for (const standIn of [discord, telegram]) Object.assign(standIn, { latencyMs: 100, enforcesRates: true });

  const isReminder = ({ text }: { text: string }): boolean => text.includes("for today");
  const rates = [discord, telegram].map(async (standIn) => {
    await standIn.until(() => standIn.messages.some(isReminder), 60_000);
    const first = performance.now();
    while (standIn.messages.filter(isReminder).length < REMINDERS && performance.now() - first < 200_000)
      await sleep(100);
    return (1000 * REMINDERS) / (performance.now() - first);
  });
  const run = await start();
  const waits = await waitsDuring(Promise.all(rates), person, 30_001, 250);
  await sleep(3_000);
  run.child.kill("SIGTERM");
  await run.exited;

  const wrong = people.filter((each) => each.inbox().length !== 1).length;
  const results = (await Promise.all(rates)).map((rate, index) => {
    const [name, allowed] = index === 0 ? ["Discord", 50] : ["Telegram", 30];
    const figure = `${rate.toFixed(1)} a second (${Math.round((100 * rate) / allowed)}%)`;
    return {
      work: `2,000 reminders at once on ${name}`,
      figure,
      floor: `${allowed} a second allowed`,
      target: "85%",
      isMet: rate >= 0.85 * allowed,
    };
  });
  const refusals = discord.rateLimitedCount + telegram.rateLimitedCount;
  return [
    ...results,
    {
      work: "Of those, lost or doubled",
      figure: `${wrong}, with ${refusals} rate-limit refusals`,
      floor: "",
      target: "none",
      isMet: wrong === 0,
    },
    underMs(`Commands meanwhile, p99 of ${waits.length}`, percentile(waits, 0.99), "100 ms latency", 250),
  ];
}

export async function memoryOverCommands(databasePath: string, studentCount: number): Promise<Result[]> {
  const { discord, telegram, start, person } = await served(databasePath);
  const run = await start();
  const idle = megabytes(run, "VmRSS");
  let sent = 0;
  async function sendRound(): Promise<void> {
    // Telegram's 30 replies a second would make an even share take an hour, so it gets one command in a hundred.
    const students = Array.from(
      { length: AT_ONCE },
      (_, index) => 2 * (sent + index + 1) - Number((sent + index) % 100 === 0),
    );
    await Promise.all(
      students.map((student, index) =>
        person(student).send(
          index % 2 && student <= studentCount ? "/due" : `/log ${topicName(sent % TOPICS_EACH)} 17/20`,
        ),
      ),
    );
    for (const standIn of [discord, telegram]) standIn.calls.length = 0;
    discord.messages.length = 0;
    discord.exchanges.clear();
    sent += AT_ONCE;
  }
  for (const end = performance.now() + WARM_UP_MS; performance.now() < end; ) await sendRound();
  const sizes: number[] = [];
  for (const last = sent + COMMANDS; sent < last; ) {
    await sendRound();
    if (sent % 1_000 === 0) sizes.push(megabytes(run, "VmRSS"));
  }
  const peak = megabytes(run, "VmHWM");
  for (let student = 2; student <= 200; student += 2)
    await person(student).send(student % 4 ? "/stats" : `/topic ${topicName(1)}`);
  const withPictures = megabytes(run, "VmHWM");
  run.child.kill("SIGTERM");
  await run.exited;
  const [early, late] = [sizes.slice(0, 20), sizes.slice(-20)].map((part) => percentile(part, 0.5)) as [number, number];
  return [
    {
      work: "Peak memory over 100,000 commands from distinct users",
      figure: `${peak} MB`,
      floor: `${idle} MB idle`,
      target: "under 200 MB",
      isMet: peak < 200,
    },
    {
      work: "Its median over the first fifth, and over the last",
      figure: `${early} MB, ${late} MB`,
      floor: "",
      target: "within 5%",
      isMet: late <= 1.05 * early,
    },
    {
      work: "Peak after 100 pictures more",
      figure: `${withPictures} MB`,
      floor: "",
      target: "under 200 MB",
      isMet: withPictures < 200,
    },
  ];
}

function marksFile(rows: number): Buffer {
  const row = (index: number): string =>
    `${isoDate(TODAY - 1 - Math.floor(index / 1_000))},Maths,Unit ${index % 1_000},${5 + ((index * 7) % 16)},20`;
  return Buffer.from(
    `Date,Subject,Topic,Mark,Out of\n${Array.from({ length: rows }, (_, index) => row(index)).join("\n")}`,
  );
}

export async function bigImports(databasePath: string): Promise<Result[]> {
  const { folder, discord, start, person } = await served(databasePath);
  async function byCommandLine(rows: number): Promise<{ time: number; peak: number }> {
    writeFileSync(join(folder, "marks.csv"), marksFile(rows));
    const began = performance.now();
    const run = launch(folder, [
      "import",
      "marks.csv",
      "--db",
      databasePath,
      "--user",
      `rows${rows}`,
      "--now",
      new Date(NOW).toISOString(),
    ]);
    let peak = 0;
    const watch = setInterval(
      () => (peak = Math.max(peak, (run.child.exitCode === null && megabytes(run, "VmHWM")) || 0)),
      10,
    );
    const { stdout, stderr } = await run.exited.finally(() => clearInterval(watch));
    if (!stdout.includes(`${rows.toLocaleString("en")} marks`)) throw new Error(stdout + stderr);
    return { time: performance.now() - began, peak };
  }
  const [small, large] = [await byCommandLine(10_000), await byCommandLine(100_000)];

  const run = await start();
  const importer = new DiscordPerson(discord, 900_000);
  const importing = importer
    .send("/import", { name: "marks.csv", bytes: marksFile(100_000) })
    .then(() => importer.press("Import"));
  const waits = await waitsDuring(importing, person, 40_001, 50);
  if (!importer.last.text.includes("100,000 marks")) throw new Error(importer.last.text);
  const peak = megabytes(run, "VmHWM");

  const flooder = new DiscordPerson(discord, 2);
  const flood = async (): Promise<void> => {
    for (let sent = 0; sent < 2_000; sent++) {
      flooder.interact(2, { id: "1", type: 1, name: sent % 2 ? "stats" : "plan", options: [] });
      await sleep(2);
    }
  };
  const quiet = await waitsDuring(sleep(3_000), person, 42_001, 50);
  const flooded = await waitsDuring(flood(), person, 44_001, 50);
  run.child.kill("SIGTERM");
  await run.exited;
  const growth = large.time / small.time;
  return [
    {
      work: "`ebbing import`, 100,000 rows",
      figure: `${ms(large.time)}, ${large.peak} MB`,
      floor: "",
      target: "under 10 s and 400 MB",
      isMet: large.time < 10_000 && large.peak < 400,
    },
    {
      work: "The same, against 10,000 rows",
      figure: `${growth.toFixed(1)}×`,
      floor: ms(small.time),
      target: "at most 12×",
      isMet: growth <= 12,
    },
    underMs("The longest wait for others during such an import in chat", Math.max(...waits), "", 1_000),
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
