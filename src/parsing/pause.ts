import { message } from "../core/message.js";
import { textRefusal } from "../core/refusal.js";
import { plainInput } from "../core/text.js";
import type { Pause } from "../planning/calendar.js";
import { weekdayOf } from "../scheduling/day.js";
import { readRange, splitRange } from "./date-ranges.js";
import { dateInEnglish } from "./date-words.js";
import { readComingDay, type Today } from "./dates.js";
import { readDurationDays } from "./times.js";

const EXAMPLE = message("parsing.example.pause");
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

  const range = splitRange(text);
  if (range) return readRange(range, now, EXAMPLE);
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
