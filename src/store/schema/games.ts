import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { GameQuestion, GameSummary, Picks } from "../../planning/games.js";
import { id } from "./columns.js";
import { courseId } from "./courses.js";
import { groupId } from "./groups.js";
import { students } from "./students.js";

/** These say which course is played, where and how. */
const setting = () => ({
  courseId: courseId(),
  groupId: groupId(),
  /** This is the platform whose sender posts it. */
  platform: text().notNull(),
  channel: text(),
  kind: text().$type<"round" | "daily">().notNull(),
  seconds: integer().notNull(),
});

/** A game that is over is kept for a while, so that later ones can favour what it found hard. */
export const games = sqliteTable(
  "games",
  {
    id: id(),
    ...setting(),
    startedAt: integer().notNull(),
    questions: text({ mode: "json" }).$type<GameQuestion[]>().notNull(),
    /** This is what happens next, to the question at `position`. */
    stage: text().$type<"announce" | "ask" | "close" | "reveal" | "end">().notNull(),
    position: integer().notNull().default(0),
    /** It is null once the game is over. */
    dueAt: integer(),
    /** The host has cut short every wait up to this one. */
    skippedWait: integer().notNull().default(-1),
    messageId: text(),
    /** It goes into each player's key, so that two games' keys cannot be matched. */
    salt: text().notNull(),
    /** It is held only while the game is ending. */
    summary: text({ mode: "json" }).$type<GameSummary>(),
    testId: integer(),
  },
  (table) => [
    index("games_by_due").on(table.platform, table.dueAt).where(sql`due_at is not null`),
    index("games_by_course").on(table.courseId),
    index("games_by_group").on(table.groupId),
  ],
);

/** A row lasts only until its game ends. */
export const players = sqliteTable(
  "players",
  {
    gameId: integer()
      .notNull()
      .references(() => games.id, { onDelete: "cascade" }),
    /** This is a hash of their account, which stops a second answer. */
    key: text().notNull(),
    studentId: integer().references(() => students.id, { onDelete: "cascade" }),
    picks: text({ mode: "json" }).$type<Picks>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.gameId, table.key] }), index("players_by_student").on(table.studentId)],
);

/** A question of the day, or a weekly round. */
export const bookings = sqliteTable(
  "bookings",
  {
    id: id(),
    ...setting(),
    weekdays: integer().notNull(),
    minuteOfDay: integer().notNull(),
    /** With none, it takes whatever has been taught. */
    topicIds: text({ mode: "json" }).$type<number[]>().notNull(),
    questionCount: integer().notNull(),
    nextAt: integer().notNull(),
  },
  (table) => [
    uniqueIndex("bookings_by_course").on(table.courseId, table.groupId, table.kind),
    index("bookings_by_group").on(table.groupId),
    index("bookings_by_time").on(table.platform, table.nextAt),
  ],
);
