import { eq, getTableColumns } from "drizzle-orm";
import type { Db } from "./connection.js";
import { banks, topics } from "./schema/topics.js";

export type Bank = typeof banks.$inferSelect;

export function bankOf(db: Db, topicId: number): Bank {
  return db.select().from(banks).where(eq(banks.topicId, topicId)).get() ?? { topicId, questions: [], askings: {} };
}

/** By topic id. */
export function banksOf(db: Db, studentId: number): Map<number, Bank> {
  const rows = db
    .select(getTableColumns(banks))
    .from(topics)
    .innerJoin(banks, eq(banks.topicId, topics.id))
    .where(eq(topics.studentId, studentId))
    .all();
  return new Map(rows.map((bank) => [bank.topicId, bank]));
}

export function saveBank(db: Db, bank: typeof banks.$inferInsert): void {
  db.insert(banks).values(bank).onConflictDoUpdate({ target: banks.topicId, set: bank }).run();
}
