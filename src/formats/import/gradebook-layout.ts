import { attempt, Refusal } from "../../core/refusal.js";
import { tidy } from "../../core/text.js";
import { nameKey } from "../../parsing/names.js";
import { unguarded } from "../csv-guard.js";
import type { Grid } from "./document.js";
import { isUnmarked, readCell } from "./file-marks.js";
import { HEADINGS, plainHeading, withoutScale } from "./table/headings.js";
import { isSummaryName } from "./table/rows.js";

/** Where things are in one sheet of a gradebook. The numbers are columns. */
export interface GradebookLayout {
  headings: string[];
  students: { name: string; id?: string; row: string[] }[];
  marks: number[];
  /** Rows under the headings, as Canvas and Google Classroom write them. Empty where there is none. */
  totals: string[];
  dates: string[];
  /** For each column of marks that has one, the column of what they are out of. */
  maximums: Map<number, number>;
  /** Given where each row is one mark. */
  topic?: number;
  outOf?: number;
  date?: number;
}

/** Negative marking can give a score below zero. */
export const MINUS: RegExp = /^[-−–] ?(?=[\d.,])/;

const ROWS_TO_SEARCH = 30;
const FIRST_NAME = /^(first|given|fore) ?name$|^(prénom|vorname|имя|nombre|nome)$/;
const LAST_NAME = /^((last|family) ?name|surname|nom|nachname)$/;
const WHOLE_NAME = /^((full )?name|student|pupil|learner|candidate|élève|schüler)$/;
/** Likeliest to last first. */
const IDS = [
  /^(e ?mail( address)?|correo.*)$/,
  /^(sid|sis user id|id number|(student|pupil|candidate|admission) (id|number|no)|roll (no|number))$/,
  /^(id|user( id| ?name)?|sis login id)$/,
];
/** What the three systems add, which are sums or no marks at all. */
const NO_TEST =
  /^(section|institution|department|class|group|form|set|year|age|gender|phone|#|№|n[º°]|no|m[eé]dia|promedio|средн(ее|ий балл)|итого|rank|position|attendance|integration id|root account|notes?|comments?|feedback|(assignment )?state|status|last downloaded.*)$|\b(current|final|unposted) (score|points|grade)$|\b(total|average|avg|mean|overall( grade)?)$/;
/** Gradescope follows each test with such columns, of which only the maximum is of use. */
const MAXIMUM =
  /^(.*?)[-\s–:_(]*(?<!\p{L})(max(?:imum)?(?: ?(?:points|marks?|score))?|out of|(?:points|marks|total) (?:possible|available)|possible(?: points)?|full marks|(?:nota |puntuación |pontuação )?m[áa]xim[ao]|макс(?:имум|\.? ?балл|имальный балл)?)\)?$/iu;
const ABOUT_SUBMITTING = /\b(submission (time|count|id)|lateness|time (taken|spent)|attempts?$|duration)/i;
const TOTALS_ROW =
  /^(points( possible)?|out of|max(imum)?( marks?| points| score)?|(total|full) marks|marks available|possible)$/;
const NOBODY = /^(student, test|test student|(class|overall) average|manual posting|muted)$/i;

/** Undefined for a sheet with no column of students. */
export function gradebookLayout(grid: Grid): GradebookLayout | undefined {
  const rows = grid.rows.map((row) => row.map((cell) => cell.trim()));
  const isPerson = (name: string): boolean =>
    [WHOLE_NAME, FIRST_NAME, LAST_NAME, ...IDS].some((kind) => kind.test(name));
  const top = rows.slice(0, ROWS_TO_SEARCH);
  const headed = top.findIndex((row) => row.filter(Boolean).length > 1 && row.map(plainHeading).some(isPerson));
  // The corner over the names is often blank.
  const start = headed >= 0 ? headed : top.findIndex((row) => !row[0] && row.some(Boolean));
  const headings = rows[start];
  if (!headings) return undefined;
  const names = headings.map((heading, column) => (headed < 0 && column === 0 ? "name" : plainHeading(heading)));
  const columnOf = (kind: RegExp): number => names.findIndex((name) => kind.test(name));
  const parts = [FIRST_NAME, LAST_NAME].map(columnOf);
  const nameColumns = parts.includes(-1) ? [...parts, columnOf(WHOLE_NAME)] : parts;
  const idColumns = IDS.map(columnOf);

  const layout: GradebookLayout = { headings, students: [], marks: [], totals: [], dates: [], maximums: new Map() };
  for (const row of rows.slice(start + 1)) {
    const label = plainHeading(row.find(Boolean) ?? "");
    const id = idColumns
      .map((column) => row[column])
      .find(Boolean)
      ?.toLowerCase();
    const name = tidy(nameColumns.map((column) => unguarded(row[column] ?? "")).join(" ")) || id;
    if (TOTALS_ROW.test(label) || row.find(Boolean)?.startsWith("/")) layout.totals = row;
    else if (/^((due )?date|data)$/.test(label)) layout.dates = row;
    else if (name && !NOBODY.test(name) && !isSummaryName(name, true)) layout.students.push({ name, id, row });
  }

  const others = names.flatMap((name, column) => (name && !isPerson(name) ? column : []));
  const named = (kind: readonly string[]): number | undefined =>
    others.find((column) => kind.includes(names[column] ?? ""));
  const valuesOf = (column: number): string[] =>
    layout.students.map(({ row }) => row[column] ?? "").filter((cell) => !isUnmarked(cell));
  const hasMarks = (column: number): boolean => {
    const values = valuesOf(column).slice(0, 200);
    return values.length > 0 && 2 * values.filter(isMark).length >= values.length;
  };
  const topic = others.find(
    (column) => HEADINGS.topic.includes(names[column] ?? "") && !hasMarks(column) && valuesOf(column).length > 0,
  );
  const mark = named(HEADINGS.mark) ?? named(HEADINGS.percent) ?? named(HEADINGS.grade);
  if (topic !== undefined && mark !== undefined)
    return { ...layout, marks: [mark], topic, outOf: named(HEADINGS.outOf), date: named(HEADINGS.date) };

  // A form's other columns are its answers, which may be numbers.
  const isForm = /^(timestamp|marca temporal|carimbo de data\/hora|отметка времени)$/.test(names[0] ?? "");
  if (isForm && mark !== undefined) {
    layout.dates[mark] = valuesOf(0)[0]?.split(/[ T]/)[0] ?? "";
    return { ...layout, marks: [mark] };
  }

  const numeric = others.filter(
    (column) =>
      layout.totals[column] !== "(read only)" && !ABOUT_SUBMITTING.test(headings[column] ?? "") && hasMarks(column),
  );
  const isMaximum = (column: number): boolean =>
    MAXIMUM.test(headings[column] ?? "") ||
    (HEADINGS.outOf.includes(names[column] ?? "") && mark !== undefined && new Set(valuesOf(column)).size === 1);
  const marked = numeric.filter((column) => !isMaximum(column));
  for (const column of numeric.filter(isMaximum)) {
    const stem = stemOf(MAXIMUM.exec(headings[column] ?? "")?.[1]);
    const owner =
      marked.find((other) => stem && stemOf(headings[other]) === stem) ??
      marked.findLast((other) => other < column) ??
      marked[0];
    if (owner !== undefined) layout.maximums.set(owner, column);
  }
  const dated = named(HEADINGS.date);
  if (mark !== undefined && dated !== undefined && marked.length === 1) layout.dates[mark] ??= valuesOf(dated)[0] ?? "";
  const tests = marked.filter((column) => {
    const name = names[column] ?? "";
    const fellows = marked.filter((other) => other !== column && stemOf(headings[other]) === stemOf(headings[column]));
    if (/. total$/.test(name) && fellows.length > 0) return true;
    const isOutdone = fellows.some((other) => rankOf(headings[other]) < rankOf(headings[column]));
    return !NO_TEST.test(name) && !HEADINGS.date.includes(name) && !isOutdone;
  });
  // Columns such as Q1 and Q2 are the parts of one test, whose mark is their total.
  const total = marked.find((column) => /^total\b/.test(names[column] ?? ""));
  const areParts = tests.length > 0 && tests.every((column) => /^(q|question ?)\d+[a-z]?\b/.test(names[column] ?? ""));
  return { ...layout, marks: areParts && total !== undefined ? [total] : tests };
}

/** One test may take several columns, and the first of these forms that it has is the one to read. */
const FORMS = [/ total\b/i, /\/ ?\d+\)?$/, /\(percentage\)$|%\)?$/i, /\(real\)$/i, / grade$|\(letter\)$/i];
const QUESTION_PART = / q\d+[a-z]?\b/i;

function stemOf(heading = ""): string {
  const bare = withoutScale(heading).replace(QUESTION_PART, "");
  return nameKey(bare.replace(/ (total|grade|score|marks?)$|\((real|letter)\)$/i, "").trim());
}

function rankOf(heading = ""): number {
  const rank = FORMS.findIndex((form) => form.test(heading));
  return QUESTION_PART.test(heading) ? FORMS.length : rank < 0 ? 1 : rank;
}

function isMark(cell: string): boolean {
  return !(attempt(() => readCell(cell.replace(MINUS, ""))) instanceof Refusal);
}
