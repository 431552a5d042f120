import { and, desc, eq, notInArray } from "drizzle-orm";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { limitSlot, prepared, slot } from "./prepared.js";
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

export function findDrafts(db: Db, studentId: number, kind: string, now: Instant): DraftRow[] {
  return draftRows.all(db, { studentId, kind }).filter(({ expiresAt }) => expiresAt > now);
}

export function latestDraftId(db: Db, studentId: number, kind: string): number | undefined {
  const ofKind = and(eq(drafts.studentId, studentId), eq(drafts.kind, kind));
  return db.select({ id: drafts.id }).from(drafts).where(ofKind).orderBy(desc(drafts.id)).get()?.id;
}

const pruning = prepared((db) => {
  const ofKind = and(eq(drafts.studentId, slot("studentId")), eq(drafts.kind, slot("kind")));
  const latest = db
    .select({ id: drafts.id })
    .from(drafts)
    .where(ofKind)
    .orderBy(desc(drafts.id))
    .limit(limitSlot("most"));
  return db
    .delete(drafts)
    .where(and(ofKind, notInArray(drafts.id, latest)))
    .prepare();
});

export function keepLatestDrafts(db: Db, studentId: number, kind: string, most: number): void {
  pruning(db).run({ studentId, kind, most });
}
