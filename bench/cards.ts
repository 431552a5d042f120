import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../dist/scheduling/day.js";
import { apkg, CREATED_AT } from "../test/support/anki.js";
import { DiscordPerson } from "../test/support/people.js";
import { importByCommandLine } from "./imports.js";
import { grouped, ms, percentile, type Result, underMs } from "./measure.js";
import { NOW, RECEIPT, TODAY, topicName } from "./population.js";
import { ask, served } from "./served.js";

const OWNER = 900_006;
const CARDS_TO_REVIEW = 100;

/** Notes of two cards each, with seven or eight reviews a card, of which a tenth are due. */
function deckOf(cardCount: number): Buffer {
  const cards = Array.from({ length: cardCount }, (_, index) => ({
    fields: [`<b>Word</b> number ${index >> 1}`, `Its meaning, which is ${index >> 1} and some words more`],
    ord: index % 2,
    deck: `Words::Unit ${index % 40}`,
    type: 2,
    due: TODAY - Math.floor(CREATED_AT / DAY_MS) - 3 + (index % 37),
    ivl: 40,
    factor: 2_500,
    reviews: Array.from({ length: 7 + (index % 2) }, (_, order) => [
      NOW - (200 - 20 * order) * DAY_MS,
      order === 1 ? 1 : 3,
    ]),
  }));
  return apkg(cards);
}

export async function bigDeck(databasePath: string, studentCount: number): Promise<Result[]> {
  const cardCount = Math.min(studentCount / 5, 20_000);
  const { folder, discord, start, person } = await served(databasePath);
  const me = new DiscordPerson(discord, OWNER);
  writeFileSync(join(folder, "deck.apkg"), deckOf(cardCount));
  const size = `${grouped(cardCount)} cards and ${grouped(7.5 * cardCount)} marks`;
  const { time, peak } = await importByCommandLine(
    folder,
    "deck.apkg",
    databasePath,
    `discord:${me.caller.userId}`,
    size,
  );

  const run = await start();
  const [taps, logs] = [[], []];
  async function timed(times: number[], act: () => Promise<unknown>): Promise<void> {
    const began = performance.now();
    await act();
    times.push(performance.now() - began);
  }
  await ask(me, "/review", /1 of \d+/);
  for (let count = 1; count < Math.min(CARDS_TO_REVIEW, cardCount / 25); count++) {
    await me.press("Show answer");
    await timed(taps, () => me.press("Good"));
    if (!/^✓/.test(me.last.text)) throw new Error(me.last.text);
    if (count % 10 === 0) await me.press("More cards");
    await timed(logs, () => ask(person(2 * count), `/log ${topicName(3)} 17/20`, RECEIPT));
  }
  run.child.kill("SIGTERM");
  await run.exited;
  return [
    {
      work: `\`ebbing import\` of an Anki package, ${size}`,
      figure: `${ms(time)}, ${peak} MB`,
      floor: "",
      target: "under 15 s and 400 MB",
      isMet: time < 15_000 && peak < 400,
    },
    underMs(
      "That student's next card, from tap to reply",
      percentile(taps, 0.5),
      `${ms(percentile(logs, 0.5))} for another's \`/log\``,
      30,
    ),
  ];
}
