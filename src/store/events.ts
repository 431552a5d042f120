import { eq } from "drizzle-orm";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { prepared, slot, slots } from "./prepared.js";
import { events } from "./schema/messages.js";

const byKey = prepared((db) =>
  db
    .select()
    .from(events)
    .where(eq(events.key, slot("key")))
    .prepare(),
);

export function hasEvent(db: Db, key: string): boolean {
  return byKey(db).get({ key }) !== undefined;
}

const insertion = prepared((db) =>
  db
    .insert(events)
    .values(slots(["key", "seenAt"]))
    .onConflictDoNothing()
    .prepare(),
);

/** False when the event was stored before. */
export function insertEvent(db: Db, key: string, seenAt: Instant): boolean {
  return insertion(db).run({ key, seenAt }).changes === 1;
}
