import { setTimeout as sleep } from "node:timers/promises";
import { isoDate } from "../dist/scheduling/day.js";
import { closeDatabase, openDatabase } from "../dist/store/connection.js";
import { DiscordPerson, TelegramPerson } from "../test/support/people.js";
import { grouped, type Result, underMs } from "./measure.js";
import { addStudents, DUE_LIST, RECEIPT, TODAY, topicName } from "./population.js";
import { ask, longestHoldSinceAsked, served, waitsDuring } from "./served.js";
import { isFailure } from "./stopwatch.js";

const fifty = (topic: string): string => Array.from({ length: 50 }, () => `${topic} 9/20 yesterday`).join("\n");

/** A command, and then the buttons to press. */
const STEPS: [command: string, ...buttons: string[]][] = [
  [`/exam add Final ${isoDate(TODAY + 90)}`],
  ["/due"],
  ["/review"],
  ["/stats", "Details"],
  ["/stats workload"],
  ["/stats calendar"],
  [`/topic ${topicName(0)}`],
  ["/topics list"],
  ["/plan"],
  [`/log ${fifty(topicName(0))}`, "Undo"],
  [`/log ${`${"1 ".repeat(26)}\n`.repeat(75)}`],
  [`/log ${`${"1 ".repeat(26)}\n`.repeat(18)}`],
  [`/log ${"got a on 3 in may, ".repeat(50)}`],
  [`/log ${"Topic numbr 1 9/20\n".repeat(50)}`],
  ...["json", "csv", "tracker", "fluent", "ics"].map((format): [string] => [`/export ${format}`]),
  ["/settings pass 60"],
  ["/settings rules fluent"],
  ["/topics move Subject 1 -> Other"],
  ["/topics delete Subject 0"],
  ["/undo"],
];

/** The longest that any command keeps the bot's event loop, by the bot's own metrics, whose steps are 10 ms. */
export async function stalls(databasePath: string, studentCount: number): Promise<Result[]> {
  const scale = Math.min(studentCount / 100_000, 1);
  const db = openDatabase(databasePath);
  // Of each pair, the one with an even id is on Discord.
  const add = (topics: number, marksEach: number): number => {
    const first = addStudents(db, 2, topics, marksEach);
    return first + (first % 2);
  };
  const students = [
    [`${grouped(Math.ceil(4_990 * scale))} topics of 40 marks`, add(Math.ceil(4_990 * scale), 40)],
    [`20 topics of ${grouped(Math.ceil(9_900 * scale))} marks`, add(20, Math.ceil(9_900 * scale))],
    ["495 topics of 5 marks, the most that the bot's own process serves", add(495, 5)],
  ] as const;
  closeDatabase(db);

  const { discord, telegram, start, person } = await served(databasePath);
  const run = await start({ METRICS_PORT: "0" });

  async function useEverything(id: number): Promise<{ name: string; hold: number }[]> {
    const me = new DiscordPerson(discord, id);
    const holds = [];
    async function timed(name: string, act: () => Promise<{ text: string }>): Promise<void> {
      await longestHoldSinceAsked(run);
      const { text } = await act();
      if (isFailure(text) || text.includes("can’t find “Subject")) throw new Error(`${name} gave: ${text}`);
      await sleep(30);
      holds.push({ name, hold: await longestHoldSinceAsked(run) });
    }
    for (const [command, ...buttons] of STEPS) {
      const name = command.split(" ").slice(0, 2).join(" ");
      await timed(name, () => me.send(command));
      for (const button of buttons) await timed(`${name}, ${button}`, () => me.press(button));
    }
    const { file } = await me.send("/export");
    await timed("/import", () => me.send("/import", file));
    const other = new TelegramPerson(telegram, 9_000_000 + id);
    await me.send(/\/link \S+/.exec((await other.send("/link")).text)[0]);
    await timed("/link", () => me.press(/Yes/));
    await me.send("/deletedata");
    await timed("/deletedata", () => me.press("Delete everything"));
    return holds;
  }

  // The checks that the bot makes as it starts are no command's doing.
  await ask(person(studentCount), "/due", DUE_LIST);
  // Nor is flushing the students just written, which falls to the first commit.
  await ask(person(studentCount - 1), `/log ${topicName(1)} 17/20`, RECEIPT);
  await longestHoldSinceAsked(run);
  await sleep(2_000);
  const results: Result[] = [];
  let longestWait = 0;
  for (const [index, [size, id]] of students.entries()) {
    const using = useEverything(id);
    const waits = await waitsDuring(using, person, 1 + Math.floor((index * studentCount) / 4), 250);
    longestWait = Math.max(longestWait, ...waits);
    const [{ name, hold }] = (await using).sort((a, b) => b.hold - a.hold);
    results.push(underMs(`The longest hold on the event loop, for ${size}`, hold, `\`${name}\``, 100));
  }
  run.child.kill("SIGTERM");
  await run.exited;
  return [...results, underMs("The longest wait for another student's `/log` meanwhile", longestWait, "", 250)];
}
