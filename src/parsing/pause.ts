import { message } from "../core/message.js";
import { refusal, textRefusal } from "../core/refusal.js";
import { excerpt, plainInput } from "../core/text.js";
import type { Pause } from "../planning/calendar.js";
import { type Day, weekdayOf } from "../scheduling/day.js";
import { dateInEnglish } from "./date-words.js";
import { readComingDay, type Today } from "./dates.js";
import { readDurationDays } from "./times.js";

const EXAMPLE = message("parsing.example.pause");
/** A hyphen parts two dates only where it cannot be inside one, as it is in 2027-03-29. */
const BETWEEN_DATES = new RegExp(
  [
    / (?:to|until|till|through|thru|-) | ?(?:[–—→]|->) ?/,
    // 1-9 April
    /(?<=^\d{1,2}(?:st|nd|rd|th)?)-(?=\d{1,2}(?:st|nd|rd|th)? )/,
    // 29 Mar-9 Apr, and Fri-Mon
    /(?<=[a-z]{3})-(?=\d{1,2} ?[a-z]|[a-z]{3})/,
    // Mar 29-Apr 9, and April 1-9
    /(?<=[a-z] \d{1,2})-(?=[a-z]|\d{1,2}$)/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
const BARE_DAY = /^\d{1,2}(st|nd|rd|th)?$/;
/** `20 Dec to 3 Jan` typed on the 25th has begun, and is not next winter's. A longer one has its dates the wrong way round. */
const LONGEST_BEGUN_PAUSE_DAYS = 120;

/** From `14d`, `until 5 Jan` (the day of coming back), or `29 March to 9 April` (both days off). */
export function readPause(text: string, now: Today): Pause {
  const english = dateInEnglish(plainInput(text));
  const plain = english.replace(/^from /, "");
  const days = readDurationDays(plain);
  if (days !== undefined) return { firstDay: now.today, lastDay: now.today + days - 1 };

  const named = namedDays(plain, now);
  if (named) return named;

  const [start = "", length] = plain.split(" for ");
  const lengthDays = length === undefined ? undefined : readDurationDays(length);
  if (lengthDays !== undefined) {
    const firstDay = readComingDay(start, now, EXAMPLE);
    return { firstDay, lastDay: firstDay + lengthDays - 1 };
  }

  const [first = "", last, ...rest] = plain.split(BETWEEN_DATES);
  if (last !== undefined && rest.length === 0)
    return readRange(withMonthOf(first, last), withMonthOf(last, first), now);
  if (english.startsWith("from ")) throw textRefusal("parsing.pause.noLastDay", text, EXAMPLE);
  return { firstDay: now.today, lastDay: readComingDay(plain.replace(/^(until|till|to) /, ""), now, EXAMPLE) - 1 };
}

/** These name the days off themselves, where a date alone names the day of coming back. */
function namedDays(text: string, now: Today): Pause | undefined {
  const [, which, span] = /^(?:for )?(?:(this|the|next) )?(week|weekend)$/.exec(text) ?? [];
  if (span) {
    const sunday = now.today - weekdayOf(now.today) + (which === "next" ? 13 : 6);
    return { firstDay: Math.max(sunday - (span === "week" ? 6 : 1), now.today), lastDay: sunday };
  }
  if (!/^(on )?(this |next |coming )?(today|tomorrow|tmrw?|(mon|tue|wed|thu|fri|sat|sun)[a-z]*)$/.test(text))
    return undefined;
  const day = readComingDay(text, now, EXAMPLE);
  return { firstDay: day, lastDay: day };
}

/** `1 to 9 April` and `April 1 to 9` name the month once. */
function withMonthOf(date: string, other: string): string {
  return BARE_DAY.test(date) ? other.replace(/\b\d{1,2}(st|nd|rd|th)?\b/, date) : date;
}

function readRange(first: string, last: string, now: Today): Pause {
  const readFrom = (day: Day, text: string): Day =>
    readComingDay(text, { ...now, today: day, calendarDay: day }, EXAMPLE);
  const firstDay = first === "now" ? now.today : readComingDay(first, now, EXAMPLE);
  const lastDay = readComingDay(last, now, EXAMPLE);
  if (firstDay <= lastDay) return { firstDay, lastDay };
  const begunOn = firstDay - 365;
  if (lastDay - begunOn <= LONGEST_BEGUN_PAUSE_DAYS) return { firstDay: now.today, lastDay };
  // In `Friday to Monday`, the Monday is the one after that Friday.
  if (!/\d/.test(last) && readFrom(firstDay, last) - firstDay <= 7)
    return { firstDay, lastDay: readFrom(firstDay, last) };
  throw refusal("parsing.pause.reversed", { first: excerpt(first), last: excerpt(last) }, EXAMPLE);
}
