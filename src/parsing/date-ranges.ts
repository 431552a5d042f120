import type { Message } from "../core/message.js";
import { refusal } from "../core/refusal.js";
import { excerpt, plainInput } from "../core/text.js";
import type { Day } from "../scheduling/day.js";
import { dateInEnglish } from "./date-words.js";
import { looksLikeDate, readComingDay, type Today } from "./dates.js";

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
const LONGEST_BEGUN_DAYS = 120;

/** Cuts `29 March to 9 April` or `15-26 March` into two texts in English, which may be dates. */
export function splitRange(text: string): [first: string, last: string] | undefined {
  const [first = "", last, ...rest] = dateInEnglish(plainInput(text))
    .replace(/^from /, "")
    .split(BETWEEN_DATES);
  return last !== undefined && rest.length === 0 ? [withMonthOf(first, last), withMonthOf(last, first)] : undefined;
}

/** The same, where both are dates. In `Paper 1 - 26 March`, the spaced dash only follows a name. */
export function splitPeriod(text: string, today: Day): [first: string, last: string] | undefined {
  if (/^\d+ [-–—] /.test(text) || !/\d/.test(text)) return undefined;
  const plain = text
    .replace(/\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? (?=(the )?\d)/gi, "")
    .replace(/^(?:between (.+) and|(\d\d(?:st|nd|rd|th)?|\d(?:st|nd|rd|th)) (?:&|and)) /i, "$1$2 to ")
    .replace(/(?<=\d\/\d\d?)-(?=\d\d?\/)/, " to ");
  const range = splitRange(plain);
  return range?.every((date) => looksLikeDate(date, today)) ? range : undefined;
}

/** `1 to 9 April` and `April 1 to 9` name the month once. */
function withMonthOf(date: string, other: string): string {
  return BARE_DAY.test(date) ? other.replace(/\b\d{1,2}(st|nd|rd|th)?\b/, date) : date;
}

/** Both ends are included. One that has begun starts today. */
export function readRange(
  [first, last]: [string, string],
  now: Today,
  example: Message,
): { firstDay: Day; lastDay: Day } {
  const readFrom = (day: Day, text: string): Day =>
    readComingDay(text, { ...now, today: day, calendarDay: day }, example);
  const firstDay = first === "now" ? now.today : readComingDay(first, now, example);
  const lastDay = readComingDay(last, now, example);
  if (firstDay <= lastDay) return { firstDay, lastDay };
  const begunOn = firstDay - 365;
  if (lastDay - begunOn <= LONGEST_BEGUN_DAYS) return { firstDay: now.today, lastDay };
  // In `Friday to Monday`, the Monday is the one after that Friday.
  if (!/\d/.test(last) && readFrom(firstDay, last) - firstDay <= 7)
    return { firstDay, lastDay: readFrom(firstDay, last) };
  throw refusal("parsing.pause.reversed", { first: excerpt(first), last: excerpt(last) }, example);
}
