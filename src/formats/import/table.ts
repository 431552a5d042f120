import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import { readName } from "../../parsing/names.js";
import { notInFuture } from "../../parsing/timestamps.js";
import type { Day } from "../../scheduling/day.js";
import type { Collector } from "./collector.js";
import { checkNoTwins, type Header, type Role, scaleIn } from "./columns.js";
import { createDateReader, isDateShaped } from "./file-dates.js";
import { createMarkReader, isMarkShaped, isUnmarked, type Scale } from "./file-marks.js";
import type { ReadContext } from "./reading.js";
import { allOf } from "./reading.js";
import { pathOf, placeOf, type Rows, rowsOf, type Table } from "./rows.js";

const SUMMARY = /^(grand )?(totals?|sum|average|avg|mean|overall)\b.{0,8}$/i;
const TOTALS_ROW =
  /^(out of|max(imum)?\.?( (marks?|score|points))?|(total|full) marks|(marks|points) (available|possible)):?$/i;
const NEVER_MARKS =
  /^(|#|no\.?|nr\.?|s\.? ?no\.?|sr\.?.*|id|index|row|number|order|week|term|year|pages?|hours|weight.*|priority|difficulty|level|unnamed.*)$/i;
/** A syllabus's dates lie ahead as often as behind. */
const HALF_A_YEAR = 182;

/** Reads a table into `collector`, and returns what kind it was. */
export function readTable(table: Table, collector: Collector, context: ReadContext): Message {
  const { header } = table;
  const { columns, dated } = header;
  checkNoTwins(header);
  const rows = rowsOf(table, collector);
  if (new Set(rows.column(columns.student)).size > 1) {
    throw new Refusal(message("file.table.severalStudents"));
  }
  const markRole = markRoleOf(header);
  if (markRole) return readMarks(table, rows, markRole, collector, context);
  if (dated.length > 0) return readGrid(table, collector, context);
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

const isMostly = (cells: string[], test: (cell: string) => boolean): boolean =>
  2 * cells.slice(0, 50).filter(test).length > Math.min(cells.length, 50);

/** The headings of columns that look like marks, but mean nothing to us. They must not vanish without a word. */
function unreadMarkColumns({ headings, others }: Header, rows: Rows): string[] {
  return others.flatMap((index) => {
    const heading = headings[index] ?? "";
    return !NEVER_MARKS.test(heading) && !SUMMARY.test(heading) && isMostly(rows.column(index), isMarkShaped)
      ? excerpt(heading)
      : [];
  });
}

function checkNoMarksIgnored(header: Header, rows: Rows): void {
  const [heading] = unreadMarkColumns(header, rows);
  if (heading === undefined) return;
  throw new Refusal(message("file.table.unreadMarks", { heading }));
}

function checkNotSummary(name: string, isLast: boolean): void {
  if (isLast && SUMMARY.test(name)) throw new Refusal(message("file.row.summary", { text: excerpt(name) }));
}

function readMarks(table: Table, rows: Rows, role: Role, collector: Collector, context: ReadContext): Message {
  const { headings, columns, others } = table.header;
  const dateColumn =
    columns.date ??
    others.find((index) => isMostly(rows.column(index), (cell) => isDateShaped(cell) && !isMarkShaped(cell)));
  const readDate = createDateReader(rows.column(dateColumn), context);
  const hasOutOf = (role === "mark" || role === "grade") && (columns.outOf ?? columns.wrong) !== undefined;
  const stated: Scale =
    role === "percent" || role === "quality"
      ? role
      : (scaleIn(headings[columns[role] ?? -1] ?? "") ?? (hasOutOf ? "by row" : undefined));
  const readMark = createMarkReader(rows.column(columns[role]), stated, context);
  const dayOf = (text: string): Day => {
    if (!text) throw new Refusal(message("file.row.noDate"));
    return notInFuture(readDate(text), text, context);
  };

  rows.each((cell, isLast) => {
    const path = pathOf(table, cell);
    if (dateColumn === undefined) checkNotSummary(path.name, isLast);
    if (isUnmarked(cell(role))) return void collector.topic(path);
    const mark = readMark(cell(role), stated === "by row" ? totalOf(cell, role) : "");
    const when = dateColumn === undefined ? { day: context.today, isUndated: true } : { day: dayOf(cell(dateColumn)) };
    collector.topic(path).entries.push({ source: "import", mark, ...when });
  });
  const unread = unreadMarkColumns(table.header, rows);
  const kind = message(dateColumn === undefined ? "import.kind.undatedMarks" : "import.kind.marks");
  if (unread.length === 0) return kind;
  const quoted = unread.map((heading) => message("import.heading", { heading }));
  return message("import.kind.withoutColumns", { kind, headings: allOf(quoted) });
}

/** Right and wrong answers add up to it, where it is not given. */
function totalOf(cell: (role: Role) => string, role: Role): string {
  return cell("outOf") || (cell("wrong") && String(Number(cell(role)) + Number(cell("wrong"))));
}

function readGrid(table: Table, collector: Collector, context: ReadContext): Message {
  const { header } = table;
  const { headings, columns, dated } = header;
  const totals = table.rows.find((row) => TOTALS_ROW.test(row[columns.topic ?? 0]?.trim() ?? ""));
  const rows = rowsOf({ ...table, rows: table.rows.map((row) => (row === totals ? [] : row)) }, collector);
  checkNoMarksIgnored(header, rows);
  const readDate = createDateReader(
    dated.map((index) => headings[index] ?? ""),
    context,
  );
  const readMark = createMarkReader(
    dated.flatMap(rows.column),
    columns.outOf === undefined && !totals ? undefined : "by row",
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
        mark: readMark(cell(index), totals?.[index]?.trim() || cell("outOf")),
      } as const;
    });
    collector.topic(path).entries.push(...entries);
  });
  return message("import.kind.grid");
}

function readSyllabus(table: Table, rows: Rows, collector: Collector, context: ReadContext): Message {
  const readDate = createDateReader(rows.column(table.header.columns.date), context, context.today + HALF_A_YEAR);
  rows.each((cell) => {
    const path = pathOf(table, cell);
    const taughtDay = cell("date") ? readDate(cell("date")) : context.today;
    const topic = collector.topic(path);
    if (taughtDay > context.today) topic.notBeforeDay = taughtDay;
  });
  return message("import.kind.syllabus");
}

function readVocabulary(table: Table, rows: Rows, collector: Collector): Message {
  rows.each((cell) => {
    const { subject, section } = placeOf(table, cell);
    collector.card(
      { subject, section: section || (cell("topic") && readName(cell("topic"))) },
      cell("question"),
      cell("answer"),
    );
  });
  return message("import.kind.cards");
}
