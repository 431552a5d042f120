import type { ColumnMapping } from "../parsing/column-roles.js";
import type { Db } from "./connection.js";
import { createRows } from "./rows.js";
import { columnMappings } from "./schema/students.js";

const mappingRows = createRows(columnMappings, { order: [columnMappings.id] });

const MOST_KEPT = 30;

/** By the key of a table's headings. */
export function mappingsOf(db: Db, studentId: number): Record<string, ColumnMapping> {
  return Object.fromEntries(mappingRows.all(db, { studentId }).map(({ key, mapping }) => [key, mapping]));
}

export function saveMapping(db: Db, studentId: number, key: string, mapping: ColumnMapping): void {
  mappingRows.remove(db, { studentId, key });
  mappingRows.insert(db, { studentId, key, mapping });
  for (const { id } of mappingRows.all(db, { studentId }).slice(0, -MOST_KEPT)) mappingRows.remove(db, { id });
}
