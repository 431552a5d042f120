import { and, eq, inArray, lt, ne, not, sql } from "drizzle-orm";
import { findMediaHashes } from "../parsing/sides.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { media, mediaUses, uploads } from "./schema/media.js";

export const mediaRows: Rows<typeof media> = createRows(media);
export const uploadRows: Rows<typeof uploads> = createRows(uploads);
const useRows = createRows(mediaUses);

export type StoredMedia = typeof media.$inferSelect;

/** Deleting large rows is slow, and others wait meanwhile. */
const DELETED_AT_ONCE = 20;
const CHECKED_AT_ONCE = 200;

const markUsed = prepared((db) =>
  db
    .update(uploads)
    .set({ state: "used" })
    .where(and(eq(uploads.hash, slot("hash")), ne(uploads.state, "used")))
    .prepare(),
);

/** `text` is all that its user now holds. The new rows go in first, so that no trigger deletes what is still shown. */
export function saveMediaUses(
  db: Db,
  user: { questionId: number } | { versionId: number },
  text: string,
  isNew: boolean,
): void {
  const hashes = findMediaHashes(text);
  const former = isNew ? [] : useRows.all(db, user).map(({ hash }) => hash);
  for (const hash of hashes.filter((own) => !former.includes(own))) {
    useRows.save(db, { ...user, hash });
    markUsed(db).run({ hash });
  }
  for (const hash of former.filter((own) => !hashes.includes(own))) useRows.remove(db, { ...user, hash });
}

export function sumUploads(db: Db, studentId: number): number {
  const size = sql<number>`total(${uploads.size})`;
  return db.select({ size }).from(uploads).where(eq(uploads.studentId, studentId)).get()?.size ?? 0;
}

/** It is in a question of the uploader's, or in a course that they teach. */
const IS_IN_USE = sql`exists (select 1 from media_uses uses
  left join questions on questions.id = uses.question_id left join topics on topics.id = questions.topic_id
  left join courses on courses.version_id = uses.version_id
  where uses.hash = uploads.hash and (topics.student_id = uploads.student_id
    or exists (select 1 from teachers where course_id = courses.id and teachers.student_id = uploads.student_id)))`;

export function findUnusedUploads(db: Db, studentId: number): (typeof uploads.$inferSelect)[] {
  return db
    .select()
    .from(uploads)
    .where(and(eq(uploads.studentId, studentId), not(IS_IN_USE)))
    .all();
}

export function moveUploads(db: Db, fromId: number, toId: number): void {
  db.run(sql`update or ignore uploads set student_id = ${toId} where student_id = ${fromId}`);
}

/** An upload goes once it has been found unused twice, `undoMs` apart. Returns how many rows were dealt with. */
export function pruneUploads(db: Db, now: Instant, undoMs: number): number {
  const due = db
    .select({ id: uploads.id, state: uploads.state, isInUse: IS_IN_USE.mapWith(Boolean) })
    .from(uploads)
    .where(lt(uploads.checkAt, now))
    .limit(CHECKED_AT_ONCE)
    .all();
  const spent = due.filter(({ state, isInUse }) => !isInUse && state !== "used");
  const gone = spent.slice(0, DELETED_AT_ONCE).map(({ id }) => id);
  if (gone.length > 0) db.delete(uploads).where(inArray(uploads.id, gone)).run();
  for (const { id, isInUse } of due.filter((row) => !spent.includes(row)))
    uploadRows.update(db, { id }, { state: isInUse ? "used" : "idle", checkAt: now + undoMs });
  return due.length;
}

export function showsMedia(db: Db, studentId: number): boolean {
  const found = sql`select 1 from topics join questions on topic_id = topics.id join media_uses on question_id = questions.id
    where student_id = ${studentId} limit 1`;
  return db.get(found) !== undefined;
}
