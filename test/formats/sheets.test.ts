import { gzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../src/core/refusal.js";
import { digest, read, sample, workbook } from "../support/files.js";

const MARKS = [
  "Chemistry > Acids, bases and salts | 2025-11-03 17/20 | 2025-11-04 18/20",
  "Chemistry > Moles | 2025-11-14 4.5/20 | 2025-11-15 15/20",
  "French > Passé composé | 2025-11-21 32/40",
  "Biology > Osmosis | 2025-11-28 11/12",
];
const clean = sample("marks.csv").toString();
const separated = (sign) => clean.replace(/,(?! )/g, sign);
const dated = (spell) => clean.replace(/2025-11-(\d\d)/g, (_, day) => spell(day));

describe("the marks sample gives one result", () => {
  test.each([
    ["as it is", clean],
    ["with semicolons and decimal commas", separated(";").replace("4.5", "4,5")],
    ["with tabs, in UTF-16", Buffer.from(`\ufeff${separated("\t").replaceAll("\n", "\r\n")}`, "utf16le")],
    ["in UTF-16 with no mark", Buffer.from(clean, "utf16le").swap16()],
    ["in Windows-1252", iconv.encode(clean, "windows-1252")],
    ["with a byte-order mark and sep=", `\ufeffsep=;\n${separated(";")}`],
    ["under title rows, with empty ones", `My marks, term 1\nTopic list,,,,\n,,,,\n${clean.replaceAll("\n", "\n\n")}`],
    ["with spaces after the commas", separated(", ")],
    ["under other headings", clean.replace(/.*/, "TEST_DATE,Course,Chapter,Marks Obtained,Max")],
    ["with its header repeated", clean.replace("2025-11-21", "Date,Subject,Topic,Mark,Out of\n2025-11-21")],
    ["day first", dated((day) => `${day}/11/2025`)],
    ["month first, with times", dated((day) => `11/${Number(day)}/25 2:30 PM`)],
    ["with month names", dated((day) => `${day}-Nov-25`)],
    ["with long dates", dated((day) => `"Monday, November ${day}, 2025"`)],
    ["with serial dates", dated((day) => String(45961 + Number(day)))],
    ["with exponents", clean.replace("17,20", "1.7E+01,2E+01")],
    ["as a block of code", `\`\`\`csv\n${clean}\`\`\``],
    ["gzipped", gzipSync(clean)],
  ])("%s", async (_, content) => expect(await digest(content)).toEqual(MARKS));
});

test.each([
  [
    sample("grid.csv"),
    [
      "Vectors | 2025-11-03 85% | 2025-11-04 90% | 2025-11-21 80%",
      "Integration | 2025-11-03 40% | 2025-11-14 72%",
      "Probability",
    ],
  ],
  [
    sample("syllabus.txt"),
    [
      "Chemistry > Bonding > Ionic bonds",
      "Chemistry > Bonding > Covalent bonds",
      "Chemistry > Reactions > Acids, bases and salts",
      "Chemistry > Reactions > Rates of reaction",
    ],
  ],
  ["Code,Topic\n9708.1.1,Scarcity", ["9708 > 9708.1 > Scarcity"]],
  [
    "# Maths\n1. Algebra\n1.1 Surds\n2. Vectors\n9708.2.1 Demand",
    ["Maths > Algebra > Surds", "Maths > Vectors > Demand"],
  ],
  ["Biology:\nCells\nUnit 12", ["Biology > Cells", "Biology > Unit 12"]],
  ["Acids, bases and salts\nRates, energy and equilibria", ["Acids, bases and salts", "Rates, energy and equilibria"]],
  ["huis = house\nbank = bench\nbank = bank", ["huis | house", "bank | bench; bank"]],
  ["Front\tBack\n猫\tcat", ["猫 | cat"]],
  ["acids 17/20 3 Dec\nmoles - 45%\nrates", ["acids | 2026-12-03 17/20", "moles | 2027-01-04 45%", "rates"]],
  ["acids,17/20,2026-12-03\nmoles,45%,2026-12-04", ["acids | 2026-12-03 17/20", "moles | 2026-12-04 45%"]],
  [",3 Nov 2026\nVectors,A", ["Vectors | 2026-11-03 A"]],
  ["Topic,Score /25\nacids,17\nmoles,absent", ["acids | 2027-01-04 17/25", "moles"]],
  [
    "Subject,Section,Topic\nChem,Amounts,Moles\n,,Mass\nBio,,Cells\n,,DNA",
    ["Chem > Amounts > Moles", "Chem > Amounts > Mass", "Bio > Cells", "Bio > DNA"],
  ],
  ["Topic,14-Sep,21-Sep\nOut of,20,25\nMoles,17,20", ["Moles | 2026-09-14 17/20 | 2026-09-21 20/25"]],
  ["Topic,Correct,Wrong\nMoles,17,3\nAcids,5,0", ["Moles | 2027-01-04 17/20", "Acids | 2027-01-04 5/5"]],
  [
    "Chem\nMoles 17/20\nRates\n\nBio\nCells 8/10",
    ["Chem > Moles | 2027-01-04 17/20", "Chem > Rates", "Bio > Cells | 2027-01-04 8/10"],
  ],
  ["Topic,Accuracy\nacids,85", ["acids | 2027-01-04 85%"]],
])("layout %#", async (content, expected) => expect(await digest(content)).toEqual(expected));

test("a workbook's percent and date cells are read as they show, and its sheets are subjects", async () => {
  const head = ["Topic", "Mark", "Date"];
  const file = workbook({
    Notes: [["Remember to revise"]],
    Physics: [
      ["Term 1"],
      [],
      head,
      ["Waves", { percent: 0.57 }, { serial: 45964 }],
      ["Forces", { serial: 45879 }, { serial: 45964 }],
      [null],
    ],
    Maths: [head, ["Waves", { percent: 1 }, "4 Nov 2025"]],
  });
  expect(await digest(file)).toEqual([
    "Physics > Waves | 2025-11-03 57%",
    "Maths > Waves | 2025-11-04 100%",
    expect.stringMatching(/^Physics, row 5: the mark “2025-08-10” is a date/),
  ]);
});

test.each([
  ["Topic,Mark,Date\na,85%,03/04/2026", /could be 3 Apr or 4 Mar/, { dates: "mdy" }, "a | 2026-03-04 85%"],
  ["Topic,Mark\na,17", /highest mark is 17, but out of what/, { outOf: 20 }, "a | 2027-01-04 17/20"],
  ["Topic,Percent\na,0.57", /percentages or fractions/, { outOf: 1 }, "a | 2027-01-04 57%"],
])("an ambiguity is named, and an answer settles it: %s", async (content, question, answer, settled) => {
  await expect(read(content)).rejects.toThrow(question);
  expect(await digest(content, answer)).toEqual([settled]);
});

test("bad rows are listed by number and leave nothing behind", async () => {
  const rows = [
    "ok,17,20,2026-01-01",
    "a,21,20,2026-01-01",
    "b,10-Aug,,2026-01-01",
    "c,5,20,2026-02-31",
    "d,5,20,2030-01-01",
    ",5,20,2026-01-01",
    "e,4,5,20,2026-01-01",
    "f,5,,2026-01-01",
    "g,5,20,",
    "h,5,20,25-11-03",
  ];
  const causes = [
    /^3: 21\/20 is more/,
    /^4: the mark “10-Aug” is a date/,
    /^5: .*no such date/,
    /^6: .*future/,
    /^7: it has no topic/,
    /^8: .*more cells/,
    /^9: .*out of/,
    /^10: .*no date/,
    /^11: .*year in full/,
  ];
  const [good, ...bad] = await digest(`Topic,Mark,Out of,Date\n${rows.join("\n")}`);
  expect(good).toBe("ok | 2026-01-01 17/20");
  expect(bad.map((text) => text.replace("Row ", ""))).toEqual(causes.map((cause) => expect.stringMatching(cause)));
});

test.each([
  ["a PDF", "%PDF-1.7\n", /PDF.*paste/],
  ["a photo", Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 1]), /a picture/],
  ["a video", "\0\0\0\x18ftypmp42\0\0\0\0", /a video/],
  ["an old workbook", Buffer.from(`d0cf11e0a1b11ae1${"00".repeat(16)}3e000300feff0900`, "hex"), /Office file/],
  ["rich text", "{\\rtf1\\ansi Moles}", /is RTF/],
  ["a database", new Sqlite(":memory:").exec("create table a (b)").serialize(), /is SQLite/],
  ["a web page", "<!DOCTYPE html><p>Moles", /is HTML/],
  ["an empty file", " \n", /no topics/],
  [
    "an essay",
    "It was the best of times, and it was the worst of times.\nWe had everything before us, and nothing too.",
    /prose or code/,
  ],
  ["a script", "import os\ndef main():\n    print(1);\n", /prose or code/],
  ["a calendar", "BEGIN:VCALENDAR\nSUMMARY:Moles", /is iCalendar/],
  ["cut-off JSON", sample("retention-data.json").subarray(0, 300), /isn’t valid JSON/],
  ["JSON with a slip", '{"topics": {},\n}', "That file isn’t valid JSON: see line 2, column 1."],
  ["a number out of range", { sessions: [{ accuracy: 101 }] }, "sessions[0].accuracy: expected 100 at most."],
  ["a value of the wrong type", { sessions: [{ questions: 3 }] }, "sessions[0].questions: expected a list."],
  [
    "a date that is none",
    { topics: { a: { last_reviewed: "soon" } } },
    /^topics.a: last_reviewed: “soon” isn’t a date/,
  ],
  [
    "a review with no mark",
    { topics: { a: { review_history: [{ date: "2026-01-01" }] } } },
    /an accuracy or a quality/,
  ],
  [
    "one sheet of two with no scale",
    workbook({
      A: [["Topic"], ["a"]],
      B: [
        ["Topic", "Mark"],
        ["b", 17],
      ],
    }),
    /^Sheet “B”: .*but out of what.*One answer serves every sheet/,
  ],
  ["a cut-off quotation", clean.slice(0, 60), /Row 2 has a quotation mark/],
  ["a cut-off workbook", workbook({ A: [["Topic"], ["a"]] }).subarray(0, 500), /cut short/],
  ["a workbook that unpacks too far", workbook({ A: " ".repeat(51 << 20) }), /unpacks to over 50 MB/],
  ["a workbook with a far cell", workbook({ A: '<row r="9999"><c r="XFD9999"><v>1</v></c></row>' }), /too many cells/],
  ["a gzip that unpacks too far", gzipSync(Buffer.alloc(51 << 20), { level: 1 }), /unpacks to over 50 MB/],
  ["too many bytes", Buffer.alloc((5 << 20) + 1, "a"), /over 5 MB/],
  ["too many rows", `Topic,Mark\n${"a,5%\n".repeat(100_001)}`, /100,000 rows/],
  ["too many topics", Array.from({ length: 20_001 }, (_, n) => `t${n}`).join("\n"), /20,000 topics/],
  ["numbers under an unknown heading", "Topic,Wert\nacids,17", /not sure/],
  ["two mark columns", "Topic,Mark,Mark\nacids,17/20,3/20", /Two columns/],
  ["a class's gradebook", "Student,Topic,Mark\nA,acids,5%\nB,acids,6%", /several students/],
])("%s is refused with its cause", (_, content, cause) => expect(read(content)).rejects.toThrow(cause));

