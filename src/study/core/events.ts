import { hasEvent, insertEvent } from "../../store/events.js";
import type { StudentContext } from "./context.js";
import { dbOf } from "./database.js";

/** A platform delivered an event again, after it had been acted on. */
export class RepeatedEvent extends Error {}

const unstoredEvents = new WeakMap<StudentContext, string>();

/** Ties the context's next transaction to a platform event, so that the event changes things only once. */
export function actOnEvent(context: StudentContext, eventId: string): void {
  if (hasEvent(dbOf(context), eventId)) throw new RepeatedEvent();
  unstoredEvents.set(context, eventId);
}

/** Stores the context's event, if that is still to do. Call it in the transaction that makes the event's change certain. */
export function storeEvent(context: StudentContext): void {
  const eventId = unstoredEvents.get(context);
  if (eventId !== undefined && !insertEvent(dbOf(context), eventId, context.now)) throw new RepeatedEvent();
  unstoredEvents.delete(context);
}
