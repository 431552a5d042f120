import type { Day } from "../../scheduling/day.js";
import { marksPerDay } from "../../store/history.js";
import type { StudentContext, Topic } from "../student/context.js";
import { dbOf } from "../student/database.js";

/** How many marks each day has, from `firstDay`. A day with none is absent. */
export function activitySince(context: StudentContext, firstDay: Day, only?: readonly Topic[]): Map<Day, number> {
  const db = dbOf(context);
  const { student } = context;
  return marksPerDay(
    db,
    student.id,
    firstDay,
    only?.map(({ id }) => id),
  );
}
