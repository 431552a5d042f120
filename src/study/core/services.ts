import type { Clock } from "../../scheduling/study-day.js";
import type { Db } from "../../store/connection.js";
import { isLockedOut, whenUnlocked } from "../../store/write-lock.js";
import type { StudentContext } from "./context.js";
import type { HasServices } from "./database.js";
import { dbOf } from "./database.js";
import type { Step } from "./journal.js";

export { isLockedOut };

/** What every use of the service needs. One is made at start-up. */
export interface Services {
  db: Db;
  clock: Clock;
  defaultZone: string;
  /** Runs before an undo step is saved, so that an undo takes back what it writes. */
  reward: (context: StudentContext, reviewedIds: number[]) => Step | undefined;
  /** Each looks at the student as a transaction begins, and returns what brings its own records up to date at the end. */
  followUps: readonly ((context: StudentContext) => () => void)[];
}

/** Runs `work` once no other process is writing. It may be started more than once, so it must be safe to repeat. */
export function whenWritable<T>(
  given: Services | HasServices,
  work: () => T | Promise<T>,
  longestWaitMs?: number,
): Promise<T> {
  return whenUnlocked("db" in given ? given.db : dbOf(given), work, longestWaitMs);
}
