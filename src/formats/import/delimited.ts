import Papa from "papaparse";
import { checkRowCount } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { findHeader, type Header, headingCount } from "./columns.js";
import { isDateShaped } from "./file-dates.js";
import { isMarkShaped } from "./file-marks.js";
import type { Table } from "./rows.js";

const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLE_LENGTH = 64_000;

/** Spaces before a quote would make it part of the text. */
function parse(text: string, delimiter: string): Papa.ParseResult<string[]> {
  const tight = text.includes(`${delimiter} "`) ? text.replaceAll(`${delimiter} "`, `${delimiter}"`) : text;
  return Papa.parse<string[]>(tight, { delimiter, newline: "\n" });
}

const filled = (row: string[]): string[] => row.filter((cell) => cell.trim());

/** The table in a text, or undefined for a plain list. Title rows mislead a guess, so the header picks the separator. */
export function tableInText(source: string): Table | undefined {
  const [hint = "", hinted] = /^"?sep=(.)"?[,;]*\n/i.exec(source) ?? [];
  const text = source.slice(hint.length);
  const trials = (hinted ? [hinted] : SEPARATORS).map((separator) => {
    const rows = parse(text.slice(0, SAMPLE_LENGTH), separator).data;
    const found = findHeader(rows);
    return { separator, rows, score: found ? headingCount(found.header) + found.header.headings.length / 1e4 : 0 };
  });
  const headed = trials.reduce((best, trial) => (trial.score > best.score ? trial : best));
  const chosen = headed.score > 0 ? headed : trials.find(({ rows, separator }) => isEven(rows, separator, text));
  if (!chosen) return undefined;

  const { data: rows, errors } = parse(text, chosen.separator);
  const broken = errors.find(({ type }) => type === "Quotes");
  if (broken) throw new Refusal(message("file.table.openQuote", { number: (broken.row ?? 0) + 1 }));
  return tableIn(rows) ?? headless(rows);
}

/** Commas and semicolons come in names too, but there a space follows them and the count varies. */
function isEven(rows: string[][], separator: string, text: string): boolean {
  const data = rows.slice(0, 20).filter((row) => filled(row).length > 0);
  const split = data.filter((row) => row[0]?.trim() && filled(row).length > 1);
  const isProse =
    separator !== "\t" &&
    text.includes(`${separator} `) &&
    !split.every((row) => row.some((cell) => isMarkShaped(cell.trim())));
  return !isProse && !/ = /.test(text.slice(0, 200)) && data.length > 1 && 2 * split.length > data.length;
}

export function tableIn(rows: string[][]): Table | undefined {
  const found = findHeader(rows);
  if (!found) return undefined;
  const body = rows.slice(found.index + 1);
  checkRowCount(body.filter((row) => filled(row).length > 0).length);
  return { header: found.header, rows: body, firstRowNumber: found.index + 2 };
}

/** With no header, the columns must tell themselves apart: one of names, one of marks, and perhaps one of dates. */
export function headless(rows: string[][]): Table {
  const data = rows.filter((row) => filled(row).length > 0);
  checkRowCount(data.length);
  const [first = []] = data;
  const columns: Header["columns"] = {};
  for (const [index, cell] of first.entries()) {
    if (!cell.trim()) continue;
    const role = isMarkShaped(cell.trim()) ? "mark" : isDateShaped(cell) ? "date" : "topic";
    if (columns[role] !== undefined) throw new Refusal(message("file.table.unknownColumns"));
    columns[role] = index;
  }
  if (columns.topic === undefined || columns.mark === undefined)
    throw new Refusal(message("file.table.unknownColumns"));
  return {
    header: { headings: first.map((_, index) => `Column ${index + 1}`), columns, dated: [], others: [] },
    rows,
    firstRowNumber: 1,
  };
}
