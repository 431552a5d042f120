import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt, tidy } from "../../core/text.js";
import { isDateShaped } from "./file-dates.js";

/** The headings of each kind of column, likeliest first. Earlier kinds choose first. */
const SYNONYMS = {
  question: "question|front|word|term|prompt|phrase|vocabulary|vocab",
  answer: "answer|back|translation|definition|meaning",
  topic:
    "subtopic|topic|topic name|topic title|chapter|chapter name|lesson|concept|skill|item|title|unit|module|name|assignment|test|quiz|thema|tema",
  subject: "subject|subject name|course|fach|matière|asignatura",
  section: "section|topic|chapter|unit|module|category|strand",
  code: "code|syllabus code|topic code|ref|reference|spec ref",
  date: "date|test date|date taken|date taught|taught|taught on|start date|reviewed|reviewed at|when|timestamp|day|datum|fecha",
  outOf:
    "out of|outof|max|max mark|max marks|max score|max points|maximum|maximum marks|maximum score|total|total marks|total points|full marks|possible|points possible|marks available|total questions|questions|attempted",
  mark: "mark|marks|marks obtained|obtained|obtained marks|score|marks scored|points|points earned|correct|result|my mark|my score|raw score|test score|right|punkte",
  wrong: "wrong|incorrect",
  percent: "percent|percentage|%|accuracy|pct",
  grade: "grade",
  quality: "quality",
  student: "student|student name|student id|pupil|learner",
} as const;

export type Role = keyof typeof SYNONYMS;

export interface Header {
  headings: string[];
  columns: Partial<Record<Role, number>>;
  /** A grid's columns, each headed by a date. */
  dated: number[];
  /** Those that have no role. */
  others: number[];
}

const ROWS_TO_SEARCH = 30;
const MOST_COLUMNS = 2_000;
const SCALE = /(?:\/|out of|max) ?(\d+(?:[.,]\d+)?)\)?$|(%|percent|percentage)\)?$/i;

/** What a heading such as `Score /20` or `Mark (%)` says its numbers are out of. */
export function scaleIn(heading: string): number | "percent" | undefined {
  const [, outOf, percent] = SCALE.exec(heading) ?? [];
  return percent ? "percent" : outOf ? Number(outOf.replace(",", ".")) : undefined;
}

function plain(heading: string): string {
  const spaced = heading
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/[_.:*]/g, " ");
  const bare =
    tidy(
      spaced
        .replace(/[([].*/, "")
        .replace(SCALE, "")
        .replace(/-/g, " "),
    ) || tidy(spaced).replace(/[()]/g, "");
  return bare
    .replace(/^sub (?=topic)/, "sub")
    .replace(/(?<=topic|chapter|subject|section|unit|lesson|word|answer|score|result|date)s$/, "");
}

function headerIn(row: string[]): Header | undefined {
  if (row.length > MOST_COLUMNS) return undefined;
  const headings = row.map((cell) => tidy(cell.slice(0, 200)));
  const names = headings.map(plain);
  const columns: Header["columns"] = {};
  const free = new Set(headings.keys());
  for (const [role, synonyms] of Object.entries(SYNONYMS)) {
    const [column] = synonyms.split("|").flatMap((synonym) => [...free].filter((index) => names[index] === synonym));
    if (column === undefined) continue;
    columns[role as Role] = column;
    free.delete(column);
  }
  const dated = [...free].filter((index) => isDateShaped(headings[index] ?? ""));
  const [firstDated = 0] = dated;
  // A grid's corner is often blank.
  if (
    columns.topic === undefined &&
    firstDated > 0 &&
    headings.every((text, index) => !text || dated.includes(index))
  ) {
    columns.topic = firstDated - 1;
    free.delete(columns.topic);
  }
  const isVocabulary = columns.question !== undefined && columns.answer !== undefined;
  if (!isVocabulary) columns.topic ??= columns.question;
  if (!isVocabulary && columns.topic === undefined) return undefined;
  return { headings, columns, dated, others: [...free].filter((index) => !dated.includes(index)) };
}

export function headingCount({ columns, dated }: Header): number {
  return new Set(Object.values(columns)).size + dated.length;
}

/** The row that is most like a header, under any title rows. */
export function findHeader(rows: readonly string[][]): { header: Header; index: number } | undefined {
  let best: { header: Header; index: number } | undefined;
  let seen = 0;
  for (const [index, row] of rows.entries()) {
    if (!hasContent(row)) continue;
    if (++seen > ROWS_TO_SEARCH) break;
    const header = headerIn(row);
    // A row of data may hold one such word by chance, and a date too.
    const isLikely =
      header &&
      (seen === 1 || headingCount(header) === header.headings.filter(Boolean).length || headingCount(header) > 2);
    if (isLikely && (!best || (headingCount(best.header) === 1 && headingCount(header) > 1))) best = { header, index };
  }
  return best;
}

/** Two columns of one name, of which only one would be read. */
export function checkNoTwins({ headings, columns, others }: Header): void {
  for (const column of Object.values(columns)) {
    const heading = headings[column ?? -1] ?? "";
    if (heading && others.some((other) => headings[other]?.toLowerCase() === heading.toLowerCase())) {
      throw new Refusal(message("file.table.twinColumns", { heading: excerpt(heading) }));
    }
  }
}

export function hasContent(cells: readonly string[]): boolean {
  return cells.some((cell) => cell.trim());
}
