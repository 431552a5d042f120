import { getOrAdd } from "../../core/lists.js";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { refusal, textRefusal } from "../../core/refusal.js";
import { excerpt, plainInput } from "../../core/text.js";
import { dateInEnglish } from "../../parsing/date-words.js";
import { MONTH_NAMES } from "../../parsing/times.js";
import { readTimestamp } from "../../parsing/timestamps.js";
import { type Day, dateOfDay, dayOfDate, isoDate } from "../../scheduling/day.js";
import type { DateOrder } from "../../study/import/pending.js";
import { Ambiguity, type ReadContext } from "./reading.js";

/** A date cut up but not yet understood: with `isOrderOpen`, `day` and `month` may be the other way round. */
interface Parts {
  year?: number;
  month: number;
  day: number;
  isOrderOpen?: boolean;
  isYearShort?: boolean;
  time: string;
}

const LONGEST_DATE = 60;
const MONTH_WORD =
  "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\.?";
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const TIME = /(?:t|,? (?:at )?)(\d{1,2}):(\d\d)(?::\d\d(?:[.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?$/;
const YEAR_FIRST = /^(\d{4})[-/. 年] ?(\d{1,2})[-/. 月] ?(\d{1,2})[.日]?$|^((?:19|20)\d\d)(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d{1,2})[-/.] ?(\d{1,2})(?:[-/.] ?(\d{4}|\d\d))?\.?$/;
const DAY_THEN_MONTH = new RegExp(
  `^(\\d{1,2})(?:st|nd|rd|th|\\.)?(?: of)?[-/ ]?${MONTH_WORD}(?:,?[-/ ]?'?(\\d{4}|\\d\\d))?$`,
);
const MONTH_THEN_DAY = new RegExp(`^${MONTH_WORD}[-/ ](\\d{1,2})(?:st|nd|rd|th)?(?:(?:, ?|[-/ ])(\\d{4}|\\d\\d))?$`);
/** Spreadsheets count days from the end of 1899, and these are the years 1982 to 2064. */
const SERIAL = /^[345]\d{4}(?:[.,]\d+)?$/;
const SERIAL_OF_1970 = 25_569;
/** Further back, `25-11-03` is likelier to be year-first than 2003. */
const SHORT_YEAR_REACH = 10;

function partsOf(cell: string): Parts | undefined {
  if (cell.length > LONGEST_DATE) return undefined;
  const whole = dateInEnglish(plainInput(cell)).replace(/^on /, "").replace(WEEKDAY, "").replace(/[‐-—]/g, "-");
  const [clock = "", hours, minutes, half, offset = ""] = TIME.exec(whole) ?? [];
  const hour = half ? (Number(hours) % 12) + (half === "pm" ? 12 : 0) : Number(hours);
  const time = clock && `T${String(hour).padStart(2, "0")}:${minutes}${offset.replace(/utc|gmt/, "z")}`;
  const text = whole.slice(0, whole.length - clock.length);
  const parts = (day?: string, month?: string, year?: string): Parts => ({
    day: Number(day),
    month: Number(month) || MONTH_NAMES.findIndex((name) => month?.startsWith(name.toLowerCase())) + 1,
    year: year === undefined ? undefined : Number(year.padStart(4, "20")),
    isYearShort: year?.length === 2,
    time,
  });

  const [, year, month, day] = YEAR_FIRST.exec(text)?.filter(Boolean) ?? [];
  if (year) return parts(day, month, year);
  const numeric = YEAR_LAST.exec(text);
  if (numeric) return { ...parts(numeric[1], numeric[2], numeric[3]), isOrderOpen: true };
  const [british, american] = [DAY_THEN_MONTH.exec(text), MONTH_THEN_DAY.exec(text)];
  if (british) return parts(british[1], british[2], british[3]);
  if (american) return parts(american[2], american[1], american[3]);
  return SERIAL.test(text) ? { ...dateOfDay(Number.parseInt(text, 10) - SERIAL_OF_1970), time } : undefined;
}

/** `17/20` and `4.5` are not, though a column of dates may spell one so. */
export function isDateShaped(cell: string): boolean {
  const parts = partsOf(cell);
  return parts !== undefined && !(parts.isOrderOpen && parts.year === undefined && !/^\s*\d\d?\/\d\d?\s*$/.test(cell));
}

function dayAndMonth(day: number, month: number): Message {
  return message("date.short", { date: Date.UTC(1970, month - 1, day) });
}

function orderOf(cells: Iterable<string>, { dates }: ReadContext): DateOrder {
  if (dates) return dates;
  const open = [...cells].flatMap((cell) => {
    const parts = partsOf(cell);
    return parts?.isOrderOpen && parts.day !== parts.month ? { cell, ...parts } : [];
  });
  const isDayFirst = open.some(({ day, month }) => day > 12 && month <= 12);
  const isMonthFirst = open.some(({ day, month }) => month > 12 && day <= 12);
  const doubtful = open.find(({ day, month }) => day <= 12 && month <= 12 && day * month > 0);
  if (!doubtful || isDayFirst !== isMonthFirst) return isMonthFirst && !isDayFirst ? "mdy" : "dmy";
  const { cell, day, month } = doubtful;
  const meanings = { dmy: dayAndMonth(day, month), mdy: dayAndMonth(month, day) };
  const reason = message("file.date.eitherOrder", { text: excerpt(cell), ...meanings });
  throw new Ambiguity(reason, { about: "dates", meanings });
}

/** Reads one column of dates, whose order the whole column settles. With no year, a date is the last on or before `latest`. */
export function createDateReader(
  cells: readonly string[],
  context: ReadContext,
  latest: Day = context.calendarDay,
): (cell: string) => Day {
  const order = orderOf(new Set(cells), context);
  const read = new Map<string, Day>();
  const thisYear = dateOfDay(latest).year;

  function readDate(cell: string): Day {
    const parts = partsOf(cell);
    if (!parts) throw textRefusal("file.date.unreadable", cell);
    const { year, isOrderOpen, isYearShort, time } = parts;
    const [day, month] = isOrderOpen && order === "mdy" ? [parts.month, parts.day] : [parts.day, parts.month];
    const candidates = (year === undefined ? [thisYear, thisYear - 1] : [year]).map((each) =>
      dayOfDate({ year: each, month, day }),
    );
    const found = candidates.find((each) => each !== undefined && (year !== undefined || each <= latest));
    if (found === undefined)
      throw isOrderOpen
        ? refusal("file.date.nonexistentInOrder", { text: excerpt(cell), order })
        : textRefusal("parsing.date.nonexistent", cell);
    if (isYearShort && Math.abs(thisYear - (year ?? 0)) > SHORT_YEAR_REACH)
      throw textRefusal("file.date.shortYear", cell);
    return readTimestamp(isoDate(found) + time, context);
  }

  return (cell) => getOrAdd(read, cell, () => readDate(cell));
}
