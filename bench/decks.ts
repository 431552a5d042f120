import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { DAY_MS } from "../src/scheduling/day.js";
import { apkg, CREATED_AT } from "../test/support/anki.js";
import { ebbing } from "../test/support/cli.js";
import type { Person } from "../test/support/people.js";
import { createRandom } from "../test/support/random.js";
import { importByCommandLine } from "./imports.js";
import { grouped, ms, percentile, type Result } from "./measure.js";
import { callerOf, DUE_LIST, NOW, RECEIPT, TODAY, topicName } from "./population.js";
import { ask, served, watchMemory } from "./served.js";

const FIRST_OWNER = 910_000;
const FIRST_LEARNER = 920_000;
/** So many take turns that none nears the limit of commands a minute, or Telegram's pace for one chat. */
const BYSTANDERS = 16;
const GAP_MS = 1_500;

/** Each side has 430 Cyrillic letters, and each card nine marks. */
function deckOf(cardCount: number): Buffer {
  const random = createRandom(7);
  const letter = (): string => String.fromCharCode(0x430 + Math.floor(32 * random()));
  const words = Array.from({ length: 400 }, () => Array.from({ length: 9 }, letter).join(""));
  const side = (): string => Array.from({ length: 43 }, () => words[Math.floor(400 * random())]).join(" ");
  const cards = Array.from({ length: cardCount }, (_, index) => ({
    fields: [side(), side()],
    guid: `note${index}`,
    deck: `Слова::Урок ${index % 40}`,
    type: 2,
    due: TODAY - Math.floor(CREATED_AT / DAY_MS) - 3 + (index % 37),
    ivl: 40,
    factor: 2_500,
    reviews: Array.from({ length: 9 }, (_, order) => [NOW - (220 - 20 * order) * DAY_MS, order === 1 ? 1 : 3]),
  }));
  return apkg(cards, 1);
}

/** A digest of a student's cards, questions, marks and schedule, as the database has them. */
function fingerprint(databasePath: string, userId: string): string {
  const client = new Sqlite(databasePath, { readonly: true });
  const hash = createHash("sha1");
  const rows = client.prepare(`
    select slug, name, subject, section, kind, due_day, ease, interval_days,
      (select group_concat(prompt || answer) from questions where topic_id = topics.id),
      (select group_concat(day || source || iif(source = 'baseline', value ->> 'dueDay', value)) from (select * from history where topic_id = topics.id order by day, id))
    from topics where student_id = (select student_id from accounts where user_id = ?) order by id`);
  let count = 0;
  for (const row of rows.raw().iterate(userId)) count += Number(Boolean(hash.update(JSON.stringify(row))));
  client.close();
  return `${count} ${hash.digest("hex")}`;
}

