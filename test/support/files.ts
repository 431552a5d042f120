import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { readFile } from "../../src/formats/import/read.js";
import { english } from "../../src/language/translator.js";
import { isoDate } from "../../src/scheduling/day.js";
import { encodeMark } from "../../src/scheduling/mark.js";
import { importBundles } from "../../src/study/import/apply.js";

const TODAY = Date.parse("2027-01-04") / 86_400_000;

export const sample = (name: string) => readFileSync(new URL(`../fixtures/samples/${name}`, import.meta.url));

export const bytesOf = (content) =>
  content instanceof Uint8Array
    ? content
    : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));

export const upload = (content, name = "file") => ({ name, bytes: Buffer.from(bytesOf(content)) });

export function read(content, answers = {}) {
  return readFile(bytesOf(content), {
    now: TODAY * 86_400_000,
    today: TODAY,
    calendarDay: TODAY,
    zone: "UTC",
    dayStartHour: 4,
    ...answers,
  });
}

/** A line a topic, then a line a bad row. */
export async function digest(content, answers = {}) {
  const { bundle, rows } = await read(content, answers);
  return [
    ...bundle.topics.map(({ subject, section, name, entries, questions = [] }) =>
      [
        [subject, section, name].filter(Boolean).join(" > "),
        ...entries.map(({ day, mark }) => `${isoDate(day)} ${mark ? encodeMark(mark) : "baseline"}`),
        ...questions.map(({ answer }) => answer),
      ].join(" | "),
    ),
    ...(rows?.bad ?? []).map(({ place, cause }) => english.text("file.placeAndCause", { place, cause })),
  ];
}

export async function importFor(world, person, ...contents) {
  const context = world.contextOf(person);
  const readings = await Promise.all(contents.map((content) => readFile(bytesOf(content), context)));
  return importBundles(
    context,
    readings.map(({ bundle }) => bundle),
  );
}

/** An XLSX file. A cell is a text, a number, `{ percent }` or `{ serial }` for a date; a sheet may be raw XML. */
export function workbook(sheets) {
  const names = Object.keys(sheets);
  const cell = (value, reference) => {
    if (value === null) return `<c r="${reference}" s="1"/>`;
    if (typeof value === "string") return `<c r="${reference}" t="inlineStr"><is><t>${value}</t></is></c>`;
    const style = value.percent !== undefined ? 1 : value.serial ? 2 : 0;
    return `<c r="${reference}" s="${style}"><v>${value.percent ?? value.serial ?? value}</v></c>`;
  };
  const rowsXml = (rows) =>
    rows
      .map(
        (row, index) =>
          `<row r="${index + 1}">${row.map((value, column) => cell(value, `${"ABCDEFGH"[column]}${index + 1}`)).join("")}</row>`,
      )
      .join("");
  const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${relations}"><sheets>${names.map((name, n) => `<sheet name="${name}" sheetId="${n + 1}" r:id="r${n}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, n) => `<Relationship Id="r${n}" Type="${relations}/worksheet" Target="worksheets/sheet${n}.xml"/>`).join("")}<Relationship Id="s" Type="${relations}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml":
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      Object.values(sheets).map((rows, n) => [
        `xl/worksheets/sheet${n}.xml`,
        `<worksheet><sheetData>${typeof rows === "string" ? rows : rowsXml(rows)}</sheetData></worksheet>`,
      ]),
    ),
  };
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])), { level: 1 }),
  );
}

/** A line a question, as `place: prompt = answer ~ wrong choices # explanation`, then a line a bad row. */
export async function questionsIn(content, answers = {}) {
  const { bundle, rows } = await read(content, answers);
  const lines = bundle.topics.flatMap(({ subject, section, name, kind, questions = [] }) => {
    const place = [subject, section, kind === "card" ? "" : name].filter(Boolean).join(" > ");
    if (questions.length === 0) return `${place} has none`;
    return questions.map(({ prompt, answer, wrongChoices, explanation }) =>
      [
        place && `${place}:`,
        prompt,
        "=",
        answer,
        wrongChoices.length > 0 && `~ ${wrongChoices.join("|")}`,
        explanation && `# ${explanation}`,
      ]
        .filter(Boolean)
        .join(" "),
    );
  });
  return [...lines, ...(rows?.bad ?? []).map((row) => english.text("file.placeAndCause", row))];
}
