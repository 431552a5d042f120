// Measures the built program from outside, as a process of its own that talks to the stand-ins.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import type { Run } from "../test/support/cli.js";
import { DiscordPerson, type Person, TelegramPerson } from "../test/support/people.js";
import { deployment, workersOf } from "../test/support/served.js";
import type { Upload } from "../test/support/stand-ins/server.js";
import { NOW, RECEIPT, topicName } from "./population.js";

/** Sends a command, whose reply must be the right one. */
export async function ask(person: Person, command: string, expected: RegExp, file?: Upload) {
  const reply = await person.send(command, file);
  if (!expected.test(reply.text)) throw new Error(`${file?.name ?? command.slice(0, 50)} gave: ${reply.text}`);
  return reply;
}

/** Linux only. `VmHWM` is the peak, and `VmRSS` the present size. */
export function megabytes({ child }: Run, field: "VmHWM" | "VmRSS" | "RssFile", pid = child.pid): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) / 1024);
}

/**
 * Adds up the bot and its lanes' processes every 10 ms, with the program's code that they share counted once. The
 * function returned stops that, and gives the highest sum.
 */
export function watchMemory(run: Run): () => number {
  let peak = 0;
  const sizeOf = (pid: number): number => {
    try {
      return megabytes(run, "VmRSS", pid) - Math.min(megabytes(run, "RssFile"), megabytes(run, "RssFile", pid)) || 0;
    } catch {
      // The process has ended since it was listed.
      return 0;
    }
  };
  const timer = setInterval(() => {
    peak = Math.max(
      peak,
      workersOf(run).reduce((sum, pid) => sum + sizeOf(pid), megabytes(run, "VmRSS")),
    );
  }, 10).unref();
  return () => {
    clearInterval(timer);
    return peak;
  };
}

export async function served(databasePath: string) {
  // Fresh stand-ins number their events from the start, and those of an earlier part would make them seem repeats.
  new Sqlite(databasePath).exec("delete from events").close();
  const deployed = await deployment();
  deployed.discord.longestWaitMs = deployed.telegram.longestWaitMs = 300_000;
  const start = (settings = {}) =>
    deployed.serve(["--now", new Date(NOW).toISOString()], {
      DATABASE_PATH: databasePath,
      DAILY_BACKUPS: "0",
      ...settings,
    });
  const person = (student: number): Person =>
    student % 2 ? new TelegramPerson(deployed.telegram, student) : new DiscordPerson(deployed.discord, student);
  return { ...deployed, start, person };
}

/** How long other students wait for `/log`, from sending it to its reply arriving, until `work` ends. */
export async function waitsDuring(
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
    const wait = ask(person(student), `/log ${topicName(1)} 17/20`, RECEIPT).then(() => performance.now() - start);
    // A wrong reply is thrown below, once the work has ended.
    wait.catch(() => undefined);
    waits.push(wait);
    await sleep(gapMs);
  }
  await ended;
  return Promise.all(waits);
}

/** The event loop's longest pause since this was last asked, by the bot's own metrics, whose steps are 10 ms. */
export async function longestHoldSinceAsked(run: Run): Promise<number> {
  const port = /"port":(\d+)/.exec(run.output.stderr)?.[1];
  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  // Reading starts the count again, and a pause that begins before its first step would go unseen.
  await sleep(25);
  return 1000 * Number(/^nodejs_eventloop_lag_max_seconds (\S+)/m.exec(metrics)?.[1]);
}
