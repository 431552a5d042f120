import { and, count, eq, isNotNull, lte, ne, or, sql } from "drizzle-orm";
import type { Day } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { courses, courseVersions, followers } from "./schema/courses.js";

export const followerRows: Rows<typeof followers> = createRows(followers);

export type Follower = typeof followers.$inferSelect;

/** What a teacher may know of every follower. */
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
    .select({ courseId: courses.id, groupId: followers.groupId, topicCount: courseVersions.topicCount })
    .from(followers)
    .innerJoin(courses, eq(courses.id, followers.courseId))
    .innerJoin(courseVersions, eq(courseVersions.id, courses.versionId))
    .where(
      and(
        eq(followers.studentId, slot("studentId")),
        or(
          and(eq(followers.isActive, true), or(ne(followers.revision, courses.revision), isNotNull(followers.news))),
          // Someone who has left is still owed the questions that a quiz took out of their topics.
          lte(followers.releaseDay, slot("today")),
        ),
      ),
    )
    .prepare(),
);

/** Those with something that the student has yet to get or to be told. It is asked at every command. */
export function coursesAheadOf(
  db: Db,
  studentId: number,
  today: Day,
): { courseId: number; groupId: number | null; topicCount: number }[] {
  return behind(db).all({ studentId, today });
}

export function followerIds(db: Db, courseId: number): number[] {
  const ids = sql<string>`json_group_array(${followers.studentId})`;
  return JSON.parse(db.select({ ids }).from(followers).where(isActiveIn(courseId)).get()?.ids ?? "[]");
}

/** Their marks stay in the markbook, under no name. */
export function endFollowings(db: Db, where: Pick<Follower, "id"> | Pick<Follower, "groupId" | "studentId">): void {
  const dropped = { name: "", sheetName: null, sheetId: null, news: null, topicStarts: {} };
  followerRows.update(db, where, { isActive: false, shares: false, ...dropped });
}

/** Queues a private message for each follower who takes them, or for those among `followerIds`. */
export function enqueueCourseNews(db: Db, courseId: number, day: Day, now: Instant, followerIds?: number[]): void {
  const among = followerIds
    ? sql`and followers.id in (select value from json_each(${JSON.stringify(followerIds)}))`
    : sql``;
  db.run(sql`insert or ignore into outbox (key, kind, platform, student_id, day, meant_for_at, next_attempt_at)
    select 'course:' || followers.id || ':' || courses.revision, 'course news', platform, followers.student_id, ${day}, ${now}, ${now}
    from followers join courses on courses.id = course_id join accounts on accounts.student_id = followers.student_id
    where course_id = ${courseId} and is_active and gets_messages and gets_reminders ${among}`);
}

/** Those who have left too, and without their copies' ids, which may be many. */
export function findRoll(db: Db, courseId: number): (FollowerName & Pick<Follower, "isActive" | "sinceDay">)[] {
  const { id, studentId, name, sheetName, sheetId, isActive, sinceDay } = followers;
  const fields = { id, studentId, name, sheetName, sheetId, isActive, sinceDay };
  return db.select(fields).from(followers).where(eq(followers.courseId, courseId)).all();
}
