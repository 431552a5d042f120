import { createHash } from "node:crypto";
import { checkRowCount } from "../../../core/limits.js";
import { message } from "../../../core/message.js";
import { refusal } from "../../../core/refusal.js";
import { clip, excerpt } from "../../../core/text.js";
import type { ColumnRole } from "../../../parsing/column-roles.js";
import { nameKey, typedKey } from "../../../parsing/names.js";
import { type Grid, linePlace } from "../document.js";
import type { ListedRow, ReadContext, TableLayout } from "../reading.js";
import { findHeader, hasContent, MOST_COLUMNS } from "./header.js";
import { kindOfHeading, translatedHeading } from "./headings.js";
import { judgeRoles } from "./roles.js";
import { type Column, columnsOf } from "./values.js";

/** A grid whose columns have their roles. */
export interface Table extends Omit<TableLayout, "columns"> {
  grid: Grid;
  columns: Column[];
  /** The index of the first row under any headings. */
  start: number;
  /** The row that says what each column is out of. */
  totals?: string[];
  isSure: boolean;
}

const TOTALS_ROW =
  /^(out of|max(imum)?\.?( (marks?|score|points))?|(total|full) marks|(marks|points)( (available|possible))?):?$/i;

const isTotalsLabel = (label: string): boolean =>
  TOTALS_ROW.test(label) || /^(max|out of)$/.test(translatedHeading(label.replace(/[.:]/g, "")) ?? "");

/** Beside a table that is understood, one with no headings that we know is somebody's notes. */
export function tablesIn(grids: readonly Grid[], context: ReadContext): { tables: Table[]; unread: ListedRow[] } {
  const all = grids.map((grid) => tableOf(grid, context));
  const isNamed = ({ columns, roles, isChosen }: Table): boolean =>
    isChosen || columns.some(({ name, index }) => kindOfHeading(name) && /topic|question/.test(roles[index] ?? ""));
  const isHeaded = (table: Table): boolean =>
    table.hasHeadings && table.isSure && table.roles.some((role) => /topic|question|mark/.test(role));
  const named = all.filter((table) => isNamed(table) || (isHeaded(table) && table.roles.includes("mark")));
  const tables = named.length > 0 ? named : all.some(isHeaded) ? all.filter(isHeaded) : all.slice(0, 1);
  checkRowCount(tables.reduce((sum, { grid, start }) => sum + grid.rows.slice(start).filter(hasContent).length, 0));
  const unread = all
    .filter((table) => !tables.includes(table))
    .map(({ grid: { sheet, firstRowNumber: number } }) => ({
      place: sheet ? message("file.place.sheet", { sheet: excerpt(sheet) }) : linePlace(number),
      cause: message("file.skipped.sheet"),
    }));
  return { tables, unread };
}

function tableOf(grid: Grid, context: ReadContext): Table {
  const found = findHeader(grid, context);
  const first = grid.rows[found.index]?.slice(0, MOST_COLUMNS) ?? [];
  const key = createHash("sha1")
    .update(first.map((cell) => typedKey(cell)).join("\n"))
    .digest("base64url")
    .slice(0, 8);
  const chosen = context.mappings?.[key];
  const hasHeadings = chosen?.hasHeadings ?? found.hasHeadings;
  const start = found.index + Number(hasHeadings);
  const rows = grid.rows.slice(start).filter(hasContent);
  const isTotals = (row: string[]): boolean =>
    isTotalsLabel(row.find((cell) => cell.trim())?.trim() ?? "") &&
    row.some((cell) => /^\s*\d+([.,]\d+)?\s*$/.test(cell));
  const totals = hasHeadings ? rows.find(isTotals) : undefined;
  const isData = (row: string[]): boolean => row !== totals && !(hasHeadings && row.join() === first.join());
  const columns = columnsOf(hasHeadings ? first : first.map(() => ""), rows.slice(0, 1_000).filter(isData));
  const given = namedRoles(columns, context);
  const judged =
    chosen?.roles?.length === columns.length && given.size === 0
      ? { roles: chosen.roles, isSure: true }
      : judgeRoles(columns, { given, totals, isTabbed: grid.isTabbed ?? false });
  const isChosen = chosen?.roles !== undefined || given.size > 0;
  return { ...judged, key, grid, sheet: grid.sheet, columns, hasHeadings, start, totals, isChosen };
}

/** The roles from `--columns`. Where it names none of this table's columns, it is meant for another. */
function namedRoles(columns: readonly Column[], { namedColumns = [] }: ReadContext): Map<number, ColumnRole> {
  const roles = new Map<number, ColumnRole>();
  const missing = namedColumns.filter(([role, name]) => {
    const headed = columns.filter(({ heading }) => nameKey(heading) === typedKey(name));
    const column = headed.find(({ index }) => !roles.has(index)) ?? headed[0] ?? columns[Number(name) - 1];
    if (column) roles.set(column.index, role);
    return !column;
  });
  const [[, name] = []] = missing;
  if (name === undefined || roles.size === 0) return roles;
  const headings = clip(columns.map(({ heading, index }) => heading || index + 1).join(", "), 300);
  throw refusal("file.table.noSuchColumn", { text: excerpt(name), headings });
}

export function layoutOf({ key, sheet, hasHeadings, roles, isChosen, columns }: Table): TableLayout {
  const described = columns.map(({ heading, values }) => ({
    heading,
    samples: [...new Set(values)].filter(Boolean).slice(0, 3).map(excerpt),
  }));
  return { key, sheet, hasHeadings, roles, isChosen, columns: described };
}
