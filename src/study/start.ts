import type { Clock } from "../scheduling/study-day.js";
import type { Db } from "../store/connection.js";
import type { Services } from "./core/services.js";
import { followReminder } from "./reminders/schedule.js";
import { followStudent } from "./today/follow-up.js";
import { earnPoints } from "./today/points.js";

/** The core of the service imports no feature, so those that follow every change are given to it here. */
export function createServices(db: Db, clock: Clock, defaultZone: string): Services {
  return { db, clock, defaultZone, reward: earnPoints, followUps: [followStudent, followReminder] };
}
