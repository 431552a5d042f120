import { desc, eq } from "drizzle-orm";
import type { Db } from "./connection.js";
import { pieces } from "./schema/messages.js";

export type PieceOwner = { changeId: number } | { draftId: number };

const isOf = (owner: PieceOwner) =>
  "changeId" in owner ? eq(pieces.changeId, owner.changeId) : eq(pieces.draftId, owner.draftId);

export function insertPiece(db: Db, owner: PieceOwner, bytes: Uint8Array): void {
  db.insert(pieces)
    .values({ ...owner, bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) })
    .run();
}

/** Gives the last piece first, and holds one at a time. */
export function* findPieces(db: Db, owner: PieceOwner): Generator<{ id: number; bytes: Buffer }> {
  for (const { id } of db.select({ id: pieces.id }).from(pieces).where(isOf(owner)).orderBy(desc(pieces.id)).all())
    yield* db.select().from(pieces).where(eq(pieces.id, id)).all();
}

export function deletePiece(db: Db, id: number): void {
  db.delete(pieces).where(eq(pieces.id, id)).run();
}
