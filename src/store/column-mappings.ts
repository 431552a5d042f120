import { and, desc, eq, notInArray } from "drizzle-orm";
import type { ColumnMapping } from "../parsing/column-roles.js";
import type { Db } from "./connection.js";
import { columnMappings } from "./schema/students.js";

const MOST_KEPT = 30;

/** By the key of a table's headings. */
export function mappingsOf(db: Db, studentId: number): Record<string, ColumnMapping> {
  const rows = db
    .select()
    .from(columnMappings)
    .where(eq(columnMappings.studentId, studentId))
    .orderBy(columnMappings.id)
    .all();
  return Object.fromEntries(rows.map(({ key, mapping }) => [key, mapping]));
}

export function saveMapping(db: Db, studentId: number, key: string, mapping: ColumnMapping): void {
  const isOwn = eq(columnMappings.studentId, studentId);
  db.delete(columnMappings)
    .where(and(isOwn, eq(columnMappings.key, key)))
    .run();
  db.insert(columnMappings).values({ studentId, key, mapping }).run();
  const latest = db
    .select({ id: columnMappings.id })
    .from(columnMappings)
    .where(isOwn)
    .orderBy(desc(columnMappings.id))
    .limit(MOST_KEPT);
  db.delete(columnMappings)
    .where(and(isOwn, notInArray(columnMappings.id, latest)))
    .run();
}
