import { and, eq, getTableColumns, inArray, lt, notExists, or, type SQL, sql } from "drizzle-orm";
import { joinWording } from "../parsing/questions.js";
import type { CourseContent } from "../planning/course.js";
import { DAY_MS } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { saveMediaUses } from "./media.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { courses, courseVersions, followers, teachers } from "./schema/courses.js";

export const courseRows: Rows<typeof courses> = createRows(courses);

export type CourseRow = typeof courses.$inferSelect;

/** Without its topics and exams, which may be many. */
export type Course = CourseRow &
  Pick<typeof courseVersions.$inferSelect, "name" | "isEnded" | "topicCount"> & {
    /** Tells it from another course of the same name, where the caller has two. */
    label?: string;
  };

export type Teacher = typeof teachers.$inferSelect;

export const teacherRows: Rows<typeof teachers> = createRows(teachers, { order: [teachers.id] });

/** Long enough for a follower who was away to get their last marks. */
const ENDED_COURSE_DAYS = 365;

function coursesWhere(db: Db, condition: SQL | undefined): Course[] {
  const { name, isEnded, topicCount } = courseVersions;
  return db
    .select({ ...getTableColumns(courses), name, isEnded, topicCount })
    .from(courses)
    .innerJoin(courseVersions, eq(courseVersions.id, courses.versionId))
    .where(condition)
    .orderBy(courses.id)
    .all();
}

export function findCourse(db: Db, id: number): Course | undefined {
  return coursesWhere(db, eq(courses.id, id))[0];
}

export function courseWithCode(db: Db, code: string): Course | undefined {
  return coursesWhere(db, eq(courses.code, code))[0];
}

/** Those that match any of these, ended or not. */
export function findCourses(db: Db, { groupIds = [], ids = [] }: { groupIds?: number[]; ids?: number[] }): Course[] {
  return coursesWhere(db, or(inArray(courses.groupId, groupIds), inArray(courses.id, ids)));
}

/** Nobody can run these until someone is made their teacher. */
export function findUntaughtCourses(db: Db): Course[] {
  return coursesWhere(db, notExists(db.select().from(teachers).where(eq(teachers.courseId, courses.id))));
}

export function contentOf(db: Db, versionId: number): CourseContent {
  const row = db.select().from(courseVersions).where(eq(courseVersions.id, versionId)).get();
  return { name: row?.name ?? "", isEnded: row?.isEnded ?? false, topics: [], exams: [], ...row?.content };
}

/** Puts every follower behind, and returns the new revision. */
export function reviseCourse(db: Db, id: number): number {
  const revision = sql`${courses.revision} + 1`;
  return db.update(courses).set({ revision }).where(eq(courses.id, id)).returning().get()?.revision ?? 0;
}

export function insertVersion(db: Db, courseId: number, version: CourseContent, madeAt: Instant): number {
  const { name, isEnded, ...content } = version;
  const row = { courseId, name, isEnded, topicCount: content.topics.length, madeAt, content };
  const versionId = Number(db.insert(courseVersions).values(row).run().lastInsertRowid);
  saveMediaUses(
    db,
    { versionId },
    content.topics.flatMap(({ questions = [] }) => questions.map(joinWording)).join(),
    true,
  );
  return versionId;
}

export function switchVersion(db: Db, course: CourseRow, versionId: number, now: Instant): void {
  db.update(courseVersions).set({ replacedAt: now }).where(eq(courseVersions.id, course.versionId)).run();
  db.update(courseVersions).set({ replacedAt: null }).where(eq(courseVersions.id, versionId)).run();
  courseRows.update(db, { id: course.id }, { versionId });
  reviseCourse(db, course.id);
}

/** Returns how many versions and ended courses went. */
export function pruneCourses(db: Db, now: Instant, undoDays: number): number {
  const { id, replacedAt, isEnded, madeAt } = courseVersions;
  const isUnread = notExists(db.select().from(followers).where(eq(followers.versionId, id)));
  const isLongEnded = and(eq(isEnded, true), lt(madeAt, now - ENDED_COURSE_DAYS * DAY_MS));
  const ended = db.select({ id }).from(courseVersions).where(isLongEnded);
  return (
    db.delete(courses).where(inArray(courses.versionId, ended)).run().changes +
    db
      .delete(courseVersions)
      .where(and(lt(replacedAt, now - undoDays * DAY_MS), isUnread))
      .run().changes
  );
}
