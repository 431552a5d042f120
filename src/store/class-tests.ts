import { and, eq, gt, inArray, sql } from "drizzle-orm";
import type { Db } from "./connection.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { classTests, results } from "./schema/courses.js";

export type ClassTestRow = typeof classTests.$inferSelect;
export type ResultRow = typeof results.$inferSelect;

export const classTestRows: Rows<typeof classTests> = createRows(classTests, {
  order: [classTests.day, classTests.id],
});
export const resultRows: Rows<typeof results> = createRows(results, { order: [results.id] });

/** A teacher's mark stands in place of the student's own. */
export interface Result {
  mark: string;
  isGiven: boolean;
  answers: ResultRow["answers"];
}

/** By test and then by follower. */
export type Results = Map<number, Map<number, Result>>;

/** The results that stand, of a whole course or of one test or follower. */
export function findResults(
  db: Db,
  where: { courseId: number } | { testId: number } | { followerId: number },
): Results {
  const condition =
    "courseId" in where
      ? inArray(results.testId, testsOf(db, where.courseId))
      : "testId" in where
        ? eq(results.testId, where.testId)
        : eq(results.followerId, where.followerId);
  const { testId, followerId, revision, mark, answers } = results;
  const rows = db.select({ testId, followerId, revision, mark, answers }).from(results).where(condition);
  const standing: Results = new Map();
  const own = new Map<string, Result>();
  for (const row of rows.orderBy(sql`${revision} > 0`, results.id).all()) {
    const [key, isGiven] = [`${row.testId} ${row.followerId}`, row.revision > 0];
    const result = row.mark === null ? own.get(key) : { mark: row.mark, isGiven, answers: row.answers };
    if (result && !isGiven) own.set(key, result);
    const ofTest = standing.get(row.testId) ?? new Map<number, Result>();
    if (result) standing.set(row.testId, ofTest.set(row.followerId, result));
    else ofTest.delete(row.followerId);
  }
  return standing;
}

function testsOf(db: Db, courseId: number) {
  return db.select({ id: classTests.id }).from(classTests).where(eq(classTests.courseId, courseId));
}

/** A later sheet stores only the marks that differ, so it rests on those of this one. */
export function isSheetCorrected(db: Db, courseId: number, revision: number): boolean {
  const marked = db
    .select({ id: results.testId })
    .from(results)
    .where(and(inArray(results.testId, testsOf(db, courseId)), eq(results.revision, revision)));
  const isLater = and(inArray(results.testId, marked), gt(results.revision, revision));
  return db.select({ id: results.id }).from(results).where(isLater).limit(1).get() !== undefined;
}

export function deleteSheetResults(db: Db, courseId: number, revision: number): void {
  db.delete(results)
    .where(and(inArray(results.testId, testsOf(db, courseId)), eq(results.revision, revision)))
    .run();
}

/** One statement stores them all, so that a large sheet holds the write lock briefly. */
export function insertResults(
  db: Db,
  testId: number,
  revision: number,
  marks: Pick<ResultRow, "followerId" | "mark">[],
): void {
  const rows = JSON.stringify(marks.map(({ followerId, mark }) => [followerId, mark]));
  db.run(sql`insert into results (test_id, revision, follower_id, mark)
    select ${testId}, ${revision}, value ->> 0, value ->> 1 from json_each(${rows})`);
}
