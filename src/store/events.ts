import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { createRows } from "./rows.js";
import { events } from "./schema/messages.js";

const eventRows = createRows(events);

export function hasEvent(db: Db, key: string): boolean {
  return eventRows.find(db, { key }) !== undefined;
}

/** False when the event was stored before. */
export function insertEvent(db: Db, key: string, seenAt: Instant): boolean {
  return eventRows.insertIfNew(db, { key, seenAt }) !== undefined;
}
