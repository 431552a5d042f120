import { type Day, fallsOn, type Weekdays } from "../scheduling/day.js";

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
