import { withoutAccents } from "../core/text.js";
import { createWordReplacer, englishFrom, LANGUAGES, wordsFrom } from "./glossary.js";
import type { Language } from "./languages/language.js";
import { wordsOf } from "./vocabulary.js";

const WEEKDAYS = wordsOf("monday tuesday wednesday thursday friday saturday sunday");
const MONTHS = wordsOf("jan feb mar apr may jun jul aug sep oct nov dec");
const [WEEKDAY, MONTH, UNIT] = [WEEKDAYS, MONTHS, ["day", "week", "month", "year"]].map(
  (words) => `(?:${words.join("|")})\\b`,
);

const FULL_WORDS = englishFrom(({ dates }) => dates);
const SHORT_WEEKDAYS = englishFrom(({ shortWeekdays }) =>
  Object.fromEntries(wordsOf(shortWeekdays).map((word, index) => [WEEKDAYS[index], word])),
);
// `mar` is March, except in a list of weekdays or before a date.
const replaceDateWords = createWordReplacer(new Map([...SHORT_WEEKDAYS, ...FULL_WORDS]));
const replaceTimeWords = createWordReplacer(
  new Map([...[...FULL_WORDS].filter(([, english]) => /^\d+$/.test(english)), ...englishFrom(({ times }) => times)]),
);

const ORDINAL_ENDING = /(?<=\d)(?:\.?[º°]|-?(?:о?го|о?е)|ro)(?![a-zа-я])/g;
/** English that the glossaries would misread: the name in `AS 14 May`, and the months in `set 2` or `14 out 20`. */
const ENGLISH = new RegExp(`^(?!el)[a-z]{1,2} (?:[\\d/. -]|${MONTH})+$|(?<!de )\\b(?:set|out|ago) \\d\\d?$`);
/** From the words in their own order to a phrase that the English readers know. */
const REWORDINGS: readonly [RegExp, string][] = (
  [
    [`(?<=\\d) from (?=${MONTH})|(?<=${MONTH}) from (?=\\d{4})`, " "],
    ["(?<=\\d{4}|[./]\\d\\d) ?year\\b", ""],
    ["(?<=^|on |in |to |from |for |,)(?<!\\d )day (?=\\d)", "on "],
    [`\\b(?:(?:at|for) (?=${WEEKDAY})|(?:in|at|for) (?=on |today|tomorrow|\\d+ ${MONTH}|\\d+[./]\\d))`, "on "],
    ["(?<=.)\\bon ", ""],
    [`(?:${WEEKDAY}|^mar),? (?=\\d+ ${MONTH}|\\d+[./]\\d)`, ""],
    [`(${WEEKDAY}|week(?:end)?|month) (last|next|coming)`, "$2 $1"],
    ["coming (?=week|month)", "next "],
    ["^(?:on|for) (?=(?:last|next|this) week|week(?:end|days))", ""],
    [`(?<=^|in |for |ago )(?=${UNIT})`, "1 "],
    [`^ago (\\d+ ?${UNIT})(?: ago)?`, "$1 ago"],
  ] as const
).map(([pattern, english]) => [new RegExp(pattern, "g"), english]);

/**
 * A date, a range of dates or a length of time, from lower case in another language: `hace 3 días` gives `3 day ago`.
 * Anything else comes back as it is.
 */
export function dateInEnglish(text: string): string {
  if (text.length > 80 || ENGLISH.test(text)) return text;
  const words = replaceDateWords(text.replace(ORDINAL_ENDING, ""));
  if (!words || (words === text.replaceAll(".", "") && !text.startsWith("mar,"))) return text;
  const reworded = REWORDINGS.reduce((phrase, [pattern, english]) => phrase.replace(pattern, english), words);
  // In all of these languages the day comes first.
  return reworded.replace(
    /(?<![\d./-])(\d\d?)[./](\d\d?)(?:[./](\d{4}|\d\d))?(?![\d./-])/g,
    (typed, day, month, year) =>
      MONTHS[month - 1] ? `${Number(day)} ${MONTHS[month - 1]} ${year?.padStart(4, "20") ?? ""}`.trim() : typed,
  );
}

/** `de lunes a viernes` gives `monday to friday`. */
export function weekdaysInEnglish(text: string): string {
  const words = replaceDateWords(text)?.replace(/\bmar\b/g, "tuesday");
  return words?.replace(/^(from|to|for|in|daily) |\b(on|at) |(?<=and |, )to /g, "") ?? text;
}

