import { SURE_DATE_WORDS } from "./date-words.js";
import { englishFrom, wordsFrom } from "./glossary.js";
import type { FoundMark, Word } from "./log-words.js";
import { isRatingName } from "./marks.js";

const SENSES = englishFrom(({ log }) => log);
/** These are also words of English, or parts of names: `EU law`, `EM waves`, `El Niño`, `de Broglie`. */
const SMALL_SENSES = new Set(["was", "on", "its", "the", "and", "just"]);
const SURE_WORDS = new Set([
  ...[...SENSES].flatMap(([word, sense]) => (SMALL_SENSES.has(sense) ? [] : word)),
  ...SURE_DATE_WORDS,
  ...wordsFrom(({ timeSpent }) => timeSpent).filter((word) => word !== "min" && word !== "h"),
  ...englishFrom(({ markNames }) => markNames).keys(),
  ...wordsFrom(({ marks }) => [marks.percent, marks.units, marks.correct, marks.labels, marks.missed].join(" ")),
]);
const NEGATIONS = new Set(wordsFrom(({ negations }) => negations));
const LINKS = new Set(wordsFrom(({ linksAfterNumber }) => linksAfterNumber));
const DOUBTFUL_LINKS = new Set(wordsFrom(({ doubtfulLinks }) => doubtfulLinks));

const pairAt = (words: readonly Word[], index: number): string => `${words[index]?.plain} ${words[index + 1]?.plain}`;

/** Whether a line shows itself to be in another language, by a word that English lacks or a link after a number. */
export function isOtherLanguage(text: string, words: readonly Word[], speaksOtherLanguage = false): boolean {
  return (
    /[а-я]/i.test(text) ||
    words.some(({ plain, start, end }, index) => {
      if (SURE_WORDS.has(plain) || SURE_WORDS.has(pairAt(words, index))) return true;
      const before = words[index - 1]?.plain ?? "";
      const isBetweenNumbers = /^\d/.test(words[index + 1]?.plain ?? "");
      const mayLink = LINKS.has(plain) || (DOUBTFUL_LINKS.has(plain) && (speaksOtherLanguage || isBetweenNumbers));
      const isLink = mayLink ? /[\d%]$/.test(before) : SENSES.get(plain) === "and" && /\d[/%]/.test(before);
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
export function withSenses(text: string, words: readonly Word[], marks: readonly FoundMark[]): Word[] {
  const hasLowerCase = /\p{Ll}/u.test(text);
  const typedAt = (index: number): string => text.slice(words[index]?.start ?? 0, words[index]?.end ?? 0);
  const isCapital = (index: number): boolean => hasLowerCase && /^\p{Lu}/u.test(typedAt(index));
  const ratingStart = marks.findLast((mark) => isRatingName(mark.text))?.start ?? 0;

  function senseAt(index: number, plain: string): string {
    // Taken for filler, the `no` of `no fue fácil` would leave the opposite rating.
    if (plain === "no" && index < ratingStart) return "not";
    const closing = SENSES.get(pairAt(words, index - 1));
    if (closing) return closing;
    const opening = SENSES.get(pairAt(words, index));
    if (opening) return opening === "test" ? "the" : opening;
    const sense = SENSES.get(plain);
    if (!sense || !SMALL_SENSES.has(sense)) return sense ?? plain;
    // A phone gives the first word a capital. Any other capital shows a name.
    const isFirst = index === 0 && !/^\p{Lu}{2}/u.test(typedAt(0)) && (sense === "on" || !isCapital(1));
    if (isCapital(index) && !isFirst) return plain;
    if (sense !== "its") return sense;
    const before = words[index - 1]?.plain ?? "";
    if (/^(test|quiz)$/.test(SENSES.get(pairAt(words, index - 2)) ?? SENSES.get(before) ?? before)) return "on";
    return isCapital(index + 1) ? plain : sense;
  }
  return words.map((word, index) => ({ ...word, sense: senseAt(index, word.plain) }));
}

export function holdsOtherNegation(words: readonly Word[]): boolean {
  return words.some(({ plain }) => NEGATIONS.has(plain));
}

/** Such as `saqué` or `спасибо`. `errei 6` is among them, as it counts the wrong answers. */
export function holdsOtherChat(words: readonly Word[]): boolean {
  return words.some(
    ({ plain }, index) => /^(got|ok)$/.test(SENSES.get(plain) ?? "") || (index === 0 && NEGATIONS.has(plain)),
  );
}
