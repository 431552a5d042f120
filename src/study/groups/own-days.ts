import type { Day } from "../../scheduling/day.js";
import { studyDayAt } from "../../scheduling/study-day.js";
import { byDayBoundary } from "../../store/standings.js";
import type { Services } from "../core/services.js";

/** The day that each of these students is on, which may not be their group's. */
export function findOwnDays({ db, clock, defaultZone }: Services, studentIds: number[]): Map<number, Day> {
  const days = new Map<number, Day>();
  for (const { zone, dayStartHour, ids } of byDayBoundary(db, studentIds)) {
    const today = studyDayAt(clock(), { zone: zone ?? defaultZone, dayStartHour });
    for (const id of ids) days.set(id, today);
  }
  return days;
}
