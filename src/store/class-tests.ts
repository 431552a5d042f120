import { and, count, eq, gte } from "drizzle-orm";
import type { Day } from "../scheduling/day.js";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";
import { classTests, testTakers } from "./schema/courses.js";
import { history } from "./schema/topics.js";

export type ClassTestRow = typeof classTests.$inferSelect;

export function insertClassTest(db: Db, test: Omit<ClassTestRow, "id">): ClassTestRow {
  return db.insert(classTests).values(test).returning().get();
}

export function findClassTest(db: Db, id: number): ClassTestRow | undefined {
  return db.select().from(classTests).where(eq(classTests.id, id)).get();
}

const since = prepared((db) =>
  db
    .select()
    .from(classTests)
    .where(and(eq(classTests.courseId, slot("courseId")), gte(classTests.day, slot("day"))))
    .orderBy(classTests.id)
    .prepare(),
);

/** Oldest first. */
export function classTestsSince(db: Db, courseId: number, day: Day): ClassTestRow[] {
  return since(db).all({ courseId, day });
}

export function deleteClassTest(db: Db, id: number): void {
  db.delete(classTests).where(eq(classTests.id, id)).run();
}

export function saveTaker(db: Db, testId: number, studentId: number, entryId: number): void {
  db.insert(testTakers)
    .values({ testId, studentId, entryId })
    .onConflictDoUpdate({ target: [testTakers.testId, testTakers.studentId], set: { entryId } })
    .run();
}

export function takingsOf(db: Db, studentId: number): (typeof testTakers.$inferSelect)[] {
  return db.select().from(testTakers).where(eq(testTakers.studentId, studentId)).all();
}

// One whose mark was undone or deleted has not taken it.
const hasMark = eq(history.id, testTakers.entryId);

export function takersEntryId(db: Db, testId: number, studentId: number): number | undefined {
  return db
    .select({ id: history.id })
    .from(testTakers)
    .innerJoin(history, hasMark)
    .where(and(eq(testTakers.testId, testId), eq(testTakers.studentId, studentId)))
    .get()?.id;
}

export function takerCount(db: Db, testId: number): number {
  const takers = db.select({ count: count() }).from(testTakers).innerJoin(history, hasMark);
  return takers.where(eq(testTakers.testId, testId)).get()?.count ?? 0;
}
