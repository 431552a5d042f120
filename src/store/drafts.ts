import { and, desc, eq, notInArray } from "drizzle-orm";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { drafts } from "./schema/messages.js";

export const draftRows: Rows<typeof drafts> = createRows(drafts);

export type DraftRow = typeof drafts.$inferSelect;

export function findDraft(
  db: Db,
  key: Pick<DraftRow, "id" | "studentId" | "kind">,
  now: Instant,
): DraftRow | undefined {
  const draft = draftRows.find(db, key);
  return draft && draft.expiresAt > now ? draft : undefined;
}

export function latestDraftId(db: Db, studentId: number, kind: string): number | undefined {
  const ofKind = and(eq(drafts.studentId, studentId), eq(drafts.kind, kind));
  return db.select({ id: drafts.id }).from(drafts).where(ofKind).orderBy(desc(drafts.id)).get()?.id;
}

export function keepLatestDrafts(db: Db, studentId: number, kind: string, most: number): void {
  const ofKind = and(eq(drafts.studentId, studentId), eq(drafts.kind, kind));
  const latest = db.select({ id: drafts.id }).from(drafts).where(ofKind).orderBy(desc(drafts.id)).limit(most);
  db.delete(drafts)
    .where(and(ofKind, notInArray(drafts.id, latest)))
    .run();
}
