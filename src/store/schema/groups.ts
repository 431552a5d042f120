import type { AnySQLiteColumn } from "drizzle-orm/sqlite-core";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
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
    /** After a reset, points count from this day. */
    firstCountedDay: integer().notNull().default(0),
    /** The group on the other platform with which this one makes a class. */
    partnerId: integer().references((): AnySQLiteColumn => groups.id, { onDelete: "set null" }),
    /** Where the weekly board goes. Null while it is off. */
    postPlatform: text(),
    postChannel: text(),
    nextPostAt: integer(),
    /** The latest weekly post was refused by the platform. */
    isPostBlocked: flag(),
    /** When the bot was removed from the chat. Null while it is there. */
    absentSince: integer(),
  },
  (table) => [
    uniqueIndex("groups_by_chat").on(table.platform, table.chatId),
    index("groups_by_partner").on(table.partnerId),
    index("groups_by_post").on(table.postPlatform, table.nextPostAt),
  ],
);

export const members = sqliteTable(
  "members",
  {
    groupId: integer()
      .notNull()
      .references(() => groups.id, { onDelete: "cascade" }),
    studentId: owner(),
    accountId: integer()
      .notNull()
      .references(() => accounts.id, { onDelete: "cascade" }),
    /** Empty for a name with nothing visible in it. */
    name: text().notNull(),
    shares: flag(),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.studentId] }),
    index("members_by_student").on(table.studentId),
    index("members_by_account").on(table.accountId),
  ],
);
