import { and, count, eq, gte } from "drizzle-orm";
import type { Day } from "../scheduling/day.js";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { classTests, testTakers } from "./schema/courses.js";
import { history } from "./schema/topics.js";

export const takerRows: Rows<typeof testTakers> = createRows(testTakers, {
  key: [testTakers.testId, testTakers.studentId],
});

export const classTestRows: Rows<typeof classTests> = createRows(classTests);

export type ClassTestRow = typeof classTests.$inferSelect;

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
