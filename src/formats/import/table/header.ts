import { nameKey } from "../../../parsing/names.js";
import type { Grid } from "../document.js";
import { isDateShaped } from "../file-dates.js";
import type { ReadContext } from "../reading.js";
import { KEYWORDS, kindOfHeading, plainHeading, readChoiceHeading, translatedHeading } from "./headings.js";
import { columnsOf, kindOfValue, type ValueKind } from "./values.js";

/** Where a table begins, under any title rows. */
export interface Header {
  index: number;
  hasHeadings: boolean;
  /** How many of the headings mean something to us. */
  knownCount: number;
}

const ROWS_TO_SEARCH = 30;
const ROWS_TO_COMPARE = 20;
export const MOST_COLUMNS: number = 2_000;
/** These are as likely to begin a word list as to head a table. */
const EVERYDAY_WORDS =
  /^(name|title|test|item|task|day|date|when|right|wrong|back|front|question|answer|word|term|no|note|week|link|type|example|result|mark|total|user|data|code|done|teacher|student|reading|course|content|exam)$/;
const FIGURES: ValueKind[] = ["number", "score", "date"];

export const filledCount = (row: readonly string[]): number => row.filter((cell) => cell.trim()).length;
export const hasContent = (row: readonly string[]): boolean => row.some((cell) => cell.trim());

export function findHeader({ rows, isHeaded, isTabbed }: Grid, { namedColumns = [] }: ReadContext): Header {
  const top: { row: string[]; index: number }[] = [];
  for (let index = 0; index < rows.length && top.length < ROWS_TO_SEARCH + ROWS_TO_COMPARE; index++) {
    const row = rows[index]?.slice(0, MOST_COLUMNS).map((cell) => cell.trim()) ?? [];
    if (hasContent(row)) top.push({ row, index });
  }
  const named = new Set(namedColumns.map(([, heading]) => nameKey(heading)).filter((key) => !/^\d+$/.test(key)));
  let best: Header | undefined;
  for (const [place, { row, index }] of top.slice(0, ROWS_TO_SEARCH).entries()) {
    const width = filledCount(row);
    const knownCount = knownCountOf(row) + 2 * row.filter((cell) => named.has(nameKey(cell))).length;
    const isUnderTitles = top.slice(0, place).every((above) => filledCount(above.row) < width);
    const below = top.slice(place + 1, place + ROWS_TO_COMPARE).map((each) => each.row);
    const isLikely = isUnderTitles
      ? isHeaded ||
        knownCount > 1 ||
        contrastsWith(row, below) ||
        (knownCount === 1 && isLoneHeading(row, below, isTabbed))
      : knownCount > 2 ||
        (knownCount === width && (width > 1 || (place < 3 && plainHeading(row.join("")) === "topic")));
    // `Name:,Sam` or `Subject,Physics` may stand above the real headings.
    const isBetter =
      !best || (knownCount > best.knownCount && (best.knownCount <= 1 || width > filledCount(rows[best.index] ?? [])));
    if (isLikely && isBetter) best = { index, hasHeadings: true, knownCount };
  }
  const first = top.find(({ row }) => filledCount(row) > 1) ?? top[0];
  return best ?? { index: first?.index ?? 0, hasHeadings: false, knownCount: 0 };
}

/** Two words of one kind count once, as `date` and `fecha` are a word and its translation. */
function knownCountOf(row: string[]): number {
  const names = row.map(plainHeading);
  const isWordPair = row.length === 2 && row.filter((cell) => translatedHeading(cell)).length === 1;
  const kinds = names.flatMap((name, index) => {
    if (name.length > 2 && readChoiceHeading(row[index] ?? "", false)?.label) return name;
    const kind = kindOfHeading(name);
    const isSeveral =
      kind === "language" ||
      kind === "unused" ||
      kind === "student" ||
      (kind === "topic" && name !== "thema" && !isWordPair);
    if (kind) return isSeveral ? name : kind;
    return row.length > 1 && /^(topic|chapter|lesson|unit|lecture) (number|no|covered|studied|id)$/.test(name)
      ? name
      : [];
  });
  const dates = row.filter((cell) => isDateShaped(cell) && kindOfValue(cell) === "date");
  // A grid's corner is often blank.
  const isGrid =
    kinds.length > 0
      ? !row.some((cell) => /^(number|score)$/.test(kindOfValue(cell)) && !isDateShaped(cell)) &&
        row.filter((cell) => cell && !isDateShaped(cell)).length <= kinds.length + 2
      : !row[0] && row.every((cell) => !cell || isDateShaped(cell));
  const isData = dates.length > 0 && row[0] === dates[0];
  return new Set(kinds).size + (isGrid && !isData ? row.filter(isDateShaped).length : 0);
}

/** Words over columns of figures, or dates over marks. */
function contrastsWith(row: string[], below: string[][]): boolean {
  const pairs = columnsOf(row, below)
    .filter(({ kind, heading }) => heading && FIGURES.includes(kind))
    .map(({ kind, heading }) => [kindOfValue(heading), kind]);
  const isHeading = ([own, under]: ValueKind[]): boolean =>
    own === "text" || own === "label" || (own === "date" && under !== "date");
  return pairs.length > 0 && pairs.every(isHeading);
}

/** Whether a row with one known word is headings, and not the first card of `name, nombre`. */
function isLoneHeading(row: string[], below: string[][], isTabbed = false): boolean {
  const names = row.filter(Boolean).map(plainHeading);
  const known = names.find(kindOfHeading) ?? "";
  const kind = kindOfHeading(known);
  if (names.length === 1)
    return kind === "topic" || kind === "question" || kind === "code" || kind === "student" || !row[0];
  if (row.some((cell) => FIGURES.includes(kindOfValue(cell)))) return false;
  if (
    !EVERYDAY_WORDS.test(known) ||
    names.length > 2 ||
    names.some((name) => name !== known && KEYWORDS.topic.test(name))
  )
    return true;
  const isCapital = (cell = ""): boolean => /^\p{Lu}/u.test(cell);
  const standsOut = row.every(isCapital) && below.some((other) => !isCapital(other[0]));
  return standsOut || (!isTabbed && (kind === "question" || row.every(isCapital)));
}
