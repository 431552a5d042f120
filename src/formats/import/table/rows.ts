import { type Message, message } from "../../../core/message.js";
import { refusal } from "../../../core/refusal.js";
import type { ColumnRole } from "../../../parsing/column-roles.js";
import { unguarded } from "../../csv-guard.js";
import type { Collector } from "../collector.js";
import { hasContent } from "./header.js";
import type { Table } from "./layout.js";

/** A row's cell, by its column's role or place. Empty where there is none. */
export type Cell = (at: ColumnRole | number) => string;

export interface Rows {
  /** A column's cells that are not blank. */
  column: (index: number) => string[];
  /** One for each row that `each` will read. */
  cells: Cell[];
  each: (read: (cell: Cell) => void) => void;
}

/** Notion writes a relation's address after its name. */
const NOTION_LINK = / \(https:\/\/(www\.)?notion\.so\/\S*\)/g;
const TOTAL = /^((grand|sub|overall|class) ?)?(totals?|итого|всего|gesamt)( (marks?|score|points))?:?$/i;
/** In a maths syllabus, some of these are topics. */
const SUMMARY =
  /^((grand|class|overall|my) )?(totals?|sum|average|avg|mean|overall|promedio|média|nota media|среднее|средний балл)(\P{L}.{0,7})?$/iu;

const cellAt = (row: string[] | undefined, column: number): string => row?.[column]?.trim() ?? "";

/** `isAtEnd` is whether only other summaries follow it. */
export function isSummaryName(name: string, isAtEnd: boolean): boolean {
  return TOTAL.test(name) || (isAtEnd && SUMMARY.test(name));
}

/** The table's rows of data. Every other row that is not empty is listed as skipped. */
export function rowsOf(table: Table, collector: Collector): Rows {
  const { grid, start, columns, roles, hasHeadings, totals } = table;
  const placeOf = (index: number): Message => {
    const number = grid.firstRowNumber + index;
    return grid.sheet
      ? message("file.place.sheetRow", { sheet: grid.sheet, number })
      : message("file.place.row", { number });
  };
  const at = (row: string[], role: ColumnRole): string => cellAt(row, roles.indexOf(role));
  const hasMarks = roles.includes("mark");
  const filled = filledDown(table);

  function isSummary(row: string[], isAtEnd: boolean): boolean {
    const name = at(row, "topic") || (roles.includes("topic") ? "" : at(row, "subject") || at(row, "student"));
    const label = row.find((cell) => cell.trim())?.trim() ?? "";
    if (roles.includes("answer") || roles.includes("wrong"))
      return (
        TOTAL.test(label) && row.filter((cell) => /\p{L}/u.test(cell)).length === 1 && label !== at(row, "question")
      );
    if ((!name || label === at(row, "date")) && (SUMMARY.test(label) || TOTAL.test(label))) return true;
    if (!hasMarks) return isAtEnd && TOTAL.test(name);
    if (!row.some((cell, column) => roles[column] === "mark" && cell.trim())) return false;
    return roles.includes("date") ? !at(row, "date") && isSummaryName(name, true) : isSummaryName(name, isAtEnd);
  }

  function causeOfSkipping(row: string[], index: number, isAtEnd: boolean): Message | undefined {
    if (index < start) return message("file.skipped.title");
    if (hasHeadings && columns.every(({ heading, index: column }) => cellAt(row, column) === heading))
      return message("file.skipped.headings");
    if (row === totals) return message("file.skipped.outOf");
    if (isSummary(row, isAtEnd)) return message("file.skipped.summary");
    // A quiz game's template numbers its empty rows, and Quizizz's has a row of instructions.
    const isUnfilled =
      roles.includes("wrong") &&
      (row.every((cell, column) => !cell.trim() || roles[column] === "skip") ||
        /\(required\)$/.test(at(row, "question")));
    if (isUnfilled) return message("file.skipped.noQuestion");
    const isPlaceOnly = row.every(
      (cell, column) => !cell.trim() || roles[column] === "subject" || roles[column] === "section",
    );
    return isPlaceOnly && (roles.includes("topic") || roles.includes("question"))
      ? message("file.skipped.heading")
      : undefined;
  }

  const lastOrdinary = grid.rows.findLastIndex((row) => hasContent(row) && !isSummary(row, true));
  const data = grid.rows.flatMap((row, index) => {
    if (!hasContent(row) || (hasHeadings && index === start - 1)) return [];
    const cause = causeOfSkipping(row, index, index > lastOrdinary);
    if (cause) collector.skip({ place: placeOf(index), cause });
    return cause ? [] : { row: filled[index] ?? row, index };
  });
  const width = hasHeadings ? columns.findLastIndex(({ heading }) => heading) + 1 : columns.length;
  const isSplit = (row: string[]): boolean => row.length > columns.length && hasContent(row.slice(width));
  const cellOf =
    (row: string[]): Cell =>
    (place) =>
      unguarded(typeof place === "number" ? cellAt(row, place) : at(row, place)).replace(NOTION_LINK, "");
  const cells = data.map(({ row }) => cellOf(row));
  return {
    cells,
    column: (column) => data.map(({ row }) => (isSplit(row) ? "" : cellAt(row, column))).filter(Boolean),
    each: (read) => {
      for (const [order, { row, index }] of data.entries()) {
        collector.row(placeOf(index), () => {
          if (isSplit(row)) throw refusal("file.row.tooManyCells");
          read(cells[order] as Cell);
        });
      }
    },
  };
}

/** A merged cell, or a subject written once beside its first topic, holds for the blank cells under it. */
function filledDown({ grid: { rows }, start, roles }: Table): string[][] {
  const [subject, section] = [roles.indexOf("subject"), roles.indexOf("section")];
  const topic = roles.includes("answer") ? roles.indexOf("topic") : -1;
  const data = rows.slice(start).filter(hasContent);

  const writtenOnce = [subject, section, topic].filter(
    (column) =>
      column >= 0 &&
      !data.some((row, index) => cellAt(row, column) && cellAt(row, column) === cellAt(data[index - 1], column)),
  );
  if (writtenOnce.length === 0) return rows;
  let above: string[] | undefined;
  return rows.map((row, index) => {
    if (index < start || !hasContent(row)) return row;
    const filled = [...row];
    for (const column of writtenOnce) {
      if (!cellAt(row, column) && (column === subject || cellAt(filled, subject) === cellAt(above, subject)))
        filled[column] = cellAt(above, column);
    }
    above = filled;
    return Array.from(filled, (cell) => cell ?? "");
  });
}
