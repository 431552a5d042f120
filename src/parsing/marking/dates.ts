import { LANGUAGES } from "../glossary.js";

interface WrittenDate {
  /** The year, which may be absent, and then the month and the day. */
  key: string;
  /** Those that its month's name is in. A date in figures is in all of them. */
  languages: string[];
}

const LOCALES = ["en", ...LANGUAGES.map(({ locale }) => locale)];

let monthNames: { name: string; month: number; locale: string }[] | undefined;

/** They are made at first use, as Intl's formatters are large and few answers are dates. */
function listMonthNames(): NonNullable<typeof monthNames> {
  monthNames ??= LOCALES.flatMap((locale) => {
    const format = new Intl.DateTimeFormat(locale, { day: "numeric", month: "long", timeZone: "UTC" });
    return Array.from({ length: 12 }, (_, index) => {
      const name = format.formatToParts(Date.UTC(2000, index)).find(({ type }) => type === "month")?.value ?? "";
      return { name: name.toLowerCase(), month: index + 1, locale };
    });
  });
  return monthNames;
}

/** Figures are read day first, unless the year leads or only the other order makes a date. */
function readDate(text: string): WrittenDate | undefined {
  const [, first, , second, third] = /^(\d{1,4})([./-])(\d{1,2})\2(\d{1,4})$/.exec(text) ?? [];
  if (first) {
    const [a = 0, b = 0, c = 0] = [first, second, third].map(Number);
    return { key: (first.length > 2 ? [a, b, c] : b > 12 ? [c, a, b] : [c, b, a]).join(), languages: LOCALES };
  }
  const words = text
    .toLowerCase()
    .replace(/(?<=\d)(st|nd|rd|th|°|-?го)/, "")
    .split(/[\s,.]+/)
    .filter((word) => word && !/^(the|of|on|el|del?|г|года)$/.test(word));
  const [, before, name = "", after, year = ""] =
    /^(?:(\d\d?) )?(\p{L}{3,})(?: (\d\d?))?(?: (\d{3,4}))?$/u.exec(words.join(" ")) ?? [];
  if (!before === !after) return undefined;
  const months = listMonthNames().filter(
    (month) => month.name === name || (name.length <= 4 && month.name.startsWith(name)),
  );
  return (
    months[0] && {
      key: [year, months[0].month, Number(before ?? after)].join(),
      languages: months.map(({ locale }) => locale),
    }
  );
}

/** Undefined unless both are dates. A date in another language is no answer, as it may be the very one that was asked. */
export function isSameDate(typed: string, answer: string, prompt: string): boolean | undefined {
  const wanted = /\d/.test(answer) ? readDate(answer) : undefined;
  const given = wanted && readDate(typed);
  if (!wanted || !given) return undefined;
  const isTranslation = readDate(prompt)?.key === wanted.key;
  return (
    given.key === wanted.key && !isTranslation && given.languages.some((locale) => wanted.languages.includes(locale))
  );
}
