import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { dropHidden, findHiddenSelectors } from "../../src/formats/anki/hidden.js";
import { trimTemplate } from "../../src/formats/anki/template.js";
import { textOfHtml } from "../../src/formats/html.js";
import { apkg, collection, zstd } from "../support/anki.js";
import { digest, importFor, read, upload } from "../support/files.js";
import { student } from "../support/world.js";

const REVIEWED = {
  fields: ["el gato", "cat"],
  deck: "Spanish::Nouns::Pets",
  type: 2,
  // 10 January 2027.
  due: 374,
  ivl: 21,
  factor: 2350,
  reviews: [
    ["2026-12-01T12:00Z", 1],
    ["2026-12-20T12:00Z", 3],
  ],
};
const CARDS = [
  REVIEWED,
  { ...REVIEWED, ord: 1, queue: -1, reviews: [] },
  { fields: ["{{c1::H<sub>2</sub>O}} boils at {{c2::100::°C}}", "<script>alert(1)</script>At sea&nbsp;level"], ord: 1 },
  { fields: ['<img src="cell.png">', "A cell"] },
  { fields: ["[sound:a.mp3]", "hola"] },
  { fields: ["perro [sound:p.mp3]", "dog"] },
];

test.each([
  ["a package of version 1", apkg(CARDS, 1)],
  ["a package of version 2", apkg(CARDS, 2)],
  ["a package of version 3", apkg(CARDS, 3)],
  ["an old collection", collection(CARDS)],
  ["a new collection", collection(CARDS, { isNew: true })],
])("%s gives its cards, and never the dummy", async (_, file) => {
  expect(await digest(file)).toEqual([
    "Spanish > Nouns / Pets > el gato | 2026-12-01 q1 | 2026-12-20 q4 | 2026-12-20 baseline | cat",
    "Spanish > Nouns / Pets > cat | 2026-12-20 baseline | el gato",
    "Deck > H₂O boils at [°C] | H₂O boils at ⟪100⟫\nAt sea level",
    "Deck > perro | dog",
  ]);
});

test("a deck's schedule comes along, and importing it again updates by key", async () => {
  const { world, me } = await student("discord");
  expect((await me.send("/import", upload(apkg(CARDS), "deck.apkg"))).text).toContain(
    "2 cards are left out, as they need a picture or sound",
  );
  expect((await me.press("Import")).text).toContain("Imported 4 cards and 2 marks");
  expect(world.report(me).topics).toMatchObject([
    {
      name: "el gato",
      is_card: true,
      easiness_factor: 2.35,
      optimal_interval_days: 21,
      due_date: "2027-01-10",
      total_reviews: 2,
    },
  ]);
  expect((await importFor(world, me, apkg(CARDS, 1))).changeId).toBeUndefined();

  const later = {
    ...REVIEWED,
    guid: "el gato",
    fields: ["la gata", "cat"],
    deck: "Español",
    due: 420,
    ivl: 52,
    reviews: [...REVIEWED.reviews, ["2027-01-03T12:00Z", 4]],
  };
  expect(await importFor(world, me, apkg([later]))).toMatchObject({ newCards: 0, newMarks: 1 });
  expect(world.topic(me, "la gata")).toMatchObject({ subject: "Español", due_date: "2027-02-25", total_reviews: 3 });
});

test("the old scheduler's second button is Good while a card is being learned", async () => {
  const card = {
    ...REVIEWED,
    reviews: [
      ["2026-12-01T12:00Z", 2],
      ["2026-12-20T12:00Z", 2],
    ],
  };
  expect((await digest(collection([card], { schedVer: 1 })))[0]).toContain("2026-12-01 q4 | 2026-12-20 q3");
});

test("the text export has Anki's headers and stable keys, and adds nothing when it comes back", async () => {
  const { world, me } = await student();
  await me.send('/topics add a < b = yes"');
  await importFor(world, me, apkg(CARDS));
  const exported = async () => (await me.send("/export anki")).file.bytes.toString();
  const text = await exported();
  expect(text).toMatch(
    /^#separator:tab\n#html:true\n#notetype:Basic\n#guid column:1\n#deck column:2\nebbing-\w+\tDefault\ta &lt; b\t"yes"""\n/,
  );
  expect((await importFor(world, me, text)).changeId).toBeUndefined();
  await me.send("/topics note perro -> el perro -> the dog");
  expect((await exported()).match(/ebbing-\w+/g)).toEqual(text.match(/ebbing-\w+/g));
});

test.each([
  ["a package that is cut short", apkg(CARDS).subarray(0, 900), /cut short/],
  ["a collection that is cut short", collection(CARDS).subarray(0, 5_000), /damaged/],
  [
    "a frame that is cut short",
    zipSync({ "collection.anki21b": zstd(collection(CARDS)).subarray(0, 9_000) }),
    /damaged/,
  ],
  [
    "a frame that unpacks too far",
    zipSync({ "collection.anki21b": Buffer.from(`28b52ffd0058${"02001000".repeat(500)}`, "hex") }),
    /over 50 MB/,
  ],
  [
    "a frame with a huge window",
    zipSync({ "collection.anki21b": Buffer.from("28b52ffd00a0010000", "hex") }),
    /over 50 MB/,
  ],
  [
    "a view that never ends",
    collection(CARDS, {
      sql: "drop table cards; create view cards as with recursive n(id) as (select 1 union all select id + 1 from n) select * from n",
    }),
    /damaged/,
  ],
  ["a later version", zipSync({ meta: Buffer.from([8, 4]), "collection.anki2": collection(CARDS) }), /newer Anki/],
  ["an empty deck", apkg([]), /no topics/],
])("%s is refused", (_, file, cause) => expect(read(Buffer.from(file))).rejects.toThrow(cause));

test("a front keeps back what its style sheet hides, and a back keeps what stands above its rule", () => {
  const hidden = findHiddenSelectors(".a, #b { display: none } @media print { .c { display: none } }");
  const html = '<i class="c">Q</i><div class="x a"><b>hint</b></div><p id="b">key</p><details>more</details>?';
  expect(textOfHtml(dropHidden(html, hidden))).toBe("Q?");
  expect(textOfHtml(dropHidden('<p id="b">all of it</p>', hidden))).toBe("all of it");
  expect(trimTemplate({ front: '<img src="_logo.png">{{Q}}', back: "{{Q}} {{A}}<hr id=answer>{{Extra}}" })).toEqual({
    front: "{{Q}}",
    back: "{{A}}<br>{{Extra}}",
  });
});

test("a side's table, numbered list and struck words keep their sense", () => {
  expect(textOfHtml("<table><tr><td>a</td><td>b c</td></tr></table><ol><li>x</li><li><s>y</s></li></ol>")).toBe(
    "a | b c\n1. x\n2. y\u0336",
  );
});
