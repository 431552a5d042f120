import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeExport } from "../../src/commands/export/exporters.js";
import { readFile } from "../../src/formats/import/read.js";
import { readContextOf } from "../../src/formats/import/reading.js";
import { english } from "../../src/language/translator.js";
import { importBundles } from "../../src/study/import/apply.js";
import type { PartStart } from "../../src/study/import/export.js";
import { ebbing } from "../support/cli.js";
import { student } from "../support/world.js";

const whole = async (world, person, format = "json") =>
  [...(await writeExport(world.contextOf(person), format, "student", english))].join("");
const topicsIn = async (world, person) => JSON.parse(await whole(world, person)).topics;

async function inParts(world, person, format: string, mostBytes: number) {
  const files: string[] = [];
  let start: PartStart | undefined;
  while (files.length === 0 || start) {
    let text = "";
    // A small file comes in one piece, so each topic is charged for as it is read.
    let topicCount = 0;
    const part = { start, roomInBytes: () => mostBytes - 400 * topicCount++ };
    for (const piece of await writeExport(world.contextOf(person), format, "student", english, part)) text += piece;
    files.push(text);
    start = part.next;
  }
  return files;
}

const card = (subject: string, front: string, answer: string, key: string) => ({
  subject,
  section: "",
  name: front,
  kind: "card",
  sourceKey: `anki:${key}`,
  ordinal: 0,
  questions: [{ prompt: front, answer, wrongChoices: [] }],
  entries: [],
});

async function studentWithLookalikes() {
  const { world, me } = await student();
  const { today } = world.contextOf(me);
  const entries = [3, 3, 1].map((ago) => ({
    source: "test",
    day: today - ago,
    mark: { kind: "percent", percent: 60 },
  }));
  const questions = Array.from({ length: 40 }, (_, n) => ({
    prompt: `Why ${n % 30}?`,
    answer: `Because ${n % 30}`,
    wrongChoices: [`Not ${n}`],
  }));
  const topics = [
    { subject: "Chemistry", section: "", name: "Acids", note: "See page 4", entries, questions },
    card("German", "Bank", "bank", "a"),
    { subject: "", section: "", name: "Acids", entries },
    card("German", "Bank", "bank", "b"),
    ...["bench", "money"].map((answer) => ({ ...card("Dutch", "Bank", answer, ""), sourceKey: "word:bank" })),
    { subject: "Chemistry", section: "Organic", name: "Acids", entries },
  ];
  importBundles(world.contextOf(me), [{ topics }]);
  return { world, me, other: world.person(2) };
}

test.each([1, 700, 1_500])(
  "parts of %i bytes come back as the whole, with topics that look alike kept apart",
  async (mostBytes) => {
    const { world, me, other } = await studentWithLookalikes();
    const files = await inParts(world, me, "json", mostBytes);
    expect(files.length).toBeGreaterThan(2);
    for (const file of [...files, ...files]) {
      const { bundle } = await readFile(Buffer.from(file), readContextOf(world.contextOf(other)));
      importBundles(world.contextOf(other), [bundle]);
    }
    expect(await topicsIn(world, other)).toEqual(await topicsIn(world, me));
  },
);

test.each([
  ["csv", (file: string) => file.trim().split("\r\n").slice(1)],
  ["anki", (file: string) => file.split("\n").filter((line) => line.startsWith("ebbing-"))],
  ["tracker", (file: string) => Object.entries(JSON.parse(file).topics)],
  ["fluent", (file: string) => Object.entries(JSON.parse(file).items)],
])("the parts of a %s export hold each of its rows once", async (format, rowsIn) => {
  const { world, me } = await studentWithLookalikes();
  const files = await inParts(world, me, format, 700);
  expect(files.length).toBeGreaterThan(1);
  expect(files.flatMap(rowsIn)).toEqual(rowsIn(await whole(world, me, format)));
});

/** Text that does not compress, so that 14 MB of it needs more than one file. */
async function studentWithLongCards(platform) {
  const { world, me } = await student(platform);
  const noise = (seed: string) => createHash("shake128", { outputLength: 700 }).update(seed).digest("base64url");
  const topics = Array.from({ length: 7_000 }, (_, n) => ({
    ...card("Words", noise(`f${n}`), noise(`b${n}`), `${n}`),
    name: `Card ${n}`,
  }));
  importBundles(world.contextOf(me), [{ topics }]);
  return { world, me };
}

test.each(["discord", "telegram"])(
  "on %s a large export comes in files that the platform takes, and they import",
  { timeout: 90_000 },
  async (platform) => {
    const { world, me } = await studentWithLongCards(platform);
    const [first, last] = [await me.send("/export"), await me.press("Send part 2")];
    expect([first.file.name, last.file.name]).toEqual(["ebbing-1.json.gz", "ebbing-2.json.gz"]);
    expect(first.file.bytes.length).toBeLessThan(9_000_000);
    expect(last.text).toContain("the last");
    const other = world.person(2);
    for (const { file } of [first, last]) {
      await other.send("/import", file);
      await other.press("Import");
    }
    expect(await topicsIn(world, other)).toEqual(await topicsIn(world, me));
  },
);

test("a large export that was cut short is refused, and nothing of it is stored", { timeout: 60_000 }, async () => {
  const { world, me } = await studentWithLongCards("terminal");
  const text = await whole(world, me);
  writeFileSync(join(world.folder, "cut.json"), text.slice(0, text.indexOf("\n", 6_000_000)));
  const { code, stderr } = await ebbing(world.folder, ["import", "cut.json", "--db", "new.db"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("JSON")]);
});
