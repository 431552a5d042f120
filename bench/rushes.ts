import { setTimeout as sleep } from "node:timers/promises";
import { DiscordPerson } from "../test/support/people.js";
import { grouped, type Result, underMs } from "./measure.js";
import { RECEIPT, topicName } from "./population.js";
import { ask, served } from "./served.js";

const DEADLINE_MS = 3_000;

/** Everyone sends at the same moment. The stand-in refuses a first response after three seconds, as Discord does. */
export async function rushes(databasePath: string, studentCount: number): Promise<Result[]> {
  const { discord, start } = await served(databasePath);
  const run = await start();
  const groupChat = { id: "700" };
  // The checks that the bot makes as it starts are no part of a rush.
  await ask(new DiscordPerson(discord, studentCount), `/log ${topicName(1)} 17/20`, RECEIPT);
  await sleep(2_000);

  async function rush(
    work: string,
    count: number,
    name: string,
    options: object[],
    expected: RegExp,
  ): Promise<Result[]> {
    const began = performance.now();
    const exchanges = Array.from({ length: count }, (_, index) =>
      new DiscordPerson(discord, 2 * index + 2, "Student", groupChat).interact(2, { id: "1", type: 1, name, options }),
    );
    const unanswered = [...exchanges];
    await discord.until(() => {
      while (unanswered[0]?.message) unanswered.shift();
      return unanswered.length === 0;
    }, 60_000);
    const wrong = exchanges.find(({ message }) => !expected.test(message.text));
    if (wrong) throw new Error(`/${name} gave: ${wrong.message.text}`);
    const slowest = Math.max(...exchanges.map(({ acknowledgedAt, sentAt }) => acknowledgedAt - sentAt));
    return [
      underMs(`${grouped(count)} ${work} at once on Discord: the last first response`, slowest, "", DEADLINE_MS),
      underMs("The same: the last answer", performance.now() - began, "", name === "log" ? 5_000 : 10_000),
    ];
  }

  const logs = await rush(
    "`/log`",
    studentCount / 100,
    "log",
    [{ type: 3, name: "topic", value: `${topicName(2)} 17/20` }],
    RECEIPT,
  );
  const list = Array.from({ length: 300 }, (_, index) => `Unit ${index}x`).join("; ");
  await ask(
    new DiscordPerson(discord, 900_002, "Teacher", { ...groupChat, isAdmin: true }),
    `/course new Chemistry ->  ${list}`,
    /300 topics/,
  );
  const adoptions = await rush(
    "adoptions of 300 topics",
    studentCount / 500,
    "course",
    [{ type: 1, name: "follow", options: [] }],
    /300 topics/,
  );
  run.child.kill("SIGTERM");
  await run.exited;
  return [...logs, ...adoptions];
}
