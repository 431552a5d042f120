import { sql } from "drizzle-orm";
import { customType, index, integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { TopicKind } from "../../parsing/cards.js";
import type { Section } from "../../planning/topic.js";
import type { Mark, Quality } from "../../scheduling/mark.js";
import { decodeMark, encodeMark } from "../../scheduling/mark.js";
import type { HistoryEntry } from "../../scheduling/replay.js";
import { flag, id } from "./columns.js";
import { owner } from "./students.js";

const mark = customType<{ data: Mark; driverData: string }>({
  dataType: () => "text",
  toDriver: encodeMark,
  fromDriver: decodeMark,
});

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
    /** A reminder or a link of the student's own, which is never asked. */
    note: text(),
    kind: text().$type<TopicKind>().notNull().default("topic"),
    /** A card is known by what it was made from, such as a note of Anki's, and by its number among that one's cards. */
    sourceKey: text(),
    ordinal: integer(),
    /** A cache of how many rows it has in `questions`. A card has one. */
    questionCount: integer().notNull().default(0),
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
    needsAttention: integer({ mode: "boolean" }),
    totalReviews: integer(),
    startRetention: real(),
    lastMarkFailed: integer({ mode: "boolean" }),
    lastMark: mark(),
    missRun: integer(),
    firstDay: integer(),
  },
  (table) => [
    index("topics_by_student").on(table.studentId, table.kind),
    index("cards_by_due_day").on(table.studentId, table.dueDay).where(sql`kind = 'card'`),
    index("cards_by_last_day").on(table.studentId, table.lastDay, table.totalReviews).where(sql`kind = 'card'`),
  ],
);

export const questions = sqliteTable(
  "questions",
  {
    id: id(),
    topicId: integer()
      .notNull()
      .references(() => topics.id, { onDelete: "cascade" }),
    /** It orders a topic's questions, and may have gaps. */
    position: integer().notNull(),
    prompt: text().notNull(),
    answer: text().notNull(),
    /** A JSON list. */
    wrongChoices: text().notNull(),
    answerIndex: integer(),
    explanation: text(),
    // The rest says how it last went, and is null until it has been asked.
    askedAt: integer(),
    wasWrong: integer(),
    missedDay: integer(),
  },
  (table) => [
    index("questions_by_topic").on(table.topicId, table.position),
    index("missed_questions").on(table.topicId, table.missedDay).where(sql`missed_day is not null`),
  ],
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
    /** The last steps of its journal, as JSON. Any earlier ones are in `pieces`. */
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
    /** Null unless the exam is a period, which `day` begins. */
    lastDay: integer(),
    /** The student has been asked how it went. */
    wasAskedAbout: flag(),
    /** With no subject and no section, it covers the subject of its own name, or else everything. */
    subjects: text({ mode: "json" }).$type<string[]>().notNull(),
    sections: text({ mode: "json" }).$type<Section[]>().notNull().default([]),
    /** The key of the course's exam that it came from, so that it can move with that. */
    syllabusKey: text(),
  },
  (table) => [index("exams_by_student").on(table.studentId)],
);

/** A name that the student typed, and then said which topic it meant. It lasts as long as the mark that it was typed for. */
export const nicknames = sqliteTable(
  "nicknames",
  {
    entryId: integer()
      .primaryKey()
      .references(() => history.id, { onDelete: "cascade" }),
    studentId: owner(),
    nameKey: text().notNull(),
  },
  (table) => [index("nicknames_by_name").on(table.studentId, table.nameKey)],
);
