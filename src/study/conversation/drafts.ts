import { DAY_MS } from "../../scheduling/day.js";
import { draftRows, findDraft, findDrafts, keepLatestDrafts, latestDraftId } from "../../store/drafts.js";
import { findPieces, insertPiece } from "../../store/pieces.js";
import { canReleaseLock, withLockReleased } from "../../store/transactions.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { transact } from "../core/transact.js";

const PIECE_BYTES = 512 * 1024;

export interface Draft<T> {
  id: number;
  content: T;
}

/** Holds one kind of unfinished business between a message and the press that answers it. */
export interface Drafts<T> {
  keep: (context: StudentContext, content: T, bytes?: Uint8Array) => number;
  find: (context: StudentContext, id: number) => Draft<T> | undefined;
  /** Empty for a draft that was kept with none. */
  readBytes: (context: StudentContext, draft: Draft<T>) => Buffer;
  all: (context: StudentContext) => T[];
  appendBytes: (context: StudentContext, draft: Draft<T>, bytes: Uint8Array) => void;
  latestId: (context: StudentContext) => number | undefined;
  revise: (context: StudentContext, id: number, content: T) => void;
  /** Finds and removes it, so that a second press finds nothing. */
  take: (context: StudentContext, id: number) => Draft<T> | undefined;
}

/** A student keeps only their `most` latest, so that nobody can fill the disk with them. */
export function draftsOf<T>(kind: string, most = 20, lifetimeMs: number = DAY_MS): Drafts<T> {
  const find: Drafts<T>["find"] = (context, id) => {
    const row = findDraft(dbOf(context), { id, studentId: context.student.id, kind }, context.now);
    return row && { id, content: JSON.parse(row.content) };
  };
  return {
    find,
    all: (context) =>
      findDrafts(dbOf(context), context.student.id, kind, context.now).map(({ content }) => JSON.parse(content)),
    latestId: (context) => latestDraftId(dbOf(context), context.student.id, kind),
    readBytes: (context, { id }) =>
      Buffer.concat([...findPieces(dbOf(context), { draftId: id })].map(({ bytes }) => bytes).reverse()),
    appendBytes: (context, { id }, bytes) =>
      transact(context, () => void insertPiece(dbOf(context), { draftId: id }, bytes)),
    keep: (context, content, bytes) =>
      transact(context, () => {
        const [db, studentId] = [dbOf(context), context.student.id];
        keepLatestDrafts(db, studentId, kind, most - 1);
        const draftId = draftRows.save(db, {
          studentId,
          kind,
          content: JSON.stringify(content),
          expiresAt: context.now + lifetimeMs,
        });
        for (let start = 0; bytes && start < bytes.length; start += PIECE_BYTES) {
          // Nobody has the draft's id until it is whole.
          if (start > 0 && canReleaseLock(db)) withLockReleased(db, () => undefined);
          insertPiece(db, { draftId }, bytes.subarray(start, start + PIECE_BYTES));
        }
        return draftId;
      }),
    revise: (context, id, content) =>
      transact(context, () => draftRows.update(dbOf(context), { id }, { content: JSON.stringify(content) })),
    take: (context, id) =>
      transact(context, () => {
        const draft = find(context, id);
        if (draft) draftRows.remove(dbOf(context), { id });
        return draft;
      }),
  };
}
