import { desc, eq, sql } from "drizzle-orm";
import type { Db } from "./connection.js";
import { prepared, slot, slots } from "./prepared.js";
import { changes } from "./schema/topics.js";

export type ChangeRow = typeof changes.$inferSelect;

const insertion = prepared((db) =>
  db
    .insert(changes)
    .values(slots(["id", "studentId", "label", "reversal", "madeAt"]))
    .prepare(),
);

/** Adds a change, or with an id, puts it in that one's place. Returns the id. */
export function saveChange(db: Db, change: Omit<ChangeRow, "id">, id: number | null = null): number {
  if (id !== null) deleteChange(db, id);
  return Number(insertion(db).run({ ...change, id }).lastInsertRowid);
}

const latest = prepared((db) =>
  db
    .select()
    .from(changes)
    .where(eq(changes.studentId, slot("studentId")))
    .orderBy(desc(changes.id))
    .prepare(),
);

export function latestChange(db: Db, studentId: number): ChangeRow | undefined {
  return latest(db).get({ studentId });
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

export function deleteChange(db: Db, id: number): void {
  db.delete(changes).where(eq(changes.id, id)).run();
}

export function clearChanges(db: Db, studentId: number): void {
  db.delete(changes).where(eq(changes.studentId, studentId)).run();
}
