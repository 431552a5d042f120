import { type Message, message } from "../../../core/message.js";
import { attempt, Refusal, refusal } from "../../../core/refusal.js";
import { excerpt } from "../../../core/text.js";
import type { ColumnRole } from "../../../parsing/column-roles.js";
import { isSyllabusCode, placedByCode, readName, readPath, type TopicPath } from "../../../parsing/names.js";
import type { Question } from "../../../parsing/questions.js";
import { notInFuture } from "../../../parsing/timestamps.js";
import type { IncomingEntry } from "../../../study/import/bundle.js";
import { incomingCard } from "../cards.js";
import type { Collector } from "../collector.js";
import { createDateReader, isDateShaped } from "../file-dates.js";
import { createMarkReader, isUnmarked, type Scale } from "../file-marks.js";
import { checkLooksLikeNames } from "../names-check.js";
import { Ambiguity, type ReadContext } from "../reading.js";
import { checkRoles } from "./doubts.js";
import { HEADINGS, KEYWORDS, kindOfHeading, scaleIn, withoutScale } from "./headings.js";
import type { Table } from "./layout.js";
import { createQuestionReader, hasQuestions } from "./question-rows.js";
import { type Cell, type Rows, rowsOf } from "./rows.js";
import type { Column } from "./values.js";

/** A syllabus's dates lie ahead as often as behind. */
const HALF_A_YEAR = 182;
/** The finest of these that a table has names its topics. */
const NAMING_ROLES = ["topic", "question", "section", "subject", "code"] as const;

/** Reads a table into `collector`, and returns what kind it was. A refusal names the sheet, if there are several. */
export function readTable(table: Table, collector: Collector, context: ReadContext): Message {
  const kind = attempt(() => {
    checkRoles(table);
    const read = table.roles.includes("mark")
      ? readMarks
      : hasQuestions(table) && !table.roles.includes("topic")
        ? readCardRows
        : readSyllabus;
    return read(table, rowsOf(table, collector), collector, context);
  });
  if (!(kind instanceof Refusal)) return kind;
  if (!table.sheet) throw kind;
  const place = message("file.place.sheet", { sheet: excerpt(table.sheet) });
  const reason = message("file.placeAndCause", { place, cause: kind.reason });
  if (!(kind instanceof Ambiguity)) throw new Refusal(reason);
  const isScale = kind.question.about === "scale";
  throw new Ambiguity(isScale ? message("file.mark.scaleOfEverySheet", { question: reason }) : reason, kind.question);
}

/** It gives none for a row that only has a mark or a date. */
function createTopicsQuestions(table: Table, rows: Rows, context: ReadContext): (cell: Cell) => Question[] {
  if (!hasQuestions(table) || !table.roles.includes("topic")) return () => [];
  const read = createQuestionReader(table, rows, context);
  return (cell) => (cell("question") || cell("answer") ? [read(cell)] : []);
}

function placeOf({ grid }: Table, cell: Cell): Omit<TopicPath, "name"> {
  const optional = (text = ""): string => text && readName(text);
  return { subject: optional(cell("subject") || grid.subject), section: optional(cell("section") || grid.section) };
}

function pathOf(table: Table, cell: Cell): TopicPath & { slug?: string } {
  const { roles } = table;
  const naming = NAMING_ROLES.find((role) => roles.includes(role)) ?? "topic";
  const text = cell(naming);
  if (!text) throw refusal("file.row.noTopic");
  const place = placeOf(table, (at) => (at === naming ? "" : cell(at)));
  const isPlaced = roles.includes("subject") || roles.includes("section");
  const path = isPlaced ? { ...place, name: readName(text) } : readPath(text);
  const code = cell("code");
  const placed = placedByCode(path.subject ? path : { ...place, name: path.name }, code || path.name);
  return isSyllabusCode(code) ? { ...placed, slug: code } : placed;
}

function scaleOf({ heading, name, index }: Column, { roles, totals }: Table): Scale {
  if (HEADINGS.percent.includes(name)) return "percent";
  if (name === "quality") return "quality";
  const hasTotal = roles.includes("outof") || roles.includes("incorrect") || Boolean(totals?.[index]?.trim());
  return (isDateShaped(heading) ? undefined : scaleIn(heading)) ?? (hasTotal ? "by row" : undefined);
}

/** `Quiz: Optics (Real)` and `Optics quiz (101)`, as Moodle and Canvas head a test. */
export function testName(heading: string): string {
  return readName(withoutScale(heading).replace(/^(quiz|assignment): |\s*\((\d+|real|percentage|letter)\)$/gi, ""));
}

/**
 * Each column of marks gives each row a mark. Its topic is the row's, or else the column's heading, and its day is the
 * heading's, or else the row's. That reads a mark a row, a column a date and a column a test alike.
 */
