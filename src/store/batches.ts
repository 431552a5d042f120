import { eq } from "drizzle-orm";
import type { Db } from "./connection.js";
import { batches } from "./schema/topics.js";

/** The new row's id, or undefined when the student already has that batch. */
export function insertBatch(db: Db, studentId: number, key: string): number | undefined {
  return db.insert(batches).values({ studentId, key }).onConflictDoNothing().returning().all()[0]?.id;
}

export function deleteBatch(db: Db, id: number): void {
  db.delete(batches).where(eq(batches.id, id)).run();
}

export function batchKeysOf(db: Db, studentId: number): string[] {
  return db
    .select()
    .from(batches)
    .where(eq(batches.studentId, studentId))
    .all()
    .map(({ key }) => key);
}
