import { Refusal } from "../parsing/refusal.js";
import { FURTHEST_PAUSE_DAYS, LONGEST_PAUSE_DAYS, type Pause } from "../planning/calendar.js";
import type { Day } from "../scheduling/day.js";
import { deletePausesStarting, endPausesOn, insertPause } from "../store/students.js";
import { changeReminders } from "./reminders.js";
import { calendarOf, type Visit } from "./visit.js";

const MOST_BOOKED = 10;

/** Those that have not begun, soonest first. */
export function bookedPauses(visit: Visit): Pause[] {
  return calendarOf(visit)
    .pauses.filter(({ firstDay }) => firstDay > visit.today)
    .sort((a, b) => a.firstDay - b.firstDay);
}

/** One from today takes the place of the pause that is running, and a later one of any booked pause that it overlaps. */
export function bookPause(visit: Visit, pause: Pause): void {
  const { db, today } = visit;
  const firstDay = Math.max(pause.firstDay, today);
  const { lastDay } = pause;
  if (lastDay < firstDay || lastDay >= firstDay + LONGEST_PAUSE_DAYS || firstDay > today + FURTHEST_PAUSE_DAYS) {
    throw new Refusal("A pause starts within a year, and lasts from one day to a year.", "/remind pause 14d");
  }
  changeReminders(visit, () => {
    const booked = bookedPauses(visit);
    const replaced = booked.filter(
      (other) => firstDay > today && other.firstDay <= lastDay && other.lastDay >= firstDay,
    );
    if (firstDay === today) endPausesOn(db, visit.student.id, today);
    else if (booked.length - replaced.length >= MOST_BOOKED) {
      throw new Refusal(`You have ${MOST_BOOKED} pauses booked, the most I keep. Cancel one first:`, "/remind show");
    }
    for (const other of replaced) deletePausesStarting(db, visit.student.id, other.firstDay);
    insertPause(db, visit.student.id, { firstDay, lastDay });
  });
}

export function cancelPause(visit: Visit, firstDay: Day): void {
  if (firstDay >= visit.today) changeReminders(visit, () => deletePausesStarting(visit.db, visit.student.id, firstDay));
}

export function resume(visit: Visit): void {
  changeReminders(visit, () => endPausesOn(visit.db, visit.student.id, visit.today));
}
