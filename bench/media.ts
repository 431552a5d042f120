import { createCipheriv } from "node:crypto";
import sharp from "sharp";
import { apkg } from "../test/support/anki.js";
import { picture } from "../test/support/media.js";
import { DiscordPerson, TelegramPerson } from "../test/support/people.js";
import { grouped, ms, percentile, type Result, underMs } from "./measure.js";
import { ask, megabytes, served, waitsDuring } from "./served.js";

const OWNER = 900_020;
const SHOWINGS = 20;

/** A JPEG of about 23 KB, which no other number gives. */
function photo(number: number): Promise<Buffer> {
  const [width, height] = [26, 20];
  const noise = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.from(String(number).padEnd(16))).update(
    Buffer.alloc(3 * width * height),
  );
  return sharp(noise, { raw: { width, height, channels: 3 } })
    .resize(560, 420)
    .jpeg({ quality: 72 })
    .toBuffer();
}

async function timed(act: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await act();
  return performance.now() - began;
}

export async function mediaDeck(databasePath: string, studentCount: number): Promise<Result[]> {
  const cardCount = Math.min(studentCount / 50, 2_000);
  const media = {};
  for (let index = 0; index < cardCount; index++) media[`${index}.jpg`] = await photo(index);
  const cards = Object.keys(media).map((name) => ({ fields: [`What is ${name}?<br><img src="${name}">`, "A thing"] }));
  const deck = { name: "deck.apkg", bytes: apkg(cards, 2, { media }) };
  const huge = await picture("red", 16_000, 8_000).png({ compressionLevel: 3 }).toBuffer();

  const { discord, telegram, start, person } = await served(databasePath);
  const run = await start();
  const me = new DiscordPerson(discord, OWNER);
  const importing = timed(async () => {
    await ask(me, "/import", /This adds/, deck);
    if (!/Imported/.test((await me.press("Import")).text)) throw new Error(me.last.text);
  });
  const waits = await waitsDuring(importing, person, 1, 200);
  const results = [
    underMs(
      `Preview and import of ${grouped(cardCount)} cards with ${Math.round(deck.bytes.length / 2 ** 20)} MB of pictures`,
      await importing,
      "",
      60_000,
    ),
    underMs("Others' `/log` meanwhile, p99", percentile(waits, 0.99), `${ms(Math.max(...waits))} at worst`, 250),
  ];

  for (const [name, own] of [
    ["Discord", new DiscordPerson(discord, OWNER + 1)],
    ["Telegram", new TelegramPerson(telegram, OWNER + 2)],
  ] as const) {
    const first = await timed(() =>
      ask(own, `/question add Roots -> $\\frac{-b \\pm \\sqrt{b^2-4ac}}{2${name[0]}}$ -> yes`, /Added/),
    );
    await ask(own, "/question add Cells -> Name it -> yes", /Added/, { name: "a.jpg", bytes: await photo(-1) });
    for (const [topic, kind] of [
      ["Roots", "formula"],
      ["Cells", "picture"],
    ]) {
      const times = [];
      for (let count = 0; count < SHOWINGS; count++)
        times.push(await timed(async () => (await own.send(`/quiz ${topic}`)).file.bytes));
      const floor = kind === "formula" ? `${ms(first)} when it is first drawn` : "";
      results.push(underMs(`A question whose ${kind} is ready, on ${name}`, percentile(times, 0.5), floor, 50));
    }
  }
  const refusal = await timed(() =>
    ask(me, "/question add Cells -> Which? -> None", /too big/, { name: "a.png", bytes: huge }),
  );
  const peak = megabytes(run, "VmHWM");
  run.child.kill("SIGTERM");
  await run.exited;
  return [
    ...results,
    underMs("Refusal of a picture of 128 million pixels", refusal, "", 2_000),
    {
      work: "The bot's own peak through all of that",
      figure: `${peak} MB`,
      floor: "",
      target: "under 200 MB",
      isMet: peak < 200,
    },
  ];
}
