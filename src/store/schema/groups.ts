import { sql } from "drizzle-orm";
import type { AnySQLiteColumn } from "drizzle-orm/sqlite-core";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Day } from "../../scheduling/day.js";
import { flag, id } from "./columns.js";
import { accounts, owner } from "./students.js";

/** A Discord server or a Telegram group. */
export const groups = sqliteTable(
  "groups",
  {
    id: id(),
    platform: text().notNull(),
    chatId: text().notNull(),
    /** Empty where the platform gave none. */
    title: text().notNull(),
    zone: text().notNull(),
    /** Of what everyone sees. Null is English. */
    language: text(),
    /** After a reset, points count from this day. */
    firstCountedDay: integer().notNull().default(0),
    /** The group on the other platform with which this one makes a class. */
    partnerId: integer().references((): AnySQLiteColumn => groups.id, { onDelete: "set null" }),
    /** Where posts go. Null while they are off. */
    postPlatform: text(),
    postChannel: text(),
    nextPostAt: integer(),
    /** When to see whether today's post, in the same channel, needs making or editing. Null while it is off. */
    nextDailyAt: integer(),
    dailyPost: text({ mode: "json" }).$type<{ day: Day; messageId: string; fingerprint: string }>(),
    /** Finished days a week, by all members together. */
    weeklyGoal: integer(),
    /** When to bring streak roles up to date. Null while there are none to give or take back. */
    nextRolesAt: integer(),
    /** The Monday of the week for which the members' leagues were drawn. */
    leagueWeek: integer().notNull().default(0),
    /** The latest post was refused by the platform. */
    isPostBlocked: flag(),
    /** When the bot was removed from the chat. Null while it is there. */
    absentSince: integer(),
  },
  (table) => [
    uniqueIndex("groups_by_chat").on(table.platform, table.chatId),
    index("groups_by_partner").on(table.partnerId),
    index("groups_by_post").on(table.postPlatform, table.nextPostAt),
    index("groups_by_daily").on(table.postPlatform, table.nextDailyAt).where(sql`next_daily_at is not null`),
    index("groups_by_roles").on(table.platform, table.nextRolesAt).where(sql`next_roles_at is not null`),
  ],
);

export const groupId = () =>
  integer()
    .notNull()
    .references(() => groups.id, { onDelete: "cascade" });

export const members = sqliteTable(
  "members",
  {
    groupId: groupId(),
    studentId: owner(),
    accountId: integer()
      .notNull()
      .references(() => accounts.id, { onDelete: "cascade" }),
    /** Empty for a name with nothing visible in it. */
    name: text().notNull(),
    shares: flag(),
    getsNudges: flag(),
    /** The top league is 1, and 0 is none. */
    league: integer().notNull().default(0),
    lastLeague: integer().notNull().default(0),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.studentId] }),
    index("members_by_student").on(table.studentId),
    index("members_by_account").on(table.accountId),
  ],
);

/** A bar is on accounts, so that erasing one's data does not lift it. That erases the name. */
export const bars = sqliteTable(
  "bars",
  {
    id: id(),
    groupId: groupId(),
    accountHashes: text({ mode: "json" }).$type<string[]>().notNull(),
    name: text().notNull(),
  },
  (table) => [index("bars_by_group").on(table.groupId)],
);

export const streakRoles = sqliteTable(
  "streak_roles",
  {
    groupId: groupId(),
    days: integer().notNull(),
    roleId: text().notNull(),
    name: text().notNull(),
    /** Ebbing made the role, or an admin has said that it opens nothing private. No other is given. */
    isApproved: flag(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.days] })],
);

/** Discord lists a role's holders only to a privileged bot. A row outlives its student until the role is taken back. */
export const givenRoles = sqliteTable(
  "given_roles",
  { groupId: groupId(), roleId: text().notNull(), userId: text().notNull() },
  (table) => [primaryKey({ columns: [table.groupId, table.roleId, table.userId] })],
);
