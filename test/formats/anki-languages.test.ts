import { expect, test } from "vitest";
import { collection } from "../support/anki.js";
import { digest, read } from "../support/files.js";
import { student } from "../support/world.js";

test("the export names its note type where any Anki can replace it, and no deck by a bare number", async () => {
  const { world, me } = await student("discord");
  await me.send("/topics add 1984");
  await me.send("/question add 1984 -> Who wrote it? -> Orwell");
  const { file } = await me.send("/export anki");
  const lines = file.bytes.toString().trimEnd().split("\n");
  expect(lines.filter((line) => line.startsWith("#notetype"))).toEqual(["#notetype:Basic"]);
  expect(lines.at(-1).split("\t").slice(1)).toEqual([expect.stringMatching(/^1984\D$/), "Who wrote it?", "Orwell"]);
  const other = world.person(2);
  await other.send("/import", file);
  await other.press("Import");
  expect(world.count("topics where subject = '1984'")).toBe(1);
});

test.each([
  ["Básico (y tarjeta invertida)", "Predeterminado", "", 2],
  ["Básico (tarjeta invertida opcional)", "Predeterminado", "y", 2],
  ["Básico (carta invertida opcional)", "Padrão", "", 1],
  ["Основная (с обратной карточкой)", "По умолчанию", "", 2],
])("a note of type %s in the deck %s makes the cards that Anki does", async (type, deck, addsReverse, count) => {
  const text = `#separator:tab\n#notetype column:1\n#deck column:2\n${type}\t${deck}\tpez\tfish\t${addsReverse}`;
  const { topics } = (await read(text)).bundle;
  expect(topics.map(({ subject, questions }) => [subject, questions[0].answer])).toEqual(
    [
      ["", "fish"],
      ["", "pez"],
    ].slice(0, count),
  );
});

const CARD = {
  fields: ["pez", "fish"],
  type: 2,
  due: 374,
  ivl: 21,
  factor: 2500,
  reviews: [
    ["2026-11-01T12:00Z", 1],
    ["2026-12-20T12:00Z", 3],
  ],
};

test("answers from before a Reset are not imported as marks", async () => {
  const sql = `insert into revlog values (${Date.parse("2026-12-01")}, 1, 0, 0, 4)`;
  expect((await digest(collection([CARD], { sql }))).join()).toMatch(/^(?!.*2026-11-01).*2026-12-20/);
});

test("a collection that was made in the evening in UTC counts its days from that date", async () => {
  const sql = `update col set crt = crt + 16 * 3600, conf = '{"schedVer": 2, "creationOffset": 0}'`;
  const dueOf = async (options) =>
    JSON.stringify((await read(collection([CARD], options))).bundle.topics[0].entries.at(-1));
  expect(await dueOf({ sql })).toBe(await dueOf({}));
});
