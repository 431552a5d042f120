import { listSureDateWords } from "./date-words.js";
import { englishFrom, LANGUAGES, wordsFrom } from "./glossary.js";
import type { Language } from "./languages/language.js";
import type { FoundMark, Word } from "./log-words.js";
import { wordsIn } from "./log-words.js";
import { isRatingName } from "./marks.js";

/** These are also words of English, or parts of names: `EU law`, `EM waves`, `El Niño`, `de Broglie`. */
const SMALL_SENSES = new Set(["was", "on", "its", "the", "and", "just"]);

/** Each language has tables of its own, so that a word of one cannot change how another is read. */
const TABLES = new Map(
  LANGUAGES.map((language) => {
    const words = (listOf: (own: Language) => string): string[] => wordsFrom(listOf, [language]);
    const senses = englishFrom(({ log }) => log, [language]);
    const sureWords = new Set([
      ...[...senses].flatMap(([word, sense]) => (SMALL_SENSES.has(sense) ? [] : word)),
      ...listSureDateWords(language),
      ...words(({ timeSpent }) => timeSpent).filter((word) => word !== "min" && word !== "h"),
      ...englishFrom(({ markNames }) => markNames, [language]).keys(),
      ...words(({ marks }) => [marks.percent, marks.units, marks.correct, marks.labels, marks.missed].join(" ")),
    ]);
    const [links, doubtfulLinks] = (["linksAfterNumber", "doubtfulLinks"] as const).map(
      (list) => new Set(words((own) => own[list])),
    );
    return [language, { senses, sureWords, links, doubtfulLinks }];
  }),
);

const pairAt = (words: readonly Word[], index: number): string => `${words[index]?.plain} ${words[index + 1]?.plain}`;

/** Whether a line shows itself to be in a language, by a word that English lacks or a link after a number. */
export function isInLanguage(text: string, words: readonly Word[], language: Language, isOwn: boolean): boolean {
  const { senses, sureWords, links, doubtfulLinks } = TABLES.get(language) ?? {};
  return (
    (isOwn && language.locale === "ru" && /[а-я]/i.test(text)) ||
    words.some(({ plain, start, end }, index) => {
      if (sureWords?.has(plain) || sureWords?.has(pairAt(words, index))) return true;
      const before = words[index - 1]?.plain ?? "";
      const isBetweenNumbers = /^\d/.test(words[index + 1]?.plain ?? "");
      const mayLink = links?.has(plain) || (doubtfulLinks?.has(plain) && (isOwn || isBetweenNumbers));
      const isLink = mayLink ? /[\d%]$/.test(before) : senses?.get(plain) === "and" && /\d[/%]/.test(before);
      // `14 DE 20` is a mark in any case, and `14/20 EM waves` is English.
      return (
        isLink &&
        index + 1 < words.length &&
        (text.slice(start, end) === plain || !/\p{Ll}/u.test(text) || plain === "de")
      );
    })
  );
}

/** Gives each word of such a line the English word of its kind. */
export function withSenses(
  text: string,
  words: readonly Word[],
  marks: readonly FoundMark[],
  language: Language,
): Word[] {
  const senses = TABLES.get(language)?.senses ?? new Map<string, string>();
  const hasLowerCase = /\p{Ll}/u.test(text);
  const typedAt = (index: number): string => text.slice(words[index]?.start ?? 0, words[index]?.end ?? 0);
  const isCapital = (index: number): boolean => hasLowerCase && /^\p{Lu}/u.test(typedAt(index));
  const ratingStart = marks.findLast((mark) => isRatingName(mark.text))?.start ?? 0;

  function senseAt(index: number, plain: string): string {
    // Taken for filler, the `no` of `no fue fácil` would leave the opposite rating.
    if (plain === "no" && index < ratingStart) return "not";
    const closing = senses.get(pairAt(words, index - 1));
    if (closing) return closing;
    const opening = senses.get(pairAt(words, index));
    if (opening) return opening === "test" ? "the" : opening;
    const sense = senses.get(plain);
    if (!sense || !SMALL_SENSES.has(sense)) return sense ?? plain;
    // A phone gives the first word a capital. Any other capital shows a name.
    const isFirst = index === 0 && !/^\p{Lu}{2}/u.test(typedAt(0)) && (sense === "on" || !isCapital(1));
    if (isCapital(index) && !isFirst) return plain;
    if (sense !== "its") return sense;
    const before = words[index - 1]?.plain ?? "";
    if (/^(test|quiz)$/.test(senses.get(pairAt(words, index - 2)) ?? senses.get(before) ?? before)) return "on";
    return isCapital(index + 1) ? plain : sense;
  }
  return words.map((word, index) => ({ ...word, sense: senseAt(index, word.plain) }));
}

/** The first language whose own words the text holds. */
export function guessLanguage(text: string): Language | undefined {
  const words = wordsIn(text);
  const countSure = (language: Language): number =>
    words.filter(({ plain }) => TABLES.get(language)?.senses.has(plain)).length;
  return LANGUAGES.filter((language) => isInLanguage(text, words, language, false)).sort(
    (a, b) => countSure(b) - countSure(a),
  )[0];
}
