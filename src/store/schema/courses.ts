import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Values } from "../../planning/class-figures.js";
import type { CourseContent } from "../../planning/course.js";
import { flag, id } from "./columns.js";
import { groups } from "./groups.js";
import { accounts, owner, students } from "./students.js";

/** Who reads a class's figures. */
export type Readership = "owners" | "group";

const courseId = () =>
  integer()
    .notNull()
    .references(() => courses.id, { onDelete: "cascade" });

/** It belongs to a group's admins, or else to one student. */
export const courses = sqliteTable(
  "courses",
  {
    id: id(),
    groupId: integer().references(() => groups.id, { onDelete: "cascade" }),
    /** Where in the group it was made. */
    channel: text(),
    studentId: integer().references(() => students.id, { onDelete: "cascade" }),
    versionId: integer().notNull(),
    /** Rises with every new version, gradebook or test, so that a follower can tell at a glance that they are behind. */
    revision: integer().notNull().default(0),
    lastTopicId: integer().notNull().default(0),
    /** Null while it has no link. */
    code: text().unique(),

    /** What the owners said of a gradebook's tests, by the key of each one's name. */
    testChoices: text({ mode: "json" })
      .$type<Record<string, { topicId: number; outOf?: number }>>()
      .notNull()
      .default({}),
    snapshotSizes: text({ mode: "json" }).$type<Partial<Record<Readership, Values>>>().notNull().default({}),
  },
  (table) => [index("courses_by_group").on(table.groupId), index("courses_by_student").on(table.studentId)],
);

/** An old one stays for as long as a follower or an undo step needs it. */
export const courseVersions = sqliteTable(
  "course_versions",
  {
    id: id(),
    courseId: courseId(),
    name: text().notNull(),
    isEnded: flag(),
    topicCount: integer().notNull(),
    madeAt: integer().notNull(),
    replacedAt: integer(),
    content: text({ mode: "json" }).$type<Pick<CourseContent, "topics" | "exams">>().notNull(),
  },
  (table) => [index("course_versions_by_course").on(table.courseId)],
);

export const followers = sqliteTable(
  "followers",
  {
    id: id(),
    courseId: courseId(),
    studentId: owner(),
    /** One who has left keeps the row, so that coming back brings no mark twice. */
    isActive: flag(),
    name: text().notNull(),
    shares: flag(),
    /** The version that their own topics were last brought up to. */
    versionId: integer().notNull().default(0),
    revision: integer().notNull().default(-1),
    lastTestId: integer().notNull().default(0),
    /** As JSON: what they have yet to be told. */
    news: text(),
    /** Which row of a gradebook the owners confirmed them to be. */
    sheetName: text(),
    sheetId: text(),
    /** Their own topic's id for each of the course's. */
    topicIds: text({ mode: "json" }).$type<Record<number, number>>().notNull().default({}),
    /** The teacher's marks that have reached their history, by key. */
    delivered: text({ mode: "json" })
      .$type<Record<string, { entryId: number; topicId: number; mark: string; day: number }>>()
      .notNull()
      .default({}),
  },
  (table) => [
    uniqueIndex("followers_by_course").on(table.courseId, table.studentId),
    index("followers_by_student").on(table.studentId),
    index("followers_by_version").on(table.versionId),
  ],
);

/** Rows are only added, so the latest with a key holds, and undoing a gradebook deletes those of its revision. */
export const givenMarks = sqliteTable(
  "given_marks",
  {
    id: id(),
    followerId: integer()
      .notNull()
      .references(() => followers.id, { onDelete: "cascade" }),
    revision: integer().notNull(),
    key: text().notNull(),
    topicId: integer().notNull(),
    /** For when the topic has left the course before the mark arrives. */
    topicName: text().notNull(),
    day: integer().notNull(),
    /** Null withdraws it. */
    mark: text(),
  },
  (table) => [index("given_marks_by_follower").on(table.followerId)],
);

/** A test whose mark each student enters, or with no `outOf`, a quiz. */
export const classTests = sqliteTable(
  "class_tests",
  {
    id: id(),
    courseId: courseId(),
    topicId: integer().notNull(),
    outOf: real(),
    day: integer().notNull(),
    code: text().notNull(),
  },
  (table) => [index("class_tests_by_course").on(table.courseId)],
);

export const testTakers = sqliteTable(
  "test_takers",
  {
    testId: integer()
      .notNull()
      .references(() => classTests.id, { onDelete: "cascade" }),
    studentId: owner(),
    entryId: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.testId, table.studentId] }), index("takers_by_student").on(table.studentId)],
);

/** A row for each student, so that erasing one takes their part of it. */
export const snapshots = sqliteTable(
  "snapshots",
  {
    courseId: courseId(),
    readership: text().$type<Readership>().notNull(),
    studentId: owner(),
    percents: text({ mode: "json" }).$type<Values>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.courseId, table.readership, table.studentId] }),
    index("snapshots_by_student").on(table.studentId),
  ],
);

/** Who has been seen to be a group's admin, and so can reach its courses in private. */
export const admins = sqliteTable(
  "admins",
  {
    groupId: integer()
      .notNull()
      .references(() => groups.id, { onDelete: "cascade" }),
    accountId: integer()
      .notNull()
      .references(() => accounts.id, { onDelete: "cascade" }),
    confirmedAt: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.groupId] }), index("admins_by_group").on(table.groupId)],
);
