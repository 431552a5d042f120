import { and, eq, inArray } from "drizzle-orm";
import type { Db } from "./connection.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { followers, givenMarks } from "./schema/courses.js";

export const givenMarkRows: Rows<typeof givenMarks> = createRows(givenMarks, { order: [givenMarks.id] });

export type GivenMark = Omit<typeof givenMarks.$inferSelect, "id">;

/** The marks that stand, by key. */
export function marksGivenTo(db: Db, followerId: number): Map<string, GivenMark & { mark: string }> {
  const standing = new Map<string, GivenMark & { mark: string }>();
  for (const { mark, ...row } of givenMarkRows.all(db, { followerId })) {
    if (mark === null) standing.delete(row.key);
    else standing.set(row.key, { ...row, mark });
  }
  return standing;
}

export function deleteGivenMarks(db: Db, courseId: number, revision: number): void {
  const ofCourse = db.select({ id: followers.id }).from(followers).where(eq(followers.courseId, courseId));
  db.delete(givenMarks)
    .where(and(inArray(givenMarks.followerId, ofCourse), eq(givenMarks.revision, revision)))
    .run();
}
