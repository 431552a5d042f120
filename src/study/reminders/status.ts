import type { Pause } from "../../planning/calendar.js";
import { pauseOn } from "../../planning/calendar.js";
import { streakOn } from "../../planning/points.js";
import type { Day } from "../../scheduling/day.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { Student, StudentContext } from "../core/context.js";
import { allExams, calendarOf, latestStudyDayOf } from "../core/records.js";
import { bookedPauses } from "./pauses.js";
import { findQueued } from "./reminders.js";
import { remindedAccount } from "./schedule.js";

export interface ReminderStatus extends Pick<Student, "reminderMinute" | "reminderDays" | "remindersOn"> {
  today: Day;
  calendarDay: Day;
  zone: string;
  isZoneChosen: boolean;
  nextAt: Instant | null;
  pause?: Pause;
  streak: number;
  booked: Pause[];
  /** Those whose eve falls in a pause. */
  clashingExams: { name: string; day: Day }[];
}

export function reminderStatusOf(context: StudentContext): ReminderStatus {
  const { today, calendarDay, zone, student } = context;
  const { reminderMinute, reminderDays, remindersOn } = student;
  const calendar = calendarOf(context);
  const [pause, { nextReminderAt }] = [pauseOn(calendar, today), remindedAccount(context)];
  const snoozedAt = pause ? undefined : findQueued(context, "snooze");
  return {
    today,
    calendarDay,
    zone,
    reminderMinute,
    reminderDays,
    remindersOn,
    isZoneChosen: student.zone !== null,
    nextAt: snoozedAt ? Math.min(snoozedAt, nextReminderAt ?? Infinity) : nextReminderAt,
    pause,
    streak: streakOn(latestStudyDayOf(context), today),
    booked: bookedPauses(context),
    clashingExams: allExams(context).filter(({ day }) => day > today && pauseOn(calendar, day - 1)),
  };
}
