import type { Db } from "../../store/connection.js";
import { hasEvent, insertEvent } from "../../store/events.js";
import { CACHE } from "./cached-read.js";
import type { StudentContext } from "./context.js";
import { dbOf } from "./database.js";

/** A platform delivered an event again, after it had been acted on. */
export class RepeatedEvent extends Error {}

const findEvent = (context: StudentContext) =>
  context[CACHE].get(actOnEvent) as { id: string; isStored?: boolean } | undefined;

/** Ties the context's next transaction to a platform event, so that the event changes things only once. */
export function actOnEvent(context: StudentContext, eventId: string): void {
  if (hasEvent(dbOf(context), eventId)) throw new RepeatedEvent();
  context[CACHE].set(actOnEvent, { id: eventId });
}

/** Stores the context's event, if that is still to do. Call it in the transaction that makes the event's change certain. */
export function storeEvent(context: StudentContext): void {
  const event = findEvent(context);
  if (!event || event.isStored) return;
  if (!insertEvent(dbOf(context), event.id, context.now)) throw new RepeatedEvent();
  event.isStored = true;
}

/** This asks the database, as the transaction that stored the event may have failed. */
export function hasStoredEvent(context: StudentContext): boolean {
  const event = findEvent(context);
  return event?.isStored === true && hasEvent(dbOf(context), event.id);
}

const erasureKey = (eventId: string): string => `${eventId} erased`;

/** Notes that the context's event erases its student. Call it in the transaction that does so. */
export function noteErasure(context: StudentContext): void {
  const event = findEvent(context);
  if (event) insertEvent(dbOf(context), erasureKey(event.id), context.now);
}

export const wasErasure = (db: Db, eventId: string): boolean => hasEvent(db, erasureKey(eventId));
