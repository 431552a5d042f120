import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { ColumnMapping } from "../../parsing/column-roles.js";
import type { Alarms } from "../../planning/alarm.js";
import type { GradeChoice, TargetGrade } from "../../scheduling/grades.js";
import type { SubjectPassMark } from "../../scheduling/pass-marks.js";
import type { RuleSetName } from "../../scheduling/rules.js";
import { flag, id } from "./columns.js";

export const owner = () =>
  integer()
    .notNull()
    .references(() => students.id, { onDelete: "cascade" });

export const students = sqliteTable(
  "students",
  {
    id: id(),
    /** Null until the student chooses one. */
    zone: text(),
    /** A language's tag. Null is English too, for a student who has neither chosen nor been offered another. */
    language: text(),
    dayStartHour: integer().notNull(),
    ruleSet: text().$type<RuleSetName>().notNull(),
    passMark: integer().notNull(),
    subjectPassMarks: text({ mode: "json" }).$type<readonly SubjectPassMark[]>().notNull().default([]),
    targetGrades: text({ mode: "json" }).$type<readonly TargetGrade[]>().notNull().default([]),
    gradeChoices: text({ mode: "json" }).$type<readonly GradeChoice[]>().notNull().default([]),
    /** What a bare number is out of. Null asks each time. */
    bareScale: integer(),
    /** The latest answer to that question, and how many times running it has been given. */
    scaleAnswer: integer(),
    scaleAnswerCount: integer().notNull().default(0),
    startingEase: integer().notNull(),
    target: real().notNull(),
    dailyLimit: integer().notNull(),
    /** Null while Saturday and Sunday have the daily limit too. */
    weekendLimit: integer(),
    cardLimit: integer().notNull().default(100),
    newCardLimit: integer().notNull().default(20),
    restDays: integer().notNull(),
    /** Null until the student chooses a time. */
    reminderMinute: integer(),
    reminderDays: integer().notNull(),
    remindersOn: flag(),
    unansweredCount: integer().notNull(),
    firstUnansweredDay: integer(),
    lastRemindedDay: integer(),
    alarms: text({ mode: "json" }).$type<Alarms>(),
    /** Today never goes back before this, wherever the student moves. */
    latestMarkDay: integer(),
    passMarkOfferedDay: integer(),
    smallerDayOfferedDay: integer(),
    /** A cache for the retention board, good on `boardRetentionDay` only. Null with too few topics. */
    boardRetention: real(),
    boardRetentionDay: integer(),
    /** A change of theirs that is partly stored. Nothing of theirs is shown until it has been finished or reversed. */
    unsettledChangeId: integer(),
    /** Only their topics are left, which nobody can reach, and which are deleted a few at a time. */
    isErased: flag(),
  },
  (table) => [
    index("unsettled_students").on(table.unsettledChangeId).where(sql`unsettled_change_id is not null`),
    index("erased_students").on(table.id).where(sql`is_erased`),
  ],
);

export const accounts = sqliteTable(
  "accounts",
  {
    id: id(),
    studentId: owner(),
    platform: text().notNull(),
    userId: text().notNull(),
    getsReminders: flag(),
    nextReminderAt: integer(),
    /** Where the platform delivers private messages, for one that must be asked. */
    privateChatId: text(),
    /** Set while messages cannot get through: how the student can put that right. */
    unreachableAdvice: text(),
    /** They have been told that a group saw a mark which they typed there. */
    wasWarned: flag(),
    /** What the next plain message answers. */
    question: text(),
    questionExpiresAt: integer(),
    /** A reminder asked it, so the next message may well be about something else. */
    isQuestionUnprompted: flag(),
  },
  (table) => [
    uniqueIndex("accounts_by_user").on(table.platform, table.userId),
    index("accounts_by_student").on(table.studentId),
    index("accounts_by_reminder").on(table.platform, table.nextReminderAt).where(sql`next_reminder_at is not null`),
  ],
);

export const pauses = sqliteTable(
  "pauses",
  { id: id(), studentId: owner(), firstDay: integer().notNull(), lastDay: integer().notNull() },
  (table) => [index("pauses_by_student").on(table.studentId)],
);

/** A row for each day with a review. Running totals let a board read two rows a member. */
export const studyDays = sqliteTable(
  "study_days",
  {
    studentId: owner(),
    day: integer().notNull(),
    topicIds: text().notNull(),
    points: integer().notNull(),
    totalPoints: integer().notNull(),
    streak: integer().notNull(),
    safeUntilDay: integer().notNull(),
    clearUntilDay: integer(),
    studiedCount: integer().notNull().default(0),
    savedDays: integer().notNull().default(0),
    daysOff: integer().notNull().default(0),
    lastDayOff: integer().notNull().default(0),
    travelDays: integer().notNull().default(0),
  },
  (table) => [primaryKey({ columns: [table.studentId, table.day] })],
);

/** How a student has said that a table with certain headings is to be read. */
export const columnMappings = sqliteTable(
  "column_mappings",
  {
    id: id(),
    studentId: owner(),
    key: text().notNull(),
    mapping: text({ mode: "json" }).$type<ColumnMapping>().notNull(),
  },
  (table) => [index("column_mappings_by_student").on(table.studentId)],
);
