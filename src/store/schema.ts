import { sql } from "drizzle-orm";
import { blob, index, integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Quality } from "../scheduling/mark.js";
import type { HistoryEntry } from "../scheduling/replay.js";
import type { RuleSetName } from "../scheduling/rules.js";

// A column named `…Day` holds a study day, and one named `…At` an instant in milliseconds.

/** Never reused, or an old button would hit a new row. */
const id = () => integer().primaryKey({ autoIncrement: true });
const flag = () => integer({ mode: "boolean" }).notNull().default(false);
const owner = () =>
  integer()
    .notNull()
    .references(() => students.id, { onDelete: "cascade" });

export const students = sqliteTable("students", {
  id: id(),
  /** Null until the student chooses one. */
  zone: text(),
  dayStartHour: integer().notNull(),
  ruleSet: text().$type<RuleSetName>().notNull(),
  passMark: integer().notNull(),
  startingEase: integer().notNull(),
  target: real().notNull(),
  dailyLimit: integer().notNull(),
  restDays: integer().notNull(),
  /** Null until the student chooses a time. */
  reminderMinute: integer(),
  reminderDays: integer().notNull(),
  remindersOn: flag(),
  unansweredCount: integer().notNull(),
  firstUnansweredDay: integer(),
  lastRemindedDay: integer(),
  /** Today never goes back before this, wherever the student moves. */
  latestMarkDay: integer(),
  passMarkChecked: flag(),
});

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
    /** What the next plain message answers. */
    question: text(),
    questionExpiresAt: integer(),
  },
  (table) => [
    uniqueIndex("accounts_by_user").on(table.platform, table.userId),
    index("accounts_by_student").on(table.studentId),
    index("accounts_by_reminder").on(table.platform, table.nextReminderAt).where(sql`next_reminder_at is not null`),
  ],
);

export const topics = sqliteTable(
  "topics",
  {
    id: id(),
    studentId: owner(),
    slug: text().notNull(),
    name: text().notNull(),
    nameKey: text().notNull(),
    subject: text().notNull(),
    section: text().notNull(),
    /** The student's own recall question or link, and its answer. */
    prompt: text(),
    answer: text(),
    isKnown: flag(),
    isArchived: flag(),
    notBeforeDay: integer(),
    // The rest is a cache of replaying the topic's history, null while it has none.
    lastEntryId: integer().notNull().default(0),
    ease: integer(),
    repetitions: integer(),
    intervalDays: integer(),
    lastDay: integer(),
    dueDay: integer(),
    mastery: integer(),
    passRun: integer(),
    failRun: integer(),
    perfectRun: integer(),
    lastQuality: integer().$type<Quality>(),
    needsAttention: integer(),
    totalReviews: integer(),
    startRetention: real(),
    lastMarkFailed: integer(),
  },
  (table) => [index("topics_by_student").on(table.studentId)],
);

export const history = sqliteTable(
  "history",
  {
    id: id(),
    topicId: integer()
      .notNull()
      .references(() => topics.id, { onDelete: "cascade" }),
    day: integer().notNull(),
    source: text().$type<HistoryEntry["source"]>().notNull(),
    /** A mark as it was given, or a baseline as JSON. */
    value: text().notNull(),
    recordedAt: integer().notNull(),
  },
  (table) => [index("history_by_topic").on(table.topicId, table.day)],
);

export const pauses = sqliteTable(
  "pauses",
  { id: id(), studentId: owner(), firstDay: integer().notNull(), lastDay: integer().notNull() },
  (table) => [index("pauses_by_student").on(table.studentId)],
);

/** Batches of reviews that have been applied, so that each applies once. */
export const batches = sqliteTable("batches", { id: id(), studentId: owner(), key: text().notNull() }, (table) => [
  uniqueIndex("batches_by_key").on(table.studentId, table.key),
]);

/** Each student's undo stack. */
export const changes = sqliteTable(
  "changes",
  {
    id: id(),
    studentId: owner(),
    label: text().notNull(),
    reversal: text().notNull(),
    madeAt: integer().notNull(),
  },
  (table) => [index("changes_by_student").on(table.studentId)],
);

/** Platform events that have been acted on, because they can arrive twice. */
export const events = sqliteTable("events", { key: text().primaryKey(), seenAt: integer().notNull() });

/** What a button needs that does not fit in it. */
export const drafts = sqliteTable(
  "drafts",
  {
    id: id(),
    studentId: owner(),
    kind: text().notNull(),
    content: text().notNull(),
    bytes: blob({ mode: "buffer" }),
    expiresAt: integer().notNull(),
  },
  (table) => [index("drafts_by_student").on(table.studentId)],
);

export const outbox = sqliteTable(
  "outbox",
  {
    id: id(),
    /** Unique to the occasion, so that nothing is queued twice. */
    key: text().notNull().unique(),
    kind: text().$type<"reminder" | "snooze" | "test">().notNull(),
    platform: text().notNull(),
    studentId: integer().references(() => students.id, { onDelete: "cascade" }),
    day: integer().notNull(),
    meantForAt: integer().notNull(),
    state: text().$type<"waiting" | "sending" | "sent" | "dropped">().notNull().default("waiting"),
    nextAttemptAt: integer().notNull(),
    failedCount: integer().notNull().default(0),
    /** Attempts that may or may not have arrived. */
    unknownCount: integer().notNull().default(0),
  },
  (table) => [
    index("outbox_by_state").on(table.platform, table.state, table.nextAttemptAt),
    index("outbox_by_student").on(table.studentId),
  ],
);
