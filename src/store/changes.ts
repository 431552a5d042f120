import { desc, eq } from "drizzle-orm";
import type { Db } from "./connection.js";
import { prepared, slot, slots } from "./prepared.js";
import { changes } from "./schema/topics.js";

export type ChangeRow = typeof changes.$inferSelect;

const insertion = prepared((db) =>
  db
    .insert(changes)
    .values(slots(["studentId", "label", "reversal", "madeAt"]))
    .prepare(),
);

export function insertChange(db: Db, change: Omit<ChangeRow, "id">): number {
  return Number(insertion(db).run(change).lastInsertRowid);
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

export function deleteChange(db: Db, id: number): void {
  db.delete(changes).where(eq(changes.id, id)).run();
}

export function clearChanges(db: Db, studentId: number): void {
  db.delete(changes).where(eq(changes.studentId, studentId)).run();
}
