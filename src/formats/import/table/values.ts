import { unlessRefused } from "../../../core/refusal.js";
import { asciiNumerals, tidy } from "../../../core/text.js";
import { isRatingName } from "../../../parsing/marks.js";
import { isSyllabusCode } from "../../../parsing/names.js";
import { ENGLISH_WORDS } from "../../../parsing/vocabulary.js";
import { isDateShaped } from "../file-dates.js";
import { isUnmarked, readCell } from "../file-marks.js";
import { KEYWORDS, kindOfHeading, plainHeading } from "./headings.js";

/** A `label` only numbers something, as `Unit 2` does. A `score` says what it is out of, and a `number` does not. */
export type ValueKind =
  "blank" | "number" | "score" | "grade" | "date" | "code" | "label" | "flag" | "link" | "email" | "text";

/** A column as its heading and its first values show it. */
export interface Column {
  index: number;
  heading: string;
  /** The heading, made plain. */
  name: string;
  kind: ValueKind;
  /** One for each of the first rows, blanks included. */
  values: string[];
  distinctCount: number;
}

const ROWS_TO_SAMPLE = 500;
const VALUES_TO_JUDGE = 40;
const SHAPES: [ValueKind, RegExp][] = [
  ["link", /^(https?:\/\/|www\.)\S+$/i],
  ["email", /^[^\s@]+@[^\s@]+\.\w+$/],
  [
    "flag",
    /^(true|false|yes|no|sí|sim|não|да|y|n|x|done|todo|to do|not started|in progress|completed?|pending|\[[ x]?\]|[^\p{L}\p{N}]+)$/iu,
  ],
  [
    "label",
    /^(\d+(\.\d+)+|\d+[a-z]|[IVX]{1,5}|(unit|chapter|ch|week|lecture|lesson|module|day|topic|part)[ .-]*(\d+|[IVX]+))\.?$/i,
  ],
];

export function kindOfValue(cell: string): ValueKind {
  if (isUnmarked(cell)) return "blank";
  if (cell.length > 60) return SHAPES[0]?.[1].test(cell) ? "link" : "text";
  const typed =
    /\p{Nd}|^\p{L}[*+-]?$/u.test(cell) || ENGLISH_WORDS.ratings.includes(cell.toLowerCase())
      ? unlessRefused(() => readCell(cell))
      : undefined;
  // In a file, `Nota 1` is a heading.
  if (typed && !(typed.kind === "number" && /^\p{L}/u.test(cell)))
    return typed.kind === "number" ? "number" : /\p{Nd}/u.test(cell) && typed.kind !== "quality" ? "score" : "grade";
  if (isSyllabusCode(cell) && !isDateShaped(cell)) return "code";
  if (isDateShaped(cell)) return "date";
  return SHAPES.find(([, shape]) => shape.test(cell))?.[0] ?? "text";
}

export function columnsOf(headings: readonly string[], rows: readonly string[][]): Column[] {
  const sample = rows.slice(0, ROWS_TO_SAMPLE);
  return headings.map((heading, index) => {
    const values = sample.map((row) => row[index]?.trim() ?? "");
    const filled = values.filter(Boolean);
    const name = plainHeading(heading);
    // Under any other heading, `bien` and `fácil` are likelier a word list's answers.
    const isRating = (cell: string): boolean => KEYWORDS.mark.test(name) && isRatingName(cell.toLowerCase());
    const kinds = filled
      .slice(0, VALUES_TO_JUDGE)
      .map((cell) => (isRating(cell) ? "grade" : kindOfValue(cell)))
      .filter((kind) => kind !== "blank");
    const countOf = (kind: ValueKind): number => kinds.filter((other) => other === kind).length;
    const [kind = "blank"] = [...new Set(kinds)].sort(
      (a, b) => countOf(b) - countOf(a) || Number(b === "text") - Number(a === "text"),
    );
    return {
      index,
      heading: tidy(heading.slice(0, 200)),
      name,
      kind,
      values,
      distinctCount: new Set(filled).size,
    };
  });
}

const numberIn = (cell = ""): number => (cell ? Number(asciiNumerals(cell).replace(",", ".")) : Number.NaN);

/** Whether `total` could be what `mark` is out of, in nearly every row that has both. */
export function isBoundedBy(mark: Column, total: Column): boolean {
  const gaps = mark.values
    .map((value, row) => numberIn(total.values[row]) - numberIn(value))
    .filter((gap) => !Number.isNaN(gap));
  return gaps.length > 0 && gaps.filter((gap) => gap < 0).length <= gaps.length / 10;
}

/** 1, 2, 3, perhaps with repeats and fresh starts. */
export function isCounting({ values }: Column): boolean {
  const numbers = values.filter(Boolean).map(numberIn);
  const follows = (number: number, index: number): boolean =>
    number === 1 || [0, 1].includes(number - (numbers[index - 1] ?? 0));
  return new Set(numbers).size > 1 && numbers.every(follows);
}

/** Short runs of letters, which a topic's name may be too. */
export function couldBePeople({ kind, values }: Column): boolean {
  const names = values.filter(Boolean);
  const isName = (value: string): boolean =>
    (/^[\p{L}\p{M} .'’,-]+$/u.test(value) || /^(student|pupil) ?\d+$/i.test(value)) &&
    value.split(" ").length <= 4 &&
    !KEYWORDS.test.test(value.toLowerCase());
  return kind === "text" && 2 * names.filter(isName).length > names.length;
}

export const isText = ({ kind }: Column): boolean => kind === "text";
export const isUnknownText = (column: Column): boolean => isText(column) && !kindOfHeading(column.name);
