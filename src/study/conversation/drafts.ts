import { DAY_MS } from "../../scheduling/day.js";
import {
  deleteDraft,
  findDraft,
  insertDraft,
  keepLatestDrafts,
  latestDraftId,
  updateDraft,
} from "../../store/drafts.js";
import { transact } from "../changes/transact.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";

const LIFETIME_MS = DAY_MS;

export interface Draft<T> {
  id: number;
  content: T;
  bytes: Buffer | null;
}

/** Holds one kind of unfinished business between a message and the press that answers it. */
export interface Drafts<T> {
  keep: (context: StudentContext, content: T, bytes?: Uint8Array) => number;
  find: (context: StudentContext, id: number) => Draft<T> | undefined;
  latestId: (context: StudentContext) => number | undefined;
  revise: (context: StudentContext, id: number, content: T) => void;
  /** Finds and removes it, so that a second press finds nothing. */
  take: (context: StudentContext, id: number) => Draft<T> | undefined;
}

/** A student keeps only their `most` latest, so that nobody can fill the disk with them. */
export function draftsOf<T>(kind: string, most = 20): Drafts<T> {
  const find: Drafts<T>["find"] = (context, id) => {
    const row = findDraft(dbOf(context), { id, studentId: context.student.id, kind }, context.now);
    return row && { id, content: JSON.parse(row.content), bytes: row.bytes };
  };
  return {
    find,
    latestId: (context) => latestDraftId(dbOf(context), context.student.id, kind),
    keep: (context, content, bytes) =>
      transact(context, () => {
        keepLatestDrafts(dbOf(context), context.student.id, kind, most - 1);
        return insertDraft(dbOf(context), {
          studentId: context.student.id,
          kind,
          content: JSON.stringify(content),
          bytes: bytes && Buffer.from(bytes),
          expiresAt: context.now + LIFETIME_MS,
        });
      }),
    revise: (context, id, content) => transact(context, () => updateDraft(dbOf(context), id, JSON.stringify(content))),
    take: (context, id) =>
      transact(context, () => {
        const draft = find(context, id);
        if (draft) deleteDraft(dbOf(context), id);
        return draft;
      }),
  };
}
