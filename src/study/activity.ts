import type { Day } from "../scheduling/day.js";
import { marksPerDay } from "../store/history.js";
import type { Topic, Visit } from "./visit.js";

/** How many marks each day has, from `firstDay`. A day with none is absent. */
export function activitySince({ db, student }: Visit, firstDay: Day, only?: readonly Topic[]): Map<Day, number> {
  return marksPerDay(
    db,
    student.id,
    firstDay,
    only?.map(({ id }) => id),
  );
}
