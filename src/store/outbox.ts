import { and, count, eq, lt, lte } from "drizzle-orm";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { prepared, slot, slots } from "./prepared.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { outbox } from "./schema/messages.js";

export const outboxRows: Rows<typeof outbox> = createRows(outbox);

export type OutboxRow = typeof outbox.$inferSelect;
export type NewOutboxRow = Pick<OutboxRow, "key" | "kind" | "platform" | "day" | "meantForAt"> &
  Partial<Pick<OutboxRow, "studentId" | "groupId" | "channel">>;

const insertion = prepared((db) =>
  db
    .insert(outbox)
    .values({
      ...slots(["key", "kind", "platform", "studentId", "groupId", "channel", "day", "meantForAt"]),
      nextAttemptAt: slot("meantForAt"),
    })
    .onConflictDoUpdate({
      target: outbox.key,
      set: { ...slots(["platform", "meantForAt"]), state: "waiting", nextAttemptAt: slot("meantForAt") },
      setWhere: and(eq(outbox.state, "dropped"), eq(outbox.unknownCount, 0), lt(outbox.meantForAt, slot("meantForAt"))),
    })
    .prepare(),
);

/** A key is queued once, unless it was dropped unsent and is now meant for later. */
export function enqueue(db: Db, row: NewOutboxRow): void {
  insertion(db).run({ studentId: null, groupId: null, channel: null, ...row });
}

const inState = (state: OutboxRow["state"]) => and(eq(outbox.platform, slot("platform")), eq(outbox.state, state));

// No limit: only the first row is read, and SQLite plans a query with a bound limit anew on every run.
const next = prepared((db) =>
  db
    .select()
    .from(outbox)
    .where(and(inState("waiting"), lte(outbox.nextAttemptAt, slot("now"))))
    .orderBy(outbox.nextAttemptAt)
    .prepare(),
);

export function nextOutboxRow(db: Db, platform: string, now: Instant): OutboxRow | undefined {
  return next(db).get({ platform, now });
}

export function saveOutboxRow(db: Db, row: OutboxRow): void {
  const { id, platform, state, nextAttemptAt, failedCount, unknownCount } = row;
  outboxRows.update(db, { id }, { platform, state, nextAttemptAt, failedCount, unknownCount });
}

export function countWaiting(db: Db, platform: string): number {
  return db.select({ rows: count() }).from(outbox).where(inState("waiting")).prepare().get({ platform })?.rows ?? 0;
}
