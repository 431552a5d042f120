import Papa from "papaparse";
import { checkRowCount } from "../../../core/limits.js";
import { refusal } from "../../../core/refusal.js";
import type { Grid, TextReader } from "../document.js";
import { isMarkShaped } from "../file-marks.js";
import type { ReadContext } from "../reading.js";
import { filledCount, findHeader } from "../table/header.js";
import { isMarker } from "./list.js";

const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLE_LENGTH = 64_000;
const MOST_TITLE_LINES = 6;
const SEPARATOR_HINT = /^"?sep=(.)"?[,;]*\n/i;

export const delimited: TextReader = {
  claims: (text, context) => separatorOf(text, context) !== undefined,
  read: (text, context) => {
    const { separator = ",", hasHeadings } = separatorOf(text, context) ?? {};
    const body = text.replace(SEPARATOR_HINT, "");
    checkRowCount((body.match(/^[^"\n]*[^\s",;|][^"\n]*$/gm)?.length ?? 0) - 32);
    const { data, errors } = parse(body, separator);
    const broken = errors.find(({ type }) => type === "Quotes");
    // Quizlet quotes nothing, so there a quotation mark is just text.
    if (broken && (hasHeadings || separator !== "\t"))
      throw refusal("file.table.openQuote", { number: (broken.row ?? 0) + 1 });
    return { grids: [gridOf(broken ? body.split("\n").map((line) => line.split(separator)) : data, separator)] };
  },
};

export function hasHeadedTable(text: string, context: ReadContext): boolean {
  return separatorOf(text, context)?.hasHeadings ?? false;
}

/** Two known headings near the top are a table's, whatever its cells hold. */
export function hasKnownHeadings(text: string, context: ReadContext): boolean {
  return (separatorOf(text.split("\n", MOST_TITLE_LINES).join("\n"), context)?.knownCount ?? 0) > 1;
}

/** Spaces before a quote would make it part of the text. */
function parse(text: string, delimiter: string): Papa.ParseResult<string[]> {
  const tight = text.includes(`${delimiter} "`) ? text.replaceAll(`${delimiter} "`, `${delimiter}"`) : text;
  return Papa.parse<string[]>(tight, { delimiter, newline: "\n" });
}

function gridOf(rows: string[][], separator: string): Grid {
  return { rows, firstRowNumber: 1, isTabbed: separator === "\t" || separator === "|" };
}

/** Undefined for a plain list. Title rows mislead a guess from the counts, so the headings pick the separator. */
function separatorOf(
  text: string,
  context: ReadContext,
): { separator: string; hasHeadings: boolean; knownCount: number } | undefined {
  const hinted = SEPARATOR_HINT.exec(text)?.[1];
  const sample = text.replace(SEPARATOR_HINT, "").slice(0, SAMPLE_LENGTH);
  const trials = (hinted ? [hinted] : SEPARATORS).map((separator) => {
    const { data: rows } = parse(sample, separator);
    const { hasHeadings, knownCount, index } = findHeader(gridOf(rows, separator), context);
    const isEven = isEvenlySplit(rows, separator, sample);
    const score = hasHeadings && (knownCount > 0 || isEven) ? 1 + knownCount + (rows[index]?.length ?? 0) / 1e4 : 0;
    return { separator, hasHeadings, knownCount, isEven, score };
  });
  const headed = trials.reduce((best, trial) => (trial.score > best.score ? trial : best));
  return headed.score > 0 ? headed : trials.find(({ isEven }) => isEven);
}

/** Commas and semicolons come in names too, but there a space follows them and the count varies. */
function isEvenlySplit(rows: string[][], separator: string, text: string): boolean {
  const data = rows.slice(0, 20).filter((row) => filledCount(row) > 0);
  const split = data.filter((row) => row[0]?.trim() && filledCount(row) > 1);
  const isPunctuation = separator === "," || separator === ";";
  const hasMark = (row: string[]): boolean => row.some((cell) => isMarkShaped(cell.trim()));
  const isProse = text.includes(`${separator} `) && !text.includes(`${separator}"`) && !split.slice(1).every(hasMark);
  // Word puts a tab after a bullet or a number.
  if (separator === "\t" && split.every((row) => filledCount(row) === 2 && isMarker(row[0] ?? ""))) return false;
  const isDoubtful = isPunctuation && (isProse || data.length < 2 || / = /.test(text.slice(0, 200)));
  return !isDoubtful && 2 * split.length > data.length;
}
