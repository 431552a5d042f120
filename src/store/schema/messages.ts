import { sql } from "drizzle-orm";
import { blob, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { id } from "./columns.js";
import { groups } from "./groups.js";
import { accounts, owner, students } from "./students.js";

/** Platform events that have been acted on, because they can arrive twice. */
export const events = sqliteTable("events", { key: text().primaryKey(), seenAt: integer().notNull() });

/** Platform events that are still being handled, and that the platform will not deliver again. */
export const inbox = sqliteTable("inbox", {
  id: id(),
  key: text().notNull().unique(),
  platform: text().notNull(),
  content: text().notNull(),
  keptAt: integer().notNull(),
});

/** What each typed message logged, for as long as editing it can correct that. */
export const loggedMessages = sqliteTable(
  "logged_messages",
  {
    studentId: owner(),
    key: text().notNull(),
    fingerprint: text().notNull(),
    /** As JSON: what each version of it logged. */
    madeIds: text().notNull(),
    writtenAt: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.studentId, table.key] })],
);

/** What a button needs that does not fit in it. */
export const drafts = sqliteTable(
  "drafts",
  {
    id: id(),
    studentId: owner(),
    kind: text().notNull(),
    content: text().notNull(),
    expiresAt: integer().notNull(),
  },
  (table) => [index("drafts_by_student").on(table.studentId)],
);

/** Whatever is too large to write or delete in one short transaction. A piece outlives its owner until it is purged. */
export const pieces = sqliteTable(
  "pieces",
  { id: id(), changeId: integer(), draftId: integer(), bytes: blob({ mode: "buffer" }).notNull() },
  (table) => [index("pieces_by_change").on(table.changeId, table.draftId), index("pieces_by_draft").on(table.draftId)],
);

export const outbox = sqliteTable(
  "outbox",
  {
    id: id(),
    /** Unique to the occasion, so that nothing is queued twice. */
    key: text().notNull().unique(),
    kind: text()
      .$type<
        | "reminder"
        | "snooze"
        | "test"
        | "nudge"
        | "board"
        | "today"
        | "linked"
        | "class test"
        | "course news"
        | "markbook"
        | "role"
      >()
      .notNull(),
    platform: text().notNull(),
    studentId: integer().references(() => students.id, { onDelete: "cascade" }),
    groupId: integer().references(() => groups.id, { onDelete: "cascade" }),
    /** This is where in that group it goes, or the role that it announces. */
    channel: text(),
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
    index("outbox_by_group").on(table.groupId).where(sql`group_id is not null`),
  ],
);

/** One-time codes, each of which offers a group or an account for linking. */
export const codes = sqliteTable("codes", {
  hash: text().primaryKey(),
  groupId: integer().references(() => groups.id, { onDelete: "cascade" }),
  accountId: integer().references(() => accounts.id, { onDelete: "cascade" }),
  /** Where a group is told of the link. */
  channel: text(),
  /** What the account's owner goes by, for whoever is asked to join it. */
  ownerName: text(),
  expiresAt: integer().notNull(),
});
