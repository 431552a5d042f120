/** A calendar day, counted from 1970-01-01. Days are whole numbers, so clock changes cannot bend them. */
export type Day = number;

/** 0 is Monday. */
export type Weekday = number;

export const MINUTE_MS: number = 60_000;
export const HOUR_MS: number = 60 * MINUTE_MS;
export const DAY_MS: number = 24 * HOUR_MS;

export interface CalendarDate {
  year: number;
  month: number;
  day: number;
}

/** Undefined for a date that does not exist, such as 31 February. */
export function dayOfDate({ year, month, day }: CalendarDate): Day | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.getTime() / DAY_MS : undefined;
}

export function dateOfDay(day: Day): CalendarDate {
  const date = new Date(day * DAY_MS);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

export function isoDate(day: Day): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

export function weekdayOf(day: Day): Weekday {
  return (((day + 3) % 7) + 7) % 7;
}

/** A set of weekdays as bits, Monday lowest. */
export type Weekdays = number;

export const EVERY_DAY: Weekdays = 0b1111111;
export const WEEKEND: Weekdays = 0b1100000;

export function fallsOn(weekdays: Weekdays, day: Day): boolean {
  return (weekdays & (1 << weekdayOf(day))) !== 0;
}

/** The first day of the month that is `monthsOn` after this day's. */
export function findMonthStart(day: Day, monthsOn: number): Day {
  const { year, month } = dateOfDay(day);
  return Date.UTC(year, month - 1 + monthsOn, 1) / DAY_MS;
}

/** A period like this stands for "some time that month". */
export function isWholeMonth({ day, lastDay }: { day: Day; lastDay?: Day | null }): boolean {
  return day === findMonthStart(day, 0) && lastDay === findMonthStart(day, 1) - 1;
}
