import { sql } from "drizzle-orm";
import { index, integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Question } from "../../parsing/questions.js";
import type { Section } from "../../planning/topic.js";
import type { Quality } from "../../scheduling/mark.js";
import type { HistoryEntry } from "../../scheduling/replay.js";
import { flag, id } from "./columns.js";
import { owner } from "./students.js";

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
    /** Its first question, which may be only a prompt or a link. A card has no other. */
    prompt: text(),
    answer: text(),
    /** As JSON, or null for none. */
    wrongChoices: text(),
    /** How many more are in its bank. */
    bankSize: integer().notNull().default(0),
    /** A card's lasting identity. Null for a topic that is no card. */
    cardKey: text(),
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
    lastMark: text(),
    missRun: integer(),
    firstDay: integer(),
  },
  (table) => [
    index("topics_by_student").on(table.studentId, table.cardKey),
    index("cards_by_due_day").on(table.studentId, table.dueDay).where(sql`card_key is not null`),
    index("cards_by_last_day").on(table.studentId, table.lastDay, table.totalReviews).where(sql`card_key is not null`),
  ],
);

/** A topic's questions after its first, which are read only when they are wanted. */
export const banks = sqliteTable("banks", {
  topicId: integer()
    .primaryKey()
    .references(() => topics.id, { onDelete: "cascade" }),
  questions: text({ mode: "json" }).$type<Question[]>().notNull().default([]),
  /** How each of its questions last went, the first one too, by the key of its prompt. */
  askings: text({ mode: "json" }).$type<Record<string, { at: number; wasWrong: boolean }>>().notNull().default({}),
});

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

/** Past papers and mocks. */
export const papers = sqliteTable(
  "papers",
  {
    id: id(),
    studentId: owner(),
    subject: text().notNull(),
    name: text().notNull(),
    day: integer().notNull(),
    /** As it was given. */
    mark: text().notNull(),
  },
  (table) => [index("papers_by_student").on(table.studentId)],
);

export const exams = sqliteTable(
  "exams",
  {
    id: id(),
    studentId: owner(),
    name: text().notNull(),
    day: integer().notNull(),
    /** With no subject and no section, it covers the subject of its own name, or else everything. */
    subjects: text({ mode: "json" }).$type<string[]>().notNull(),
    sections: text({ mode: "json" }).$type<Section[]>().notNull().default([]),
    /** The key of the course's exam that it came from, so that it can move with that. */
    syllabusKey: text(),
  },
  (table) => [index("exams_by_student").on(table.studentId)],
);
