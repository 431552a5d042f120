import type { Message } from "../core/message.js";
import { message } from "../core/message.js";
import { textRefusal } from "../core/refusal.js";
import { plainInput } from "../core/text.js";
import { EVERY_DAY, WEEKEND, type Weekdays } from "../scheduling/day.js";
import { dateInEnglish, timeInEnglish, weekdaysInEnglish } from "./date-words.js";
import { optionInEnglish } from "./glossary.js";

// These names are for reading what is typed. The names that are shown come from `language/`.
export const MONTH_NAMES: readonly string[] = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

const WEEKDAY_NAMES: readonly string[] = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");

const NAMED_WEEKDAYS: [RegExp, Weekdays][] = [
  [/^(every ?day|daily|all)$/, EVERY_DAY],
  [/^weekdays?$/, EVERY_DAY - WEEKEND],
  [/^weekends?$/, WEEKEND],
  [/^(none|off|no)$/, 0],
];

/** Minutes after midnight, from `18:30`, `6.30pm`, `7am` or `18`. */
export function readTimeOfDay(text: string): number {
  const plain = timeInEnglish(plainInput(text)).replace("noon", "12:00").replace("midnight", "0:00");
  const [, hours, minutes = "0", half] = /^(\d{1,2})(?:[:.h ]?(\d\d))? ?(?:([ap])\.? ?m\.?)?$/.exec(plain) ?? [];
  const hour = Number(hours);
  if (!hours || Number(minutes) > 59 || (half ? hour < 1 || hour > 12 : hour > 23)) {
    throw textRefusal("parsing.time.unreadable", text, message("parsing.example.time"));
  }
  return (half ? (hour % 12) + (half === "p" ? 12 : 0) : hour) * 60 + Number(minutes);
}

/** The evening time that `6:30` or `7` may have meant. `06:30` and `6:30am` leave no doubt. */
export function eveningReadingOf(text: string): number | undefined {
  const isDoubtful = /^([1-9]|1[01])([:.]?\d\d)?$/.test(timeInEnglish(plainInput(text)));
  return isDoubtful ? readTimeOfDay(text) + 12 * 60 : undefined;
}

/** From `mon-fri`, `sat, sun`, `weekdays` or `none`. */
export function readWeekdays(text: string, example: Message): Weekdays {
  const plain = weekdaysInEnglish(optionInEnglish(plainInput(text)));
  const named = NAMED_WEEKDAYS.find(([pattern]) => pattern.test(plain));
  if (named) return named[1];

  const weekdayNamed = (word: string): number => {
    const index = WEEKDAY_NAMES.findIndex((name) => word.length >= 2 && `${name.toLowerCase()}s`.startsWith(word));
    if (index < 0) throw textRefusal("parsing.weekday.unreadable", word || text, example);
    return index;
  };
  let weekdays = 0;
  for (const range of plain.replace(/ ?[-–] ?| to /g, "-").split(/(?:[ ,;&]|\band\b)+/)) {
    const [first = 0, last = first] = range.split("-").map(weekdayNamed);
    for (let offset = 0; offset <= (last - first + 7) % 7; offset++) weekdays |= 1 << ((first + offset) % 7);
  }
  return weekdays;
}

/** Days, from `14d`, `2 weeks`, `a month` or `10`. Undefined for anything else. */
export function readDurationDays(text: string): number | undefined {
  const [, count, unit = "d"] =
    /^(?:for )?(\d{1,6}|a) ?(d|days?|w|weeks?|m|months?)?$/.exec(dateInEnglish(plainInput(text))) ?? [];
  if (!count) return undefined;
  return (count === "a" ? 1 : Number(count)) * (unit.startsWith("w") ? 7 : unit.startsWith("m") ? 30 : 1);
}

/** From `5`, `2,5` or `80%`. Anything else is NaN, which no range holds. */
export function readNumber(text: string): number {
  const plain = plainInput(text).replace(",", ".").replace(/ ?%$/, "");
  return /^\d*\.?\d+$/.test(plain) ? Number(plain) : Number.NaN;
}

/** From `100`, `1,000` or `7 days`. Anything else is NaN. */
export function readCount(text: string): number {
  const [, digits] = /^(\d+|\d{1,3}(?:[ ,.]\d{3})+)(?: ?\p{L}[\p{L} ]*)?$/u.exec(plainInput(text)) ?? [];
  return digits ? Number(digits.replace(/\D/g, "")) : Number.NaN;
}
