import { and, desc, eq, gt, notInArray } from "drizzle-orm";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { drafts } from "./schema/messages.js";

export type DraftRow = typeof drafts.$inferSelect;

export function insertDraft(db: Db, draft: typeof drafts.$inferInsert): number {
  return Number(db.insert(drafts).values(draft).run().lastInsertRowid);
}

export function findDraft(
  db: Db,
  key: Pick<DraftRow, "id" | "studentId" | "kind">,
  now: Instant,
): DraftRow | undefined {
  const isThatOne = and(eq(drafts.id, key.id), eq(drafts.studentId, key.studentId), eq(drafts.kind, key.kind));
  return db
    .select()
    .from(drafts)
    .where(and(isThatOne, gt(drafts.expiresAt, now)))
    .get();
}

export function latestDraftId(db: Db, studentId: number, kind: string): number | undefined {
  const ofKind = and(eq(drafts.studentId, studentId), eq(drafts.kind, kind));
  return db.select({ id: drafts.id }).from(drafts).where(ofKind).orderBy(desc(drafts.id)).get()?.id;
}

export function updateDraft(db: Db, id: number, content: string): void {
  db.update(drafts).set({ content }).where(eq(drafts.id, id)).run();
}

export function deleteDraft(db: Db, id: number): void {
  db.delete(drafts).where(eq(drafts.id, id)).run();
}

export function keepLatestDrafts(db: Db, studentId: number, kind: string, most: number): void {
  const ofKind = and(eq(drafts.studentId, studentId), eq(drafts.kind, kind));
  const latest = db.select({ id: drafts.id }).from(drafts).where(ofKind).orderBy(desc(drafts.id)).limit(most);
  db.delete(drafts)
    .where(and(ofKind, notInArray(drafts.id, latest)))
    .run();
}
