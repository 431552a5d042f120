import { index, integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Asking } from "../../parsing/questions.js";
import type { CourseContent, CourseQuestion } from "../../planning/course.js";
import type { GameResult } from "../../planning/games.js";
import { flag, id } from "./columns.js";
import { groups } from "./groups.js";
import { owner, students } from "./students.js";

export const courseId = () =>
  integer()
    .notNull()
    .references(() => courses.id, { onDelete: "cascade" });

/** It belongs to its teachers. One that was made in a group can be followed there. */
export const courses = sqliteTable(
  "courses",
  {
    id: id(),
    groupId: integer().references(() => groups.id, { onDelete: "cascade" }),
    /** Where in the group it was made. */
    channel: text(),
    /** It is always null. SQLite cannot drop it without rebuilding the table, which would delete every follower. */
    studentId: integer().references(() => students.id, { onDelete: "cascade" }),
    versionId: integer().notNull(),
    /** Rises with every new version, gradebook or test, so that a follower can tell at a glance that they are behind. */
    revision: integer().notNull().default(0),
    lastTopicId: integer().notNull().default(0),
    /** Null while it has no link. */
    code: text().unique(),

    /** Any follower may add topics and questions. */
    isOpen: flag(),
    /** The keys of the gradebook headings that its teachers chose to leave out. */
    skippedHeadings: text({ mode: "json" }).$type<string[]>().notNull().default([]),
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
    /** Which row of a gradebook a teacher confirmed them to be. */
    sheetName: text(),
    sheetId: text(),
    /** Their own topic's id for each of the course's. */
    topicIds: text({ mode: "json" }).$type<Record<number, number>>().notNull().default({}),
    /** For each of the course's topics, the last entry and the instant before it was theirs. Sharing starts there. */
    topicStarts: text({ mode: "json" }).$type<Record<number, [entryId: number, at: number]>>().notNull().default({}),
    /** The group through which they follow, and which they must stay in. It is null for one who came by a link. */
    groupId: integer(),
    /** A teacher removed them while the course had this code, or "" for none. Only a newer link lets them back. */
    removedAtCode: text(),
    sinceDay: integer().notNull().default(0),
    getsMessages: flag(),
    /** Their copies of an open quiz's questions, which they get back when they take it, or on `releaseDay`. */
    withheld: text({ mode: "json" })
      .$type<{ topicId: number; key: string; lastAsking?: Asking }[]>()
      .notNull()
      .default([]),
    releaseDay: integer(),
    /** The teacher's marks that have reached their history, by the ids of the test and the topic. */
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

/** One column of the markbook. */
export const classTests = sqliteTable(
  "class_tests",
  {
    id: id(),
    courseId: courseId(),
    /** Its marks come from a teacher's sheet, or each student enters their own, or takes it as a quiz or a live round. */
    kind: text().$type<"sheet" | "entered" | "quiz" | "live">().notNull().default("sheet"),
    name: text().notNull().default(""),
    /** The key of its heading in a sheet, which outlasts a rename. */
    heading: text().notNull().default(""),
    /** The names are for when a topic has left the course. */
    topics: text({ mode: "json" }).$type<{ id: number; name: string }[]>().notNull().default([]),
    outOf: real(),
    day: integer().notNull(),
    /** The last day on which a student can take it. */
    dueDay: integer(),
    code: text().notNull(),
    /** Everyone is asked the same. A question with no topic of its own is on the test's first. */
    questions: text({ mode: "json" }).$type<(CourseQuestion & { topicId?: number })[]>().notNull().default([]),
    /** All that is kept of a test whose takers were promised that they would not be named. Under five have no average. */
    unnamed: text({ mode: "json" }).$type<{ count: number; percent: number | null }>(),
  },
  (table) => [index("class_tests_by_course").on(table.courseId)],
);

/** A teacher's rows are only added, so the latest holds, and undoing a sheet deletes those of its revision. */
export const results = sqliteTable(
  "results",
  {
    id: id(),
    testId: integer()
      .notNull()
      .references(() => classTests.id, { onDelete: "cascade" }),
    followerId: integer()
      .notNull()
      .references(() => followers.id, { onDelete: "cascade" }),
    /** It is 0 for the one row that the student made themselves. */
    revision: integer().notNull(),
    /** Null takes a teacher's mark back, and in the student's own row means that the quiz is unfinished. */
    mark: text(),
    /** Where the student's own mark went in their history. */
    entryId: integer(),
    /** Whether each of a quiz's questions was right so far. Null is one that they left in a live round. */
    answers: text({ mode: "json" }).$type<(boolean | null)[]>(),
    /** This is what a live round put into their history. */
    played: text({ mode: "json" }).$type<GameResult>(),
  },
  (table) => [index("results_by_test").on(table.testId), index("results_by_follower").on(table.followerId)],
);

export const teachers = sqliteTable(
  "teachers",
  { id: id(), courseId: courseId(), studentId: owner(), name: text().notNull(), getsWeekly: flag() },
  (table) => [
    uniqueIndex("teachers_by_course").on(table.courseId, table.studentId),
    index("teachers_by_student").on(table.studentId),
  ],
);
