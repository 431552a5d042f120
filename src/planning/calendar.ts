import { type Day, fallsOn, WEEKEND, type Weekdays } from "../scheduling/day.js";

/** Both ends are paused days. */
export interface Pause {
  firstDay: Day;
  lastDay: Day;
}

/** The days on which a student does not study. At least one weekday is never a rest day. */
export interface Calendar {
  restDays: Weekdays;
  pauses: readonly Pause[];
}

export const LONGEST_PAUSE_DAYS: number = 366;
/** How far ahead one can be booked. */
export const FURTHEST_PAUSE_DAYS: number = 366;

export function pauseOn({ pauses }: Calendar, day: Day): Pause | undefined {
  return pauses.find(({ firstDay, lastDay }) => firstDay <= day && day <= lastDay);
}

export function isDayOff(calendar: Calendar, day: Day): boolean {
  return fallsOn(calendar.restDays, day) || pauseOn(calendar, day) !== undefined;
}

export function firstStudyDayFrom(calendar: Calendar, from: Day): Day {
  let day = from;
  while (isDayOff(calendar, day)) day++;
  return day;
}

export interface Limits {
  dailyLimit: number;
  /** Null when Saturday and Sunday have the daily limit too. */
  weekendLimit: number | null;
}

export function limitOn({ dailyLimit, weekendLimit }: Limits, day: Day): number {
  return weekendLimit !== null && fallsOn(WEEKEND, day) ? weekendLimit : dailyLimit;
}

/** How many topics the study days from `from` and before `before` can hold. */
export function placesBetween(settings: Limits & { calendar: Calendar }, from: Day, before: Day): number {
  let places = 0;
  for (let day = from; day < before; day++) if (!isDayOff(settings.calendar, day)) places += limitOn(settings, day);
  return places;
}
