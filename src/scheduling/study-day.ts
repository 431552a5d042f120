import { Temporal } from "temporal-polyfill";
import { getOrAdd } from "../core/lists.js";
import { DAY_MS, type Day, dateOfDay, MINUTE_MS } from "./day.js";

/** Milliseconds since 1970-01-01 UTC. */
export type Instant = number;

export type Clock = () => Instant;

export interface DayBoundary {
  zone: string;
  dayStartHour: number;
}

export interface WallTime {
  day: Day;
  minuteOfDay: number;
}

const MOST_REMEMBERED = 5_000;

/** Temporal is too slow to ask on every command, or for every review in a file. */
function remembered<K>(answers: Map<K, number>, key: K, ask: () => number): number {
  if (answers.size > MOST_REMEMBERED) answers.clear();
  return getOrAdd(answers, key, ask);
}

const knownOffsets = new Map<string, Map<Instant, number>>();

/** No zone changes its clocks twice in a day, so an offset that begins and ends a day holds throughout it. */
function offsetMs(zone: string, instant: Instant): number {
  const offsets = getOrAdd(knownOffsets, zone, () => new Map());
  const offsetAt = (at: Instant): number =>
    remembered(
      offsets,
      at,
      () => Temporal.Instant.fromEpochMilliseconds(at).toZonedDateTimeISO(zone).offsetNanoseconds / 1e6,
    );
  const midnight = Math.floor(instant / DAY_MS) * DAY_MS;
  const offset = offsetAt(midnight);
  return offset === offsetAt(midnight + DAY_MS) ? offset : offsetAt(Math.floor(instant / MINUTE_MS) * MINUTE_MS);
}

export function wallTimeAt(instant: Instant, zone: string): WallTime {
  const wallMs = instant + offsetMs(zone, instant);
  const day = Math.floor(wallMs / DAY_MS);
  return { day, minuteOfDay: Math.floor((wallMs - day * DAY_MS) / MINUTE_MS) };
}

/** Thousands of students share a zone and a reminder time. */
const knownInstants = new Map<string, Instant>();

/** A time that the clocks skip moves forward, and one that they repeat is its first occurrence. */
export function instantAt({ day, minuteOfDay }: WallTime, zone: string): Instant {
  return remembered(knownInstants, `${zone} ${day} ${minuteOfDay}`, () => {
    const time = { hour: Math.floor(minuteOfDay / 60), minute: minuteOfDay % 60 };
    return Temporal.ZonedDateTime.from({ ...dateOfDay(day), ...time, timeZone: zone }).epochMilliseconds;
  });
}

export function studyDayOf({ day, minuteOfDay }: WallTime, dayStartHour: number): Day {
  return minuteOfDay < dayStartHour * 60 ? day - 1 : day;
}

export function studyDayAt(instant: Instant, { zone, dayStartHour }: DayBoundary): Day {
  return studyDayOf(wallTimeAt(instant, zone), dayStartHour);
}

/** When a time of day comes within a study day: the small hours belong to the evening before. */
export function instantInStudyDay(day: Day, minuteOfDay: number, { zone, dayStartHour }: DayBoundary): Instant {
  const dayStartMinute = dayStartHour * 60;
  if (minuteOfDay >= dayStartMinute) return instantAt({ day, minuteOfDay }, zone);
  // A skipped time moves forward, which must not carry it into the next study day.
  const nextDayStarts = instantAt({ day: day + 1, minuteOfDay: dayStartMinute }, zone);
  const instant = instantAt({ day: day + 1, minuteOfDay }, zone);
  return instant < nextDayStarts ? instant : nextDayStarts - 30 * MINUTE_MS;
}

/** No zone's date is later than this. */
export function latestDayAnywhere(now: Instant): Day {
  return Math.floor(now / DAY_MS) + 1;
}

/** Telegram keeps a message for a day, and the bot may have kept it through a second outage. */
const LONGEST_DELAY_MS = 7 * DAY_MS;

/** A time that is later than now, or older than any delay explains, comes from clocks that disagree. */
export function believedSendTime(sentAt: Instant | undefined, now: Instant): Instant {
  return sentAt !== undefined && sentAt < now && now - sentAt <= LONGEST_DELAY_MS ? sentAt : now;
}
