import { DAY_MS } from "../scheduling/day.js";
import { deleteDraft, findDraft, insertDraft, keepLatestDrafts, updateDraft } from "../store/drafts.js";
import { type Visit, write } from "./visit.js";

const LIFETIME_MS = DAY_MS;

export interface Draft<T> {
  id: number;
  content: T;
  bytes: Buffer | null;
}

/** Holds one kind of unfinished business between a message and the press that answers it. */
export interface Drafts<T> {
  keep: (visit: Visit, content: T, bytes?: Uint8Array) => number;
  find: (visit: Visit, id: number) => Draft<T> | undefined;
  revise: (visit: Visit, id: number, content: T) => void;
  /** Finds and removes it, so that a second press finds nothing. */
  take: (visit: Visit, id: number) => Draft<T> | undefined;
}

/** A student keeps only their `most` latest, so that nobody can fill the disk with them. */
export function draftsOf<T>(kind: string, most = 20): Drafts<T> {
  const find: Drafts<T>["find"] = ({ db, student, now }, id) => {
    const row = findDraft(db, { id, studentId: student.id, kind }, now);
    return row && { id, content: JSON.parse(row.content), bytes: row.bytes };
  };
  return {
    find,
    keep: (visit, content, bytes) =>
      write(visit, () => {
        keepLatestDrafts(visit.db, visit.student.id, kind, most - 1);
        return insertDraft(visit.db, {
          studentId: visit.student.id,
          kind,
          content: JSON.stringify(content),
          bytes: bytes && Buffer.from(bytes),
          expiresAt: visit.now + LIFETIME_MS,
        });
      }),
    revise: (visit, id, content) => write(visit, () => updateDraft(visit.db, id, JSON.stringify(content))),
    take: (visit, id) =>
      write(visit, () => {
        const draft = find(visit, id);
        if (draft) deleteDraft(visit.db, id);
        return draft;
      }),
  };
}
