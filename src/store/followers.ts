import { and, count, eq, isNotNull, ne, or, sql } from "drizzle-orm";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { courses, courseVersions, followers } from "./schema/courses.js";

export const followerRows: Rows<typeof followers> = createRows(followers);

export type Follower = typeof followers.$inferSelect;

/** What the owners may know of every follower. */
export type FollowerName = Pick<Follower, "id" | "studentId" | "name" | "sheetName" | "sheetId">;

const isActiveIn = (courseId: number) => and(eq(followers.courseId, courseId), eq(followers.isActive, true));

export function followerNames(db: Db, courseId: number): FollowerName[] {
  const { id, studentId, name, sheetName, sheetId } = followers;
  return db.select({ id, studentId, name, sheetName, sheetId }).from(followers).where(isActiveIn(courseId)).all();
}

export function followerCount(db: Db, courseId: number): number {
  return db.select({ count: count() }).from(followers).where(isActiveIn(courseId)).get()?.count ?? 0;
}

const behind = prepared((db) =>
  db
    .select({ courseId: courses.id, topicCount: courseVersions.topicCount })
    .from(followers)
    .innerJoin(courses, eq(courses.id, followers.courseId))
    .innerJoin(courseVersions, eq(courseVersions.id, courses.versionId))
    .where(
      and(
        eq(followers.studentId, slot("studentId")),
        eq(followers.isActive, true),
        or(ne(followers.revision, courses.revision), isNotNull(followers.news)),
      ),
    )
    .prepare(),
);

/** Those with something that the student has yet to get or to be told. It is asked at every command. */
export function coursesAheadOf(db: Db, studentId: number): { courseId: number; topicCount: number }[] {
  return behind(db).all({ studentId });
}

export function followerIds(db: Db, courseId: number): number[] {
  const ids = sql<string>`json_group_array(${followers.studentId})`;
  return JSON.parse(db.select({ ids }).from(followers).where(isActiveIn(courseId)).get()?.ids ?? "[]");
}
