import { isSyllabusCode, placedByCode, readName, readPath, type TopicPath } from "../../parsing/names.js";
import { Refusal } from "../../parsing/refusal.js";
import { quote } from "../../parsing/text.js";
import { notInFuture } from "../../parsing/timestamps.js";
import type { Day } from "../../scheduling/day.js";
import { unguarded } from "../csv-guard.js";
import type { Collector } from "./collector.js";
import { checkNoTwins, type Header, type Role, scaleIn } from "./columns.js";
import { createDateReader, isDateShaped } from "./file-dates.js";
import { createMarkReader, isMarkShaped, isUnmarked, type Scale } from "./file-marks.js";
import type { ReadContext } from "./reading.js";

export interface Table {
  header: Header;
  /** Those under the header. */
  rows: string[][];
  /** The number that a spreadsheet shows beside the first of them. */
  firstRowNumber: number;
  /** Given when there are several, and then the subject of rows that name none. */
  sheet?: string;
}

interface Rows {
  /** A column's cells that are not blank. */
  column: (index: number | undefined) => string[];
  each: (read: (cell: (at: Role | number) => string, isLast: boolean) => void) => void;
}

const SUMMARY = /^(grand )?(totals?|sum|average|avg|mean|overall)\b.{0,8}$/i;
const NEVER_MARKS =
  /^(|#|no\.?|nr\.?|s\.? ?no\.?|sr\.?.*|id|index|row|number|order|week|term|year|pages?|hours|weight.*|priority|difficulty|level|unnamed.*)$/i;
const UNNAMED_SHEET = /^(sheet|tabelle|feuil|hoja|term|week|semester|data|marks)\w* ?\d*$/i;
/** A syllabus's dates lie ahead as often as behind. */
const HALF_A_YEAR = 182;

/** Reads a table into `collector`, and returns what kind it was. */
export function readTable(table: Table, collector: Collector, context: ReadContext): string {
  const { header } = table;
  const { columns, dated } = header;
  checkNoTwins(header);
  const rows = rowsOf(table, collector);
  if (new Set(rows.column(columns.student)).size > 1) {
    throw new Refusal("That file has several students' marks, and an import is for one. Keep only your own rows.");
  }
  const markRole = markRoleOf(header);
  if (markRole) return readMarks(table, rows, markRole, collector, context);
  if (dated.length > 0) return readGrid(table, rows, collector, context);
  checkNoMarksIgnored(header, rows);
  return columns.question !== undefined && columns.answer !== undefined
    ? readVocabulary(table, rows, collector)
    : readSyllabus(table, rows, collector, context);
}

function markRoleOf({ columns, dated }: Header): Role | undefined {
  if (dated.length > 0 && columns.date === undefined) return undefined;
  const roles: Role[] =
    columns.outOf === undefined ? ["percent", "mark", "grade", "quality"] : ["mark", "percent", "grade", "quality"];
  return roles.find((role) => columns[role] !== undefined);
}

function rowsOf({ header, rows, firstRowNumber, sheet }: Table, collector: Collector): Rows {
  const { headings, columns } = header;
  const isHeaderAgain = (row: string[]): boolean =>
    headings.every((heading, index) => (row[index]?.trim() ?? "") === heading);
  const isData = (row: string[]): boolean => row.some((cell) => cell.trim()) && !isHeaderAgain(row);
  const lastIndex = rows.findLastIndex(isData);
  const width = headings.findLastIndex(Boolean) + 1;
  const isSplit = (row: string[]): boolean =>
    row.length > headings.length && row.slice(width).some((cell) => cell.trim());
  const sound = rows.filter((row) => isData(row) && !isSplit(row));
  return {
    column: (index) => (index === undefined ? [] : sound.map((row) => row[index]?.trim() ?? "").filter(Boolean)),
    each: (read) => {
      for (const [index, row] of rows.entries()) {
        if (!isData(row)) continue;
        collector.row(`${sheet ? `${sheet}, row` : "Row"} ${firstRowNumber + index}`, () => {
          if (isSplit(row))
            throw new Refusal("it has more cells than the header. Put quotes round any value that holds a comma.");
          read(
            (at) => unguarded(row[typeof at === "number" ? at : (columns[at] ?? -1)]?.trim() ?? ""),
            index === lastIndex,
          );
        });
      }
    },
  };
}

function placeOf({ sheet }: Table, cell: (role: Role) => string): Omit<TopicPath, "name"> {
  const optional = (text: string): string => text && readName(text);
  return {
    subject: optional(cell("subject") || (sheet && !UNNAMED_SHEET.test(sheet) ? sheet : "")),
    section: optional(cell("section")),
  };
}

function pathOf(table: Table, cell: (role: Role) => string): TopicPath & { slug?: string } {
  const { columns } = table.header;
  const text = columns.topic === undefined ? cell("question") : cell("topic");
  if (!text) throw new Refusal("it has no topic.");
  const place = placeOf(table, cell);
  const path =
    columns.subject === undefined && columns.section === undefined
      ? readPath(text)
      : { subject: place.subject, section: place.section, name: readName(text) };
  const code = cell("code");
  const placed = placedByCode({ ...path, subject: path.subject || place.subject }, code || path.name);
  return isSyllabusCode(code) ? { ...placed, slug: code } : placed;
}

const isMostly = (cells: string[], test: (cell: string) => boolean): boolean =>
  2 * cells.slice(0, 50).filter(test).length > Math.min(cells.length, 50);

/** Marks under a heading that means nothing to us must not vanish without a word. */
function checkNoMarksIgnored({ headings, others }: Header, rows: Rows): void {
  const heading = others.find(
    (index) =>
      !NEVER_MARKS.test(headings[index] ?? "") &&
      !SUMMARY.test(headings[index] ?? "") &&
      isMostly(rows.column(index), isMarkShaped),
  );
  if (heading === undefined) return;
  throw new Refusal(
    `The column ${quote(headings[heading] ?? "")} may hold marks. If so, head it Mark, or with their date. If not, remove it.`,
  );
}

function checkNotSummary(name: string, isLast: boolean): void {
  if (isLast && SUMMARY.test(name))
    throw new Refusal(`${quote(name)} looks like a summary, not a topic. If it is a topic, move it up a row.`);
}

function readMarks(table: Table, rows: Rows, role: Role, collector: Collector, context: ReadContext): string {
  const { headings, columns, others } = table.header;
  const dateColumn =
    columns.date ??
    others.find((index) => isMostly(rows.column(index), (cell) => isDateShaped(cell) && !isMarkShaped(cell)));
  const readDate = createDateReader(rows.column(dateColumn), context);
  const hasOutOf = (role === "mark" || role === "grade") && columns.outOf !== undefined;
  const stated: Scale =
    role === "percent" || role === "quality"
      ? role
      : (scaleIn(headings[columns[role] ?? -1] ?? "") ?? (hasOutOf ? "by row" : undefined));
  const readMark = createMarkReader(rows.column(columns[role]), stated, context);
  const dayOf = (text: string): Day => {
    if (!text) throw new Refusal("it has a mark but no date.");
    return notInFuture(readDate(text), text, context);
  };

  rows.each((cell, isLast) => {
    const path = pathOf(table, cell);
    if (dateColumn === undefined) checkNotSummary(path.name, isLast);
    if (isUnmarked(cell(role))) return void collector.topic(path);
    const mark = readMark(cell(role), stated === "by row" ? cell("outOf") : "");
    const when = dateColumn === undefined ? { day: context.today, isUndated: true } : { day: dayOf(cell(dateColumn)) };
    collector.topic(path).entries.push({ source: "import", mark, ...when });
  });
  return dateColumn === undefined ? "marks with no dates, taken as today's" : "a list of marks";
}

function readGrid(table: Table, rows: Rows, collector: Collector, context: ReadContext): string {
  const { header } = table;
  const { headings, columns, dated } = header;
  checkNoMarksIgnored(header, rows);
  const readDate = createDateReader(
    dated.map((index) => headings[index] ?? ""),
    context,
  );
  const readMark = createMarkReader(
    dated.flatMap(rows.column),
    columns.outOf === undefined ? undefined : "by row",
    context,
  );

  rows.each((cell, isLast) => {
    const path = pathOf(table, cell);
    checkNotSummary(path.name, isLast);
    const entries = dated.flatMap((index) => {
      const date = headings[index] ?? "";
      if (isUnmarked(cell(index))) return [];
      return {
        source: "import",
        day: notInFuture(readDate(date), date, context),
        mark: readMark(cell(index), cell("outOf")),
      } as const;
    });
    collector.topic(path).entries.push(...entries);
  });
  return "a grid of marks by date";
}

function readSyllabus(table: Table, rows: Rows, collector: Collector, context: ReadContext): string {
  const readDate = createDateReader(rows.column(table.header.columns.date), context, context.today + HALF_A_YEAR);
  rows.each((cell) => {
    const path = pathOf(table, cell);
    const taughtDay = cell("date") ? readDate(cell("date")) : context.today;
    const topic = collector.topic(path);
    if (taughtDay > context.today) topic.notBeforeDay = taughtDay;
  });
  return "a syllabus";
}

function readVocabulary(table: Table, rows: Rows, collector: Collector): string {
  rows.each((cell) => {
    const { subject, section } = placeOf(table, cell);
    collector.card(
      { subject, section: section || (cell("topic") && readName(cell("topic"))) },
      cell("question"),
      cell("answer"),
    );
  });
  return "questions and answers";
}
