import { and, eq, gt } from "drizzle-orm";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { codes } from "./schema/messages.js";

export type CodeRow = typeof codes.$inferSelect;

/** What a code offers for linking. */
export type Offered = { groupId: number; channel: string | null } | { accountId: number; ownerName: string };

/** Cancels any earlier code for the same thing. */
export function replaceCode(db: Db, hash: string, offered: Offered, expiresAt: Instant): void {
  db.delete(codes)
    .where("groupId" in offered ? eq(codes.groupId, offered.groupId) : eq(codes.accountId, offered.accountId))
    .run();
  db.insert(codes)
    .values({ hash, ...offered, expiresAt })
    .run();
}

/** Finds and removes it in one step. */
export function takeCode(db: Db, hash: string, now: Instant): CodeRow | undefined {
  return db
    .delete(codes)
    .where(and(eq(codes.hash, hash), gt(codes.expiresAt, now)))
    .returning()
    .get();
}
