import { tidy } from "../core/text.js";
import type { Day } from "../scheduling/day.js";
import { splitPeriod } from "./date-ranges.js";
import { dateInEnglish, isBareWeekday, mayBeginName, withClearDates } from "./date-words.js";
import { looksLikeDate } from "./dates.js";
import { wordsFrom } from "./glossary.js";

export interface ExamLine {
  name: string;
  date: string;
  subjects: string;
}

const LONGEST_DATE_WORDS = 8;
const OTHER_LINK = wordsFrom(({ log }) => `${log.on} ${log.its}`).join("|");
/** Only in lower case, as `EM` and `DE` may be names. */
const LINK_BEFORE_DATE = new RegExp(` (?:${OTHER_LINK}|es|é|será|будет)$`);
const LINK_BEFORE_SUBJECTS = new RegExp(`^(?:${OTHER_LINK}) `);
/** A week is given by its first day. */
const WEEK_OF = /(?<= )(?:(?:in )?(?:the )?week (?:of|beginning|commencing|starting)|w\/[cb]) /i;
const TIME_OF_DAY = /^(?:[àa]s|a las?|в) \d\d?(?:[:.h]\d*)?(?: |$)/;
/** They end a name more often than they begin a date: `Física AS`, `JS DOM`, `Santo Domingo`, `Окружающая среда`. */
const END_OF_NAME = /^(?!ON|IN)[A-Z]{1,3}$|^(?:Domingo|[Сс]реда|[Mm]ar|[Tt]er|[Dd]om|[Ss]ex)$/;
/** Meant as a date though it is none, such as `31 Feb`, so that it is refused as one and not taken into the name. */
const NEARLY_A_DATE =
  /^(\d{1,2}(st|nd|rd|th)? (of )?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?( \d{1,2}(st|nd|rd|th)?,?)?( \d{4})?$/i;

/** Cuts `Chemistry 14 May`, `Mocks on 14 May Physics, Maths` or `Mocks -> 14 May -> Physics` at its date. */
export function splitExamLine(text: string, today: Day): ExamLine {
  const [first = "", second, third] = withClearDates(text).replace(WEEK_OF, "").split(/->|→/).map(tidy);
  const words = first.split(" ").slice(0, 60);
  const between = (start: number, end?: number): string => words.slice(start, end).join(" ");
  const isDate = (part: string): boolean =>
    looksLikeDate(part, today) ||
    splitPeriod(part, today) !== undefined ||
    isDayOfMonth(part.toLowerCase()) ||
    (/\d/.test(part) && NEARLY_A_DATE.test(dateInEnglish(part.toLowerCase()).replace(/^on (?=\d)/, "")));
  if (third !== undefined || (second !== undefined && isDate(second)))
    return { name: first, date: second ?? "", subjects: third ?? "" };

  // The date nearest the end, at its longest: a name may hold a number or a weekday of its own,
  // and the SAT is no Saturday.
  for (let end = words.length; end > 0; end--) {
    for (let start = Math.max(end - LONGEST_DATE_WORDS, words[0] === "SAT" ? 1 : 0); start < end; start++) {
      const date = between(start, end);
      // The 1 of `paper 1 june 3rd` is the paper's.
      const isPapersNumber =
        /^(paper|unit|part|module)$/i.test(words[start - 1] ?? "") &&
        /^\d /.test(date) &&
        /^\d+ \S+ \d\d?\D*$/.test(between(start));
      if (isPapersNumber || !isDate(date.replace(/[,:]$/, ""))) continue;
      const isOtherLanguage = dateInEnglish(date.toLowerCase()) !== date.toLowerCase();
      if (isOtherLanguage && isInName(words, start, end)) continue;
      const name = between(0, start).replace(/[,:]$| (on|[-–—])$/i, "");
      const subjects =
        second ??
        between(end)
          .replace(isOtherLanguage ? TIME_OF_DAY : "", "")
          .replace(isOtherLanguage ? LINK_BEFORE_SUBJECTS : /^(for|covers|covering) /i, "");
      return {
        name: isOtherLanguage ? name.replace(LINK_BEFORE_DATE, "") : name,
        date: date.replace(/[,:]$/, ""),
        subjects,
      };
    }
  }
  return { name: first, date: second ?? "", subjects: "" };
}

/** `on the 25th`, `el 25` or `25 числа`. A number with no such word belongs to the name. */
function isDayOfMonth(text: string): boolean {
  return /^(?:on the \d\d?(?:st|nd|rd|th)|(?:el|(?:el |no )?d[ií]a) \d\d?|\d\d?(?:-?го)? числа)$/.test(text);
}

/** Whether words that read as a date in another language are likelier to belong to a name. */
function isInName(words: readonly string[], start: number, end: number): boolean {
  const date = words.slice(start, end).join(" ").toLowerCase();
  // In `Mocks 14 May Viernes Santo`, the date has been given already.
  if (end < words.length && (mayBeginName(date) || isBareWeekday(date))) return true;
  return start > 0 && END_OF_NAME.test(words[start] ?? "") && /\p{Ll}/u.test(words.join(""));
}