export async function hugeDecks(databasePath: string, studentCount: number): Promise<Result[]> {
  const scale = Math.min(studentCount / 100_000, 1);
  const [cardCount, learnerCards] = [Math.ceil(19_900 * scale), Math.max(Math.ceil(5_000 * scale), 1_000)];
  const { folder, telegram, start, person } = await served(databasePath);
  const deck = { name: "deck.apkg", bytes: deckOf(cardCount) };
  const size = `${grouped(cardCount)} cards and ${grouped(9 * cardCount)} marks`;
  const userOf = (id: number): string => Object.values(callerOf(id)).join(":");
  const words = Array.from({ length: learnerCards }, (_, index) => `word ${index},meaning ${index}`);
  writeFileSync(join(folder, "words.csv"), `Front,Back\n${words.join("\n")}`);
  const learners = Array.from({ length: BYSTANDERS }, (_, index) => FIRST_LEARNER + index);
  for (const id of learners) await importByCommandLine(folder, "words.csv", databasePath, userOf(id), "cards");

  let run = await start();
  await Promise.all(
    learners.map(async (id) => {
      await ask(person(id), `/log ${topicName(1)} 17/20`, RECEIPT);
      await ask(person(id), "/settings newcards 100", /100/);
    }),
  );
  const waits = { small: [] as number[], large: [] as number[] };
  let isOver = false;
  async function standBy(me: Person, times: number[], hasCards: boolean, index: number): Promise<void> {
    async function timed(act: () => Promise<{ text: string }>, expected: RegExp): Promise<void> {
      const began = performance.now();
      const { text } = await act();
      times.push(performance.now() - began);
      if (!expected.test(text)) throw new Error(`Not ${expected}: ${text}`);
      await sleep(GAP_MS);
    }
    await sleep((index * GAP_MS) / BYSTANDERS);
    while (!isOver) {
      await timed(() => me.send(`/log ${topicName(1)} 17/20`), RECEIPT);
      await timed(() => me.send("/due"), hasCards ? /card/i : DUE_LIST);
      await timed(() => me.send("/review"), hasCards ? /1 of \d+/ : /Topic number/);
      if (!hasCards) continue;
      await timed(() => me.press("Show answer"), /meaning/);
      await timed(() => me.press("Good"), /2 of \d+/);
    }
  }
  const owners = [0, 1, 2].map((index) => person(FIRST_OWNER + index));
  const importing = Promise.all(
    owners.map(async (owner) => {
      await ask(owner, "/import", new RegExp(size), deck);
      if (!(await owner.press("Import")).text.includes(size)) throw new Error(owner.last.text);
    }),
  ).finally(() => (isOver = true));
  await telegram.until(() => telegram.calls.some(({ route }) => route === "download"));
  telegram.fault = ({ route }) => (route === "download" ? "hang" : undefined);
  for (const index of [1, 3, 5]) {
    const file = { name: "marks.csv", bytes: Buffer.from("Topic,Mark\nacids,17/20") };
    void (async () => {
      while (!isOver) await person(FIRST_OWNER + 100 + index).send("/import", file);
    })().catch(() => undefined);
  }
  const began = performance.now();
  await Promise.all([
    importing,
    ...learners.map((id, index) => standBy(person(id), waits.large, true, index)),
    ...learners.map((_, index) => standBy(person(studentCount / 2 + index), waits.small, false, index)),
  ]);
  const importTime = performance.now() - began;
  telegram.fault = undefined;
  run.child.kill("SIGKILL");
  await run.exited;

  run = await start();
  const stopWatching = watchMemory(run);
  const [owner, heir] = [owners[0], person(FIRST_OWNER + 11)];
  const parts = [(await owner.send("/export json")).file];
  while (owner.last.buttons.some(({ label }) => /part/.test(label))) parts.push((await owner.press(/part/)).file);
  for (const part of parts) {
    await ask(heir, "/import", /cards/, part);
    await heir.press("Import");
  }
  const original = fingerprint(databasePath, owner.caller.userId);
  const isWhole = (userId: string): boolean =>
    original.startsWith(`${cardCount} `) && fingerprint(databasePath, userId) === original;
  await ask(owner, "/topics delete Слова", /Deleted/);
  await ask(owner, "/undo", /Undone/);
  const isWholeInChat = isWhole(heir.caller.userId) && isWhole(owner.caller.userId);
  const peak = stopWatching();
  run.child.kill("SIGTERM");
  await run.exited;

  const { stdout } = await ebbing(folder, ["export", "--db", databasePath, "--user", userOf(FIRST_OWNER)]);
  writeFileSync(join(folder, "ebbing.json"), stdout);
  const commandLine = await importByCommandLine(folder, "ebbing.json", databasePath, "heir", size);

  const waitRow = (work: string, times: number[], floor = ""): Result => ({
    work,
    figure: `${ms(percentile(times, 0.99))} at p99 of ${grouped(times.length)}, ${ms(Math.max(...times))} at worst`,
    floor,
    target: "under 250 ms and 1 s",
    isMet: percentile(times, 0.99) < 250 && Math.max(...times) < 1_000,
  });
  const tripRow = (work: string, megabytes: number, whole: boolean, floor: string): Result => ({
    work,
    figure: `${megabytes} MB, ${whole ? "whole" : "not whole"}`,
    floor,
    target: "under 512 MB",
    isMet: megabytes < 512 && whole,
  });
  return [
    waitRow(
      `Everyday commands with 50 topics, while three decks of ${size} are imported and three downloads stall`,
      waits.small,
      `${ms(importTime)} for the three`,
    ),
    waitRow(`The same with ${grouped(learnerCards)} cards, and their taps`, waits.large),
    tripRow(
      "One such deck exported, imported, deleted and restored in chat",
      peak,
      isWholeInChat,
      `${parts.length} parts`,
    ),
    tripRow(
      "`ebbing import` of its export",
      commandLine.peak,
      isWhole("heir"),
      `a file of ${Math.round(Buffer.byteLength(stdout) / 2 ** 20)} MB, in ${ms(commandLine.time)}`,
    ),
  ];
}