/** `a las 7 y media de la tarde` gives `7:30 pm`. */
export function timeInEnglish(text: string): string {
  if (/^\d+ ?(?:min|мин)/.test(text)) return text;
  const words = replaceTimeWords(text.replace(/(?<=\d) ?h ?(?=\d)/, ":"));
  const [, hours, minutes, part] = /^(\d\d?)(?::00(?= :))?(?:[ :.-]+(\d\d))? ?(am|pm|night)?$/.exec(words ?? "") ?? [];
  if (!hours) return words ?? text;
  const hour = Number(hours);
  const half = part === "night" ? (hour % 12 < 6 ? "am" : "pm") : part;
  return [minutes ? `${hours}:${minutes}` : hours, hour > 0 && hour <= 12 && half].filter(Boolean).join(" ");
}

/** Words that show a line to hold a date in this language, as no English line has them. */
export function listSureDateWords(language: Language): string[] {
  const isSure = (word: string, english: string): boolean =>
    /day|tomorrow|week|month/.test(english) ||
    (MONTHS.includes(english) && (word.length > 4 || /^(ene|abr|dic|fev|mai|ma[yi]o)$/.test(word)));
  return [...englishFrom(({ dates }) => dates, [language])].flatMap(([word, english]) =>
    isSure(word, english) ? word : [],
  );
}

const DOUBTFUL = new Set(wordsFrom(({ doubtfulDates }) => doubtfulDates));

/** Whether a date's last word could as well begin a name that follows it: `na segunda derivada`, `Year 9 set 2`. */
export function mayBeginName(date: string): boolean {
  return DOUBTFUL.has(date.slice(date.lastIndexOf(" ") + 1)) && !/^el |\d de /.test(date);
}

/** A weekday in another language, with no word before it to show that it is a date: `Viernes Santo`. */
export function isBareWeekday(date: string): boolean {
  return WEEKDAYS.includes(FULL_WORDS.get(date) ?? SHORT_WEEKDAYS.get(date) ?? "");
}

const SHORT_WEEKDAY = LANGUAGES.flatMap(({ shortWeekdays }) =>
  wordsOf(`${shortWeekdays} ${withoutAccents(shortWeekdays)}`),
);
const PRINTED_WEEKDAY = new RegExp(`(?<!\\S)(?:${SHORT_WEEKDAY.join("|")})\\.?, (?=(\\d\\d? (?:de )?[a-zа-я]+))`, "g");

const DOTTED_DATE_AT_END = /(?<= )(?:\d\d?\.\d\d\.(?:\d{4}|\d\d)|0\d\.\d\d)$/;

/**
 * Drops the weekday of `пт, 5 июн.`, as the bot prints it, whose comma would cut a line in two. In a Russian line,
 * `05.06.2027` gains the `г.` that shows its day to come first.
 */
export function withClearDates(typed: string): string {
  const line = /[а-я]/i.test(typed) ? typed.replace(DOTTED_DATE_AT_END, "$& г.") : typed;
  return line.replace(PRINTED_WEEKDAY, (weekday, date, index) => {
    // The `mar` of `5 mar, 6 jun` is a month.
    const isMonth = /(?<![\d/]|de )\d\d? (de )?$/.test(line.slice(0, index)) && weekday.startsWith("mar");
    return !isMonth && MONTHS.includes(dateInEnglish(date).slice(-3)) ? "" : weekday;
  });
}

const WORDS_BY_LANGUAGE = new Map(
  LANGUAGES.map((language) => {
    const phrases = wordsFrom(
      ({ dates, shortWeekdays }) => [...Object.values(dates), shortWeekdays].join(" "),
      [language],
    );
    return [language, new Set(phrases.flatMap((phrase) => phrase.split(/[ -]/)))];
  }),
);

/** Whether a date is in English or in that language, so that another's month can be part of a name. */
export function isDateIn(language: Language | undefined, text: string): boolean {
  const own = language && WORDS_BY_LANGUAGE.get(language);
  const words = text.replace(ORDINAL_ENDING, "").match(/\p{L}+/gu) ?? [];
  return words.every((word) => own?.has(word)) || dateInEnglish(text) === text;
}
