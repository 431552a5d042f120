import { hasEvent, insertEvent } from "../../store/events.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";

/** A platform delivered an event again, after it had been acted on. */
export class RepeatedEvent extends Error {}

const unstoredEvents = new WeakMap<StudentContext, string>();

/** Ties the context's next transaction to a platform event, so that the event changes things only once. */
export function actOnEvent(context: StudentContext, eventId: string): void {
  if (hasEvent(dbOf(context), eventId)) throw new RepeatedEvent();
  unstoredEvents.set(context, eventId);
}

/** Runs `work` after storing the context's event, if that is still to do. Call it inside a transaction. */
export function withEventStored<T>(context: StudentContext, work: () => T): T {
  const eventId = unstoredEvents.get(context);
  if (eventId === undefined) return work();
  if (!insertEvent(dbOf(context), eventId, context.now)) throw new RepeatedEvent();
  unstoredEvents.delete(context);
  try {
    return work();
  } catch (error) {
    unstoredEvents.set(context, eventId);
    throw error;
  }
}
