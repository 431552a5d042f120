import type { Day } from "../scheduling/day.js";
import { marksPerDay } from "../store/history.js";
import type { Visit } from "./visit.js";

/** The days from `fromDay` that have marks, with how many. */
export function activitySince({ db, student }: Visit, fromDay: Day): Map<Day, number> {
  return marksPerDay(db, student.id, fromDay);
}
