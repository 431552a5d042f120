import { DAY_MS, type Day, EVERY_DAY, MINUTE_MS, type Weekday, type Weekdays } from "../scheduling/day.js";
import { type Instant, wallTimeAt } from "../scheduling/study-day.js";
import type { Translator } from "./translator.js";

const DAYS_WITHOUT_YEAR = 150;
const A_MONDAY: Day = 4;

/** Without the full stop of a final abbreviation, as in `31 дек.`, which would be doubled at the end of a sentence. */
function dayWords(
  code: `date.${"usual" | "withYear" | "short" | "full" | "weekday" | "month"}`,
  day: Day,
  t: Translator,
): string {
  return t.text(code, { date: day * DAY_MS }).replace(/\.$/, "");
}

/** `Thu 31 Dec`, with the year when that is not obvious. */
export function dateWords(day: Day, today: Day, t: Translator): string {
  return dayWords(Math.abs(day - today) > DAYS_WITHOUT_YEAR ? "date.withYear" : "date.usual", day, t);
}

/** `31 Dec`. */
export function shortDateWords(day: Day, t: Translator): string {
  return dayWords("date.short", day, t);
}

/** `May 2027`. */
export function monthWords(day: Day, t: Translator): string {
  return dayWords("date.month", day, t);
}

/** `Friday 14 May 2027`, which cannot be misread. */
export function fullDateWords(day: Day, t: Translator): string {
  return dayWords("date.full", day, t);
}

/** `tomorrow`, or `Thu 31 Dec, in 6 days`. */
export function whenWords(day: Day, today: Day, t: Translator): string {
  const distance = t.daysFromNow(day - today);
  return Math.abs(day - today) <= 1
    ? distance
    : t.text("date.andDistance", { date: dateWords(day, today, t), distance });
}

/** `18:30`. */
export function timeWords(minuteOfDay: number, t: Translator): string {
  return t.text("date.time", { time: minuteOfDay * MINUTE_MS });
}

export function clockWords(instant: Instant, zone: string, t: Translator): string {
  return timeWords(wallTimeAt(instant, zone).minuteOfDay, t);
}

export function weekdayName(weekday: Weekday, t: Translator): string {
  return dayWords("date.weekday", A_MONDAY + weekday, t);
}

export function weekdayWords(weekdays: Weekdays, t: Translator): string {
  if (weekdays === EVERY_DAY) return t.text("date.everyDay");
  if (weekdays === 0) return t.text("date.noDay");
  const names = [0, 1, 2, 3, 4, 5, 6].flatMap((weekday) => (weekdays & (1 << weekday) ? weekdayName(weekday, t) : []));
  return t.list(names).join("");
}
