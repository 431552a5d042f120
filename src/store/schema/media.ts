import { sql } from "drizzle-orm";
import { blob, index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { MediaKind } from "../../parsing/sides.js";
import { id } from "./columns.js";
import { courseVersions } from "./courses.js";
import { owner } from "./students.js";
import { questions } from "./topics.js";

/** Each picture and sound is stored once. Triggers delete it with the last row of the two tables below that names it. */
export const media = sqliteTable("media", {
  hash: text().primaryKey(),
  extension: text().notNull(),
  bytes: blob({ mode: "buffer" }).notNull(),
});

/** What a question or a version of a course shows. */
export const mediaUses = sqliteTable(
  "media_uses",
  {
    hash: text().notNull(),
    questionId: integer().references(() => questions.id, { onDelete: "cascade" }),
    versionId: integer().references(() => courseVersions.id, { onDelete: "cascade" }),
  },
  (table) => [
    index("media_uses_by_hash").on(table.hash),
    index("media_uses_by_question").on(table.questionId),
    index("media_uses_by_version").on(table.versionId).where(sql`version_id is not null`),
  ],
);

/** What a student has sent, which counts towards their quota. It outlasts its questions, so that an undo can bring them back. */
export const uploads = sqliteTable(
  "uploads",
  {
    id: id(),
    studentId: owner(),
    hash: text().notNull(),
    /** The hash of the file as it was sent, so that a preview's work is not done again. */
    sourceHash: text().notNull(),
    kind: text().$type<MediaKind>().notNull(),
    size: integer().notNull(),
    /** A `fresh` one has never been in a question, and an `idle` one was in none when it was last checked. */
    state: text().$type<"fresh" | "used" | "idle">().notNull(),
    checkAt: integer().notNull(),
  },
  (table) => [
    uniqueIndex("uploads_by_hash").on(table.hash, table.studentId),
    index("uploads_by_source").on(table.studentId, table.sourceHash),
    index("uploads_by_check").on(table.checkAt),
  ],
);
