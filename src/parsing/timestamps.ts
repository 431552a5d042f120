import { Temporal } from "temporal-polyfill";
import { type Refusal, textRefusal } from "../core/refusal.js";
import { DAY_MS, type Day, dayOfDate } from "../scheduling/day.js";
import { type DayBoundary, studyDayAt, studyDayOf } from "../scheduling/study-day.js";
import type { Today } from "./dates.js";

const ISO = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::\d\d(?:[.,]\d+)?)? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** The study day of an ISO 8601 date or time. Midnight UTC is how programs write a plain date, so it counts as one. */
export function readTimestamp(text: string, boundary: DayBoundary): Day {
  const [, year, month, dayOfMonth, hour, minute, offset] = ISO.exec(text.trim()) ?? [];
  const day = dayOfDate({ year: Number(year), month: Number(month), day: Number(dayOfMonth) });
  const refuse = (): Refusal => textRefusal("parsing.date.notTimestamp", text);
  if (day === undefined || day < 0 || Number(hour) > 23 || Number(minute) > 59) throw refuse();

  const minuteOfDay = Number(hour ?? 0) * 60 + Number(minute ?? 0);
  if (!offset) return minuteOfDay === 0 ? day : studyDayOf({ day, minuteOfDay }, boundary.dayStartHour);
  try {
    const instant = Temporal.Instant.from(text.trim().replace(/ (?=[Z+-])/i, "")).epochMilliseconds;
    return instant === day * DAY_MS ? day : studyDayAt(instant, boundary);
  } catch {
    throw refuse();
  }
}

/** The study day of a mark in a file. Today's date, before the study day starts, means now. */
export function notInFuture(day: Day, text: string, { today, calendarDay }: Today): Day {
  if (day > Math.max(today, calendarDay)) throw textRefusal("parsing.date.inFuture", text);
  return Math.min(day, today);
}