function readMarks(table: Table, rows: Rows, collector: Collector, context: ReadContext): Message {
  const { columns, roles, totals } = table;
  const marked = columns.filter(({ index }) => roles[index] === "mark");
  const dated = marked.filter(({ heading }) => isDateShaped(heading));
  const placesOf = (role: ColumnRole): number[] => roles.flatMap((own, index) => (own === role ? index : []));
  // Where each column of marks has a date or a total of its own, they go in order.
  const partnerOf = (role: ColumnRole, order: number): number =>
    placesOf(role)[placesOf(role).length === marked.length ? order : 0] ?? -1;
  const isByTest = !NAMING_ROLES.some((role) => roles.includes(role));
  const readDate = createDateReader(
    [...dated.map(({ heading }) => heading), ...placesOf("date").flatMap(rows.column)],
    context,
  );
  // One question settles all the columns that state no scale.
  const unscaled = marked
    .filter((column) => scaleOf(column, table) === undefined)
    .flatMap(({ index }) => rows.column(index));
  const readUnscaled = createMarkReader(unscaled, undefined, context);
  const readers = marked.map((column, order) => {
    const scale = scaleOf(column, table);
    return {
      ...column,
      scale,
      dateIndex: partnerOf("date", order),
      totalIndex: partnerOf("outof", order),
      read: scale ? createMarkReader(rows.column(column.index), scale, context) : readUnscaled,
    };
  });

  function whenOf(heading: string, date: string): Pick<IncomingEntry, "day" | "isUndated"> {
    if (!heading && !roles.includes("date")) return { day: context.today, isUndated: true };
    const text = heading || date;
    if (!text) throw refusal("file.row.noDate");
    return { day: notInFuture(readDate(text), text, context) };
  }

  const questionsIn = createTopicsQuestions(table, rows, context);
  const datedIndexes = new Set(dated.map(({ index }) => index));
  rows.each((cell) => {
    const rowPath = isByTest ? undefined : pathOf(table, cell);
    const questions = questionsIn(cell);
    const results = readers.map(({ index, heading, scale, read, dateIndex, totalIndex }) => {
      const path = rowPath ?? { ...placeOf(table, cell), name: testName(heading) };
      const text = cell(index);
      if (isUnmarked(text)) return { path, isExcused: /\p{L}/u.test(text) };
      // Right and wrong answers add up to the total, where it is not given.
      const counted = cell("incorrect") && String(Number(text) + Number(cell("incorrect")));
      const ofColumn =
        readers.length > 1 || dated.length > 0 || !roles.includes("outof") ? totals?.[index]?.trim() : "";
      const mark = read(text, scale === "by row" ? ofColumn || cell(totalIndex) || counted : "");
      const when = whenOf(datedIndexes.has(index) ? heading : "", cell(dateIndex));
      return { path, entry: { source: "import", mark, ...when } as const };
    });
    for (const { path, entry } of results) {
      if (entry) collector.mark(path, entry);
      else collector.topic(path);
    }
    for (const question of questions) if (rowPath) collector.question(rowPath, question);
    if (results.some(({ isExcused }) => isExcused)) collector.noteExcused();
  });
  if (dated.length > 0) return message("import.kind.grid");
  return message(roles.includes("date") ? "import.kind.marks" : "import.kind.undatedMarks");
}

function readSyllabus(table: Table, rows: Rows, collector: Collector, context: ReadContext): Message {
  const readDate = createDateReader(rows.column(table.roles.indexOf("date")), context, context.today + HALF_A_YEAR);
  const questionsIn = createTopicsQuestions(table, rows, context);
  const naming = table.columns[table.roles.indexOf("topic")];
  const isNamedSo =
    table.isChosen ||
    (table.hasHeadings && KEYWORDS.topic.test(naming?.name ?? "")) ||
    kindOfHeading(naming?.name ?? "") === "topic";
  if (naming && !isNamedSo && !hasQuestions(table))
    checkLooksLikeNames(
      rows.column(naming.index).map((text) => ({ text })),
      context,
    );
  rows.each((cell) => {
    const path = pathOf(table, cell);
    const taughtDay = isUnmarked(cell("date")) ? context.today : readDate(cell("date"));
    for (const question of questionsIn(cell)) collector.question(path, question);
    const topic = collector.topic(path);
    if (taughtDay > context.today) topic.notBeforeDay = taughtDay;
  });
  return message(hasQuestions(table) ? "import.kind.questions" : "import.kind.syllabus");
}

function readCardRows(table: Table, rows: Rows, collector: Collector, context: ReadContext): Message {
  const read = createQuestionReader(table, rows, context);
  rows.each((cell) => collector.card(incomingCard(placeOf(table, cell), read(cell))));
  return message("import.kind.cards");
}
