import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { isSyllabusCode, placedByCode, readName, readPath, type TopicPath } from "../../parsing/names.js";
import { unguarded } from "../csv-guard.js";
import type { Collector } from "./collector.js";
import { type Header, hasContent, type Role } from "./columns.js";

export interface Table {
  header: Header;
  /** Those under the header. */
  rows: string[][];
  /** The number that a spreadsheet shows beside the first of them. */
  firstRowNumber: number;
  /** Given when there are several, and then the subject of rows that name none. */
  sheet?: string;
}

export interface Rows {
  /** A column's cells that are not blank. */
  column: (index: number | undefined) => string[];
  each: (read: (cell: (at: Role | number) => string, isLast: boolean) => void) => void;
}

const UNNAMED_SHEET = /^(sheet|tabelle|feuil|hoja|term|week|semester|data|marks)\w* ?\d*$/i;

/** A merged cell, or a subject written once beside its first topic, holds for the blank cells under it. */
function filledDown(rows: string[][], { columns: { subject, section } }: Header): string[][] {
  const data = rows.filter(hasContent);
  const at = (row: string[] | undefined, column = -1): string => row?.[column]?.trim() ?? "";
  const writtenOnce = [subject, section].flatMap((column) =>
    column === undefined ||
    data.some((row, index) => at(row, column) && at(row, column) === at(data[index - 1], column))
      ? []
      : column,
  );
  if (writtenOnce.length === 0) return rows;
  let above: string[] | undefined;
  return rows.map((row) => {
    if (!hasContent(row)) return row;
    const filled = [...row];
    for (const column of writtenOnce) {
      if (!at(row, column) && (column === subject || at(filled, subject) === at(above, subject)))
        filled[column] = at(above, column);
    }
    above = filled;
    return Array.from(filled, (cell) => cell ?? "");
  });
}

export function rowsOf({ header, rows: given, firstRowNumber, sheet }: Table, collector: Collector): Rows {
  const { headings, columns } = header;
  const rows = filledDown(given, header);
  const isHeaderAgain = (row: string[]): boolean =>
    headings.every((heading, index) => (row[index]?.trim() ?? "") === heading);
  const isData = (row: string[]): boolean => hasContent(row) && !isHeaderAgain(row);
  const lastIndex = rows.findLastIndex(isData);
  const width = headings.findLastIndex(Boolean) + 1;
  const isSplit = (row: string[]): boolean => row.length > headings.length && hasContent(row.slice(width));
  const sound = rows.filter((row) => isData(row) && !isSplit(row));
  return {
    column: (index) => (index === undefined ? [] : sound.map((row) => row[index]?.trim() ?? "").filter(Boolean)),
    each: (read) => {
      for (const [index, row] of rows.entries()) {
        if (!isData(row)) continue;
        const number = firstRowNumber + index;
        collector.row(
          sheet ? message("file.place.sheetRow", { sheet, number }) : message("file.place.row", { number }),
          () => {
            if (isSplit(row)) throw new Refusal(message("file.row.tooManyCells"));
            read(
              (at) => unguarded(row[typeof at === "number" ? at : (columns[at] ?? -1)]?.trim() ?? ""),
              index === lastIndex,
            );
          },
        );
      }
    },
  };
}

export function placeOf({ sheet }: Table, cell: (role: Role) => string): Omit<TopicPath, "name"> {
  const optional = (text: string): string => text && readName(text);
  return {
    subject: optional(cell("subject") || (sheet && !UNNAMED_SHEET.test(sheet) ? sheet : "")),
    section: optional(cell("section")),
  };
}

export function pathOf(table: Table, cell: (role: Role) => string): TopicPath & { slug?: string } {
  const { columns } = table.header;
  const text = columns.topic === undefined ? cell("question") : cell("topic");
  if (!text) throw new Refusal(message("file.row.noTopic"));
  const place = placeOf(table, cell);
  const path =
    columns.subject === undefined && columns.section === undefined
      ? readPath(text)
      : { subject: place.subject, section: place.section, name: readName(text) };
  const code = cell("code");
  const placed = placedByCode({ ...path, subject: path.subject || place.subject }, code || path.name);
  return isSyllabusCode(code) ? { ...placed, slug: code } : placed;
}
