import { desc, eq, sql } from "drizzle-orm";
import type { Db } from "./connection.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { changes } from "./schema/topics.js";

export const changeRows: Rows<typeof changes> = createRows(changes, { order: [desc(changes.id)] });

export type ChangeRow = typeof changes.$inferSelect;

/** Adds a change, or with an id, puts it in that one's place. Returns the id. */
export function saveChange(db: Db, change: Omit<ChangeRow, "id">, id: number | null = null): number {
  if (id !== null) changeRows.remove(db, { id });
  return changeRows.save(db, { id: id ?? undefined, ...change });
}

/** In bytes, and without reading it. */
export function latestChangeSize(db: Db, studentId: number): number {
  const row = db
    .select({
      size: sql<number>`octet_length(reversal) + (select total(length(bytes)) from pieces where change_id = changes.id)`,
    })
    .from(changes)
    .where(eq(changes.studentId, studentId))
    .orderBy(desc(changes.id))
    .get();
  return row?.size ?? 0;
}
