import { and, eq, inArray } from "drizzle-orm";
import type { Db } from "./connection.js";
import { prepared, slot, slots } from "./prepared.js";
import { followers, givenMarks } from "./schema/courses.js";

export type GivenMark = Omit<typeof givenMarks.$inferSelect, "id">;

const byFollower = prepared((db) =>
  db
    .select()
    .from(givenMarks)
    .where(eq(givenMarks.followerId, slot("followerId")))
    .orderBy(givenMarks.id)
    .prepare(),
);

/** The marks that stand, by key. */
export function marksGivenTo(db: Db, followerId: number): Map<string, GivenMark & { mark: string }> {
  const standing = new Map<string, GivenMark & { mark: string }>();
  for (const { mark, ...row } of byFollower(db).all({ followerId })) {
    if (mark === null) standing.delete(row.key);
    else standing.set(row.key, { ...row, mark });
  }
  return standing;
}

const insertion = prepared((db) =>
  db
    .insert(givenMarks)
    .values(slots(["followerId", "revision", "key", "topicId", "topicName", "day", "mark"]))
    .prepare(),
);

export function insertGivenMark(db: Db, mark: GivenMark): void {
  insertion(db).run(mark);
}

export function deleteGivenMarks(db: Db, courseId: number, revision: number): void {
  const ofCourse = db.select({ id: followers.id }).from(followers).where(eq(followers.courseId, courseId));
  db.delete(givenMarks)
    .where(and(inArray(givenMarks.followerId, ofCourse), eq(givenMarks.revision, revision)))
    .run();
}
