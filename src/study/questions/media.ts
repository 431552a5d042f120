import { refusal } from "../../core/refusal.js";
import type { MediaKind } from "../../parsing/sides.js";
import { findMediaHashes, mediaTag } from "../../parsing/sides.js";
import { DAY_MS } from "../../scheduling/day.js";
import { changeRows } from "../../store/changes.js";
import type { StoredMedia } from "../../store/media.js";
import { findUnusedUploads, mediaRows, showsMedia, sumUploads, uploadRows } from "../../store/media.js";
import type { StudentContext } from "../core/context.js";
import { actingOn } from "../core/context.js";
import { dbOf, servicesOf } from "../core/database.js";
import type { Services } from "../core/services.js";
import { transact } from "../core/transact.js";

export type { StoredMedia };

/** A file that has been checked, and cleaned of whatever is not its picture or sound. */
export interface CleanMedia extends StoredMedia {
  kind: MediaKind;
}

/** Stores one request's pictures and sounds. Each gives the tag that stands for it in a question. */
export interface Uploader {
  find: (sourceHash: string) => string | undefined;
  add: (sourceHash: string, clean: CleanMedia) => string;
}

/** An upload that no question has taken by then goes with its preview. */
const FRESH_MS = 2 * DAY_MS;

export function findMedia({ db }: Pick<Services, "db">, hash: string): StoredMedia | undefined {
  return mediaRows.find(db, { hash });
}

export const readMediaOf = (context: StudentContext, hashes: readonly string[]): Buffer[] =>
  hashes.flatMap((hash) => findMedia(servicesOf(context), hash)?.bytes ?? []);

export function createUploader(asked: StudentContext, quotaBytes: number): Uploader {
  // This has a context of its own, so that it does not use up the request's event.
  const context = actingOn(asked, asked.owner);
  const db = dbOf(context);
  const taken = new Set<string>();
  let usedBytes: number | undefined;

  /** What has been deleted stops counting at once, and then its deletion can no longer be undone. */
  function makeRoom(size: number): void {
    const studentId = context.student.id;
    usedBytes ??= sumUploads(db, studentId);
    if (usedBytes + size <= quotaBytes) return;
    const unused = findUnusedUploads(db, studentId).filter(({ hash }) => !taken.has(hash));
    if (usedBytes + size - unused.reduce((sum, row) => sum + row.size, 0) > quotaBytes)
      throw refusal("media.overQuota", { megabytes: Math.round(quotaBytes / 2 ** 20) });
    if (unused.some(({ state }) => state !== "fresh")) transact(context, () => changeRows.remove(db, { studentId }));
    for (const { id } of unused) transact(context, () => uploadRows.remove(db, { id }));
    usedBytes = sumUploads(db, studentId);
  }

  return {
    find: (sourceHash) => {
      const row = uploadRows.find(db, { studentId: context.student.id, sourceHash });
      if (row) taken.add(row.hash);
      return row && mediaTag(row.kind, row.hash);
    },
    add: (sourceHash, { kind, ...file }) => {
      const { hash, bytes } = file;
      taken.add(hash);
      if (!uploadRows.find(db, { studentId: context.student.id, hash })) {
        makeRoom(bytes.length);
        transact(context, () => {
          const upload = { hash, sourceHash, kind, size: bytes.length, checkAt: context.now + FRESH_MS };
          mediaRows.insertIfNew(db, file);
          uploadRows.insertIfNew(db, { ...upload, studentId: context.student.id, state: "fresh" });
        });
        usedBytes = (usedBytes ?? 0) + bytes.length;
      }
      return mediaTag(kind, hash);
    },
  };
}

export const hasMedia = (context: StudentContext): boolean => showsMedia(dbOf(context), context.student.id);

export const isMediaGone = (context: StudentContext, side: string): boolean =>
  findMediaHashes(side).some((hash) => !findMedia(servicesOf(context), hash));
