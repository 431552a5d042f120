import { type Day, fallsOn, HOUR_MS, type Weekdays } from "../scheduling/day.js";
import { type DayBoundary, type Instant, instantAt, instantInStudyDay, wallTimeAt } from "../scheduling/study-day.js";
import { type Calendar, isDayOff } from "./calendar.js";

export interface ReminderTime extends DayBoundary {
  minuteOfDay: number;
  weekdays: Weekdays;
  calendar: Calendar;
}

/** How long a student has let reminders go by. */
export interface Silence {
  unansweredCount: number;
  firstUnansweredDay: Day | null;
  lastRemindedDay: Day | null;
}

const UNANSWERED_BEFORE_WEEKLY = 7;
const SILENT_DAYS_BEFORE_STOPPING = 60;
const NIGHT_STARTS_MINUTE = 22 * 60;
const NIGHT_ENDS_MINUTE = 7 * 60;
const TOLERATED_DELAY_MS = 2 * HOUR_MS;

export function isReminderDay({ weekdays, calendar }: ReminderTime, day: Day): boolean {
  return fallsOn(weekdays, day) && !isDayOff(calendar, day);
}

/** Null when every chosen weekday is a rest day. */
export function nextReminderAfter(now: Instant, today: Day, time: ReminderTime): Instant | null {
  if ((time.weekdays & ~time.calendar.restDays) === 0) return null;
  for (let day = today; ; day++) {
    if (!isReminderDay(time, day)) continue;
    const instant = instantInStudyDay(day, time.minuteOfDay, time);
    if (instant > now) return instant;
  }
}

export function isNight(now: Instant, zone: string): boolean {
  const { minuteOfDay } = wallTimeAt(now, zone);
  return minuteOfDay < NIGHT_ENDS_MINUTE || minuteOfDay >= NIGHT_STARTS_MINUTE;
}

/** A late message must not wake anyone: at night it waits for the morning. */
export function earliestPoliteInstant(meantFor: Instant, now: Instant, zone: string): Instant {
  if (now - meantFor <= TOLERATED_DELAY_MS || !isNight(now, zone)) return now;
  const { day, minuteOfDay } = wallTimeAt(now, zone);
  return instantAt({ day: minuteOfDay < NIGHT_ENDS_MINUTE ? day : day + 1, minuteOfDay: NIGHT_ENDS_MINUTE }, zone);
}

export type Cadence = "daily" | "weekly" | "skip" | "last";

/** What today's reminder is, for a student who may have stopped answering. */
export function cadenceOn(today: Day, { unansweredCount, firstUnansweredDay, lastRemindedDay }: Silence): Cadence {
  if (unansweredCount < UNANSWERED_BEFORE_WEEKLY) return "daily";
  if (today - (firstUnansweredDay ?? today) >= SILENT_DAYS_BEFORE_STOPPING) return "last";
  return today - (lastRemindedDay ?? today) >= 7 ? "weekly" : "skip";
}

/** The last reminder has been sent, and no more come until the student does something. */
export function hasStopped({ unansweredCount, firstUnansweredDay, lastRemindedDay }: Silence): boolean {
  const silentDays = (lastRemindedDay ?? 0) - (firstUnansweredDay ?? Infinity);
  return unansweredCount > UNANSWERED_BEFORE_WEEKLY && silentDays >= SILENT_DAYS_BEFORE_STOPPING;
}
