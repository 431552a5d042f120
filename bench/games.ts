import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { upload } from "../test/support/files.js";
import { BANK } from "../test/support/games.js";
import { DiscordPerson, TelegramPerson } from "../test/support/people.js";
import { ms, type Result, underMs } from "./measure.js";
import { longestHoldSinceAsked, served } from "./served.js";

const TEACHER = 930_000;
/** Discord drops a press that is not answered in this time, and Telegram allows longer. */
const DEADLINE_MS = 3_000;
/** The host presses Next this long after each message, which is faster than a class can read. */
const HOST_GAP_MS = 3_500;

/** A live round on each platform, in which everyone answers each question at the same instant. */
export async function liveRounds(databasePath: string, studentCount: number): Promise<Result[]> {
  const isWhole = studentCount >= 100_000;
  const [playerCount, questionCount] = isWhole ? [200, 10] : [20, 3];
  const { discord, telegram, start } = await served(databasePath);
  const run = await start({ METRICS_PORT: "0" });
  const client = new Sqlite(databasePath);

  async function play(name: string, standIn, Person, chat: string, parity: number): Promise<Result> {
    const host = new Person(standIn, TEACHER + parity, "Teacher", { id: chat, isAdmin: true });
    const posted = await host.send(`/course new ${name}`, upload(BANK));
    const ids = Array.from({ length: playerCount }, (_, index) => 1_000 + 2 * index + parity);
    const players = ids.map((id) => new Person(standIn, id, `Player ${id}`, { id: chat }));
    // On Telegram, this gives half of them a private chat for their result to go to.
    for (const id of ids.slice(playerCount / 2)) new Person(standIn, id, `Player ${id}`);
    for (const player of players) await player.press("Follow", { on: posted });
    const shown = (pattern: RegExp) =>
      standIn.until(() => standIn.messages.findLast(({ text, isEphemeral }) => !isEphemeral && pattern.test(text)));
    const waits: number[] = [];
    const allPress = (label: (index: number) => RegExp, on, expected: RegExp) =>
      Promise.all(
        players.map(async (player, index) => {
          const began = performance.now();
          const { text } = await player.press(label(index), { on });
          waits.push(performance.now() - began);
          if (!expected.test(text)) throw new Error(`A press gave: ${text}`);
        }),
      );

    await sleep(1_000);
    standIn.enforcesRates = true;
    await host.press("Start now", { on: await host.send(`/course play ${questionCount}`) });
    for (let number = 1; number <= questionCount; number++) {
      const question = { ...(await shown(new RegExp(`Question ${number} of`))) };
      const gap = sleep(HOST_GAP_MS);
      await allPress((index) => ((index + number) % 5 < 3 ? /^Right/ : /^Wrong/), question, /Right!|Not this time/);
      await gap;
      await host.press("Next", { on: question });
      const revealed = await shown(new RegExp(`Question ${number} of.*✅`, "s"));
      await sleep(HOST_GAP_MS);
      if (number < questionCount) await host.press("Next", { on: revealed });
    }
    const end = await shown(new RegExp(`${playerCount} played`));
    const refusedCount = standIn.rateLimitedCount;
    await allPress(() => /My result/, end, /you got|private|t\.me/i);
    const recordedCount = client
      .prepare(
        "select count(*) from results join class_tests on class_tests.id = test_id join course_versions using (course_id) where course_versions.name = ? and mark is not null",
      )
      .pluck()
      .get(name);
    const slowest = Math.max(...waits);
    return {
      work: `A live round of ${playerCount} players and ${questionCount} questions on ${name}: the slowest press`,
      figure: ms(slowest),
      floor: `${refusedCount} rate-limit refusals, ${recordedCount} results`,
      target: `under ${ms(DEADLINE_MS)}, none refused`,
      isMet: slowest < DEADLINE_MS && refusedCount === 0 && recordedCount === playerCount,
    };
  }

  await longestHoldSinceAsked(run);
  const results = [
    await play("Discord", discord, DiscordPerson, "930", 0),
    await play("Telegram", telegram, TelegramPerson, "931", 1),
  ];
  const hold = await longestHoldSinceAsked(run);
  run.child.kill("SIGTERM");
  await run.exited;
  client.exec("pragma foreign_keys = on; delete from courses").close();
  return [...results, underMs("The longest hold on the event loop meanwhile", hold, "", 250)];
}
