import * as chrono from "chrono-node/en";
import { LRUCache } from "lru-cache";
import type { Message } from "../core/message.js";
import { message } from "../core/message.js";
import { refusal, textRefusal } from "../core/refusal.js";
import { excerpt, plainInput } from "../core/text.js";
import { type CalendarDate, type Day, dateOfDay, dayOfDate, weekdayOf } from "../scheduling/day.js";
import { dateInEnglish } from "./date-words.js";

export interface Today {
  today: Day;
  /** The date on the wall, which runs ahead of the study day in the small hours. */
  calendarDay: Day;
  /** In each of the other languages, `3/2` is a day of February. */
  speaksOtherLanguage?: boolean;
}

export interface PastDay {
  day: Day;
  isYearAssumed: boolean;
}

type Direction = "past" | "future";

const EARLIEST_YEAR = 1970;
const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})$/;
const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})(?:[-/.](\d{4}|\d{2}))?$/;
const DAY_OF_MONTH = /^(?:the )?([12]?\d|3[01])(?:st|nd|rd|th)?$/;
const MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/;
const MONTH_THEN_DAY = new RegExp(`(${MONTH.source}[a-z]*)\\.? (\\d{1,2})$`);
/** The line reader asks about every run of words, and chrono would otherwise take a fifth of a `/log`. */
const MAY_BE_DATE = new RegExp(
  `${MONTH.source}|\\b(?:mon|tue|wed|thu|fri|sat|sun|tmr|in )|day|night|morrow|week|year|now|ago|later|after|before|morning|noon|evening|\\d[-/.a-z]|\\d \\d`,
);
const EXAMPLES: Record<Direction, Message> = {
  past: message("parsing.example.pastDate"),
  future: message("parsing.example.comingDate"),
};

const normalise = (text: string): string => dateInEnglish(plainInput(text)).replace(/^on /, "");

/** The line reader asks about the same words in many cuts: 200 characters of dates took 400 ms without this. */
const verdicts = new LRUCache<string, boolean>({ max: 500 });

/** Whether text is meant as a date, even one that does not exist. */
export function looksLikeDate(text: string, today: Day): boolean {
  const key = `${today} ${text}`;
  const known = verdicts.get(key);
  if (known !== undefined) return known;
  const plain = normalise(text);
  const isDate = YEAR_FIRST.test(plain) || YEAR_LAST.test(plain) || inWords(plain, today) !== undefined;
  verdicts.set(key, isDate);
  return isDate;
}

/** The latest day that `text` can mean. */
export function readPastDay(text: string, now: Today, example: Message = EXAMPLES.past): PastDay {
  const { day, isYearAssumed } = readDay(text, now, "past", example);
  if (day > now.calendarDay || (day > now.today && /tom|tmr|in |next|coming/.test(normalise(text)))) {
    throw textRefusal("parsing.date.markInFuture", text, example);
  }
  return { day: Math.min(day, now.today), isYearAssumed };
}

/** The soonest day that `text` can mean. With a year given, that may still be past. */
export function readComingDay(text: string, now: Today, example: Message = EXAMPLES.future): Day {
  return readDay(text, now, "future", example).day;
}

function readDay(text: string, now: Today, direction: Direction, example: Message): PastDay {
  const plain = normalise(text);
  const place = ({ year, month, day }: Partial<CalendarDate> & Omit<CalendarDate, "year">): PastDay => {
    const found = year === undefined ? nearestSuchDay(month, day, now, direction) : dayOfDate({ year, month, day });
    if (found === undefined) throw textRefusal("parsing.date.nonexistent", text, example);
    if (found < 0) throw refusal("parsing.date.tooEarly", { text: excerpt(text), year: EARLIEST_YEAR }, example);
    return { day: found, isYearAssumed: year === undefined };
  };

  const [, year, month = 0, day = 0] = (YEAR_FIRST.exec(plain) ?? []).map(Number);
  if (year !== undefined) return place({ year, month, day });

  const [, first, second, lastPart] = YEAR_LAST.exec(plain) ?? [];
  if (first) {
    const [low = 0, high = 0] = [first, second].map(Number).sort((a, b) => a - b);
    const fullYear = lastPart ? Number(lastPart.padStart(4, "20")) : undefined;
    if (low === 0 || low === high || high > 12) return place({ year: fullYear, month: low, day: high });
    if (now.speaksOtherLanguage) return place({ year: fullYear, month: Number(second), day: Number(first) });
    throw textRefusal("parsing.date.eitherOrder", text, example);
  }

  const dayOfMonth = Number(DAY_OF_MONTH.exec(plain)?.[1]);
  if (dayOfMonth && direction === "future") {
    let coming = now.today + 1;
    while (dateOfDay(coming).day !== dayOfMonth) coming++;
    return { day: coming, isYearAssumed: false };
  }

  const words = inWords(plain, now.today);
  if (!words) {
    const isDateShaped = MONTH.test(plain) && /^\d{1,2}\D{3,14}(\d{4})?$|^\D{3,10}\d{1,2}\b/.test(plain);
    const code = isDateShaped ? "parsing.date.nonexistent" : "parsing.date.unreadable";
    throw textRefusal(code, text, example);
  }
  if (words.isCertain("weekday") && !words.isCertain("day") && !/last|next|past/.test(plain)) {
    const isBack = direction === "past" && !plain.startsWith("coming ");
    const anchor = isBack ? now.calendarDay : now.today + 1;
    const ahead = ((words.get("weekday") ?? 0) + 13 - weekdayOf(anchor)) % 7;
    return { day: anchor + (isBack && ahead > 0 ? ahead - 7 : ahead), isYearAssumed: false };
  }
  const isYearAssumed = words.isCertain("month") && !words.isCertain("year");
  return place({
    year: isYearAssumed ? undefined : (words.get("year") ?? 0),
    month: words.get("month") ?? 0,
    day: words.get("day") ?? 0,
  });
}

/** The whole text must name one day: chrono would find a Saturday in "sat exam". */
function inWords(plain: string, today: Day): chrono.ParsedResult["start"] | undefined {
  if (plain.length > 40 || !MAY_BE_DATE.test(plain)) return undefined;
  // chrono would take the mark in "May 14/20" for a day and a year.
  if (MONTH.test(plain) && /\d\/\d/.test(plain)) return undefined;
  const { year, month, day } = dateOfDay(today);
  // chrono would take the 29 of "March 29" for a year.
  const words = plain.replace(/^(the|coming) /, "").replace(MONTH_THEN_DAY, "$2 $1");
  // chrono finds 29 February only from a leap year. The caller picks the year where none is given.
  const reference = /feb/.test(words) ? new Date(2024, 1, 15, 12) : new Date(year, month - 1, day, 12);
  const [result] = chrono.GB.parse(words, reference);
  if (!result || result.end || result.text.length < words.length) return undefined;
  const { start } = result;
  return start.isCertain("day") || start.isCertain("weekday") || /night/.test(plain) ? start : undefined;
}

function nearestSuchDay(month: number, day: number, now: Today, direction: Direction): Day | undefined {
  const thisYear = dateOfDay(now.calendarDay).year;
  // 29 February can be eight years away.
  for (let years = 0; years <= 8; years++) {
    const found = dayOfDate({ year: direction === "past" ? thisYear - years : thisYear + years, month, day });
    if (found !== undefined && (direction === "past" ? found <= now.calendarDay : found >= now.today)) return found;
  }
  return undefined;
}