test.each(["BMI", "FORMULAE", "GIF89", "MAC addresses", "SQLite basics", "ID3 trees", "MZ twins"])(
  "a list that begins with “%s”, as another kind of file does, is read",
  async (name) => expect((await read(`${name}\nMoles`)).bundle.topics).toHaveLength(2),
);

test.each([
  ["a list in UTF-16 with no mark", Buffer.from("Café\nThé", "utf16le")],
  ["UTF-8 whose first accent comes late", Buffer.from(`${`${" ".repeat(99)}\n`.repeat(3_000)}Café`)],
])("%s keeps its accent", async (_, bytes) => expect((await digest(bytes)).join()).toContain("Café"));

test("damaged samples and random text are read or refused, and never crash", async () => {
  const originals = ["marks.csv", "grid.csv", "syllabus.csv", "syllabus.txt", "retention-data.json"].map(sample);
  const damaged = fc
    .tuple(
      fc.constantFrom(
        ...originals,
        workbook({
          A: [
            ["Topic", "Mark"],
            ["a", { percent: 0.5 }],
          ],
        }),
      ),
      fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 6 }),
      fc.nat(3_000),
    )
    .map(([original, edits, length]) => {
      const bytes = Buffer.from(original);
      for (const [place, byte] of edits) bytes[place % bytes.length] = byte;
      return bytes.subarray(0, length);
    });
  const pieces = [
    "Topic",
    "Mark",
    "Date",
    "Out of",
    ",",
    ";",
    "\t",
    "\n",
    '"',
    " ",
    "17/20",
    "3",
    "1/2/2026",
    "=",
    "-",
    ">",
    "%",
    "#",
    "1.",
    "é",
    "{",
    "q4",
  ];
  const random = fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((parts) => parts.join(""));
  await fc.assert(
    fc.asyncProperty(fc.oneof(damaged, random), async (content) => {
      const result = await read(content).catch((error) => error);
      if (result instanceof Error) return void expect(result).toBeInstanceOf(Refusal);
      for (const { name, entries } of result.bundle.topics) {
        expect(name).not.toBe("");
        for (const { day } of entries) expect(Number.isInteger(day)).toBe(true);
      }
    }),
    { numRuns: 3_000 },
  );
});
