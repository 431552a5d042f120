import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { FURTHEST_PAUSE_DAYS, LONGEST_PAUSE_DAYS, type Pause } from "../../planning/calendar.js";
import type { Day } from "../../scheduling/day.js";
import { endPausesOn, pauseRows } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { calendarOf } from "../core/records.js";
import { transact } from "../core/transact.js";

const MOST_BOOKED = 10;

/** Those that have not begun, soonest first. */
export function bookedPauses(context: StudentContext): Pause[] {
  return calendarOf(context)
    .pauses.filter(({ firstDay }) => firstDay > context.today)
    .sort((a, b) => a.firstDay - b.firstDay);
}

/** One from today takes the place of the pause that is running, and a later one of any booked pause that it overlaps. */
export function bookPause(context: StudentContext, pause: Pause): void {
  const db = dbOf(context);
  const { today } = context;
  const firstDay = Math.max(pause.firstDay, today);
  const { lastDay } = pause;
  if (lastDay < firstDay || lastDay >= firstDay + LONGEST_PAUSE_DAYS || firstDay > today + FURTHEST_PAUSE_DAYS) {
    throw new Refusal(message("remind.pause.outOfRange"), message("remind.pause.example"));
  }
  transact(context, () => {
    const booked = bookedPauses(context);
    const replaced = booked.filter(
      (other) => firstDay > today && other.firstDay <= lastDay && other.lastDay >= firstDay,
    );
    if (firstDay === today) endPausesOn(db, context.student.id, today);
    else if (booked.length - replaced.length >= MOST_BOOKED) {
      throw new Refusal(message("remind.pause.tooMany", { most: MOST_BOOKED }));
    }
    for (const other of replaced) pauseRows.remove(db, { studentId: context.student.id, firstDay: other.firstDay });
    pauseRows.save(db, { studentId: context.student.id, ...{ firstDay, lastDay } });
  });
}

export function cancelPause(context: StudentContext, firstDay: Day): void {
  if (firstDay >= context.today)
    transact(context, () => pauseRows.remove(dbOf(context), { studentId: context.student.id, firstDay }));
}

export function resume(context: StudentContext): void {
  transact(context, () => endPausesOn(dbOf(context), context.student.id, context.today));
}
