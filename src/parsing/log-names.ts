import { isBareWeekday } from "./date-words.js";
import type { Filler, LogPieces, Sentence } from "./log-sentence.js";
import {
  asFiller,
  fillersAt,
  isPlainDate,
  isTimeSpent,
  PREPOSITIONS,
  STUDIED,
  TESTS,
  typedText,
  VERBS,
} from "./log-sentence.js";
import { plainText, type Stretch } from "./log-words.js";
import { ENGLISH_WORDS as WORDS, wordsOf } from "./vocabulary.js";

const DETERMINERS = wordsOf(WORDS.determiners);

/** The longest of the student's own names that has only filler round it. */
export function existingIn(sentence: Sentence, stretch: Stretch): Omit<LogPieces, "mark"> | undefined {
  const tails = fillersAt(sentence, stretch, "end");
  const cuts = fillersAt(sentence, stretch, "start")
    .flatMap((head) =>
      tails.map((tail) => ({ head, tail, start: stretch.start + head.length, end: stretch.end - tail.length })),
    )
    .filter(({ head, tail, start, end }) => start < end && !(head.date && tail.date))
    .sort((a, b) => b.end - b.start - (a.end - a.start));
  for (const { head, tail, ...name } of cuts) {
    const topic = [typedText(sentence, name), plainText(sentence.words, name)].find(sentence.isExistingName);
    if (topic) return { topic, date: head.date || tail.date, isDateLeading: stretch.start === 0 && head.date !== "" };
  }
  return undefined;
}

/** A name that the student does not have loses only those words that no name would begin or end with. */
export function newNameIn(sentence: Sentence, stretch: Stretch, followsMark: boolean): Omit<LogPieces, "mark"> {
  const senseAt = (index: number): string => sentence.words[index]?.sense ?? "";
  const sensesIn = ({ start, end }: Stretch): string[] => sentence.words.slice(start, end).map(({ sense }) => sense);
  const isSpeech = (words: Stretch, { date }: Filler): boolean =>
    isPlainDate(date) ||
    isTimeSpent(sentence, words) ||
    !plainText(sentence.words, words).trim() ||
    sensesIn(words).some((sense) => VERBS.has(sense));
  // `Viernes Santo`, `Окружающая среда` and `Batalla del 5 de mayo` are whole names.
  const isInName = ({ start }: Stretch, { date }: Filler): boolean =>
    sentence.isOtherLanguage === true &&
    date !== "" &&
    !isPlainDate(date) &&
    (isBareWeekday(date) || senseAt(start) === "its" || senseAt(start - 1) === "its");
  const longest = (side: "start" | "end", within: Stretch, isTaken: (words: Stretch, filler: Filler) => boolean) =>
    fillersAt(sentence, within, side).findLast((filler) => {
      const { length } = filler;
      const words =
        side === "start" ? { ...within, end: within.start + length } : { ...within, start: within.end - length };
      return length === 0 || (length < within.end - within.start && !isInName(words, filler) && isTaken(words, filler));
    }) ?? { length: 0, date: "" };

  // `Test for ions` keeps its first word, but `my test on optics` does not.
  const keepsTest = (words: Stretch): boolean =>
    sensesIn(words).some((sense, index, all) => TESTS.has(sense) && !/^(on|about)$/.test(all[index + 1] ?? ""));
  const head = longest("start", stretch, (words, filler) => {
    // A capital shows that `In vitro` or `The Tempest` has begun.
    const isLink = (word: string): boolean => PREPOSITIONS.has(word) || DETERMINERS.includes(word) || TESTS.has(word);
    const links = sentence.isOtherLanguage ? sensesIn(words) : typedText(sentence, words).split(" ");
    const isLed = followsMark && PREPOSITIONS.has(senseAt(words.start)) && links.every(isLink);
    return (isLed || isSpeech(words, filler)) && !keepsTest(words) && (!filler.date || isPlainDate(filler.date));
  });
  const rest = { start: stretch.start + head.length, end: stretch.end };
  // The `на` of `написал по оптике на 3`.
  const leadsToMark = ({ start, end }: Stretch): boolean =>
    sentence.isOtherLanguage === true && head.length > 0 && end === start + 1 && senseAt(start) === "on";
  const tail = longest("end", rest, (words, filler) => {
    const isSure = followsMark
      ? filler.date !== "" || isSpeech(words, filler)
      : (isSpeech(words, filler) || leadsToMark(words)) && (!filler.date || isPlainDate(filler.date));
    return isSure && !TESTS.has(senseAt(words.start)) && !(head.date && filler.date);
  });
  const name = { start: rest.start, end: rest.end - tail.length };
  const sure = {
    topic: typedText(sentence, name),
    date: head.date || tail.date,
    isDateLeading: stretch.start === 0 && head.date !== "",
  };

  // The date of `May Fourth Movement` is written as a title is, and has no figure.
  const beginsTitle = ({ start, end }: Stretch): boolean =>
    end > start + 1 && /^(\p{Lu}\p{Ll}+ ?)+$/u.test(typedText(sentence, { start, end: end + 1 }));
  const doubtfulHead = longest("start", name, ({ start, end }, { date }) =>
    date ? !sure.date && !beginsTitle({ start, end }) : end === start + 1 && STUDIED.has(senseAt(start)),
  );
  const inner = { start: name.start + doubtfulHead.length, end: name.end };
  const doubtfulTail = longest("end", inner, (words, { date }) =>
    date
      ? !sure.date && !doubtfulHead.date
      : TESTS.has(senseAt(words.start)) || /^(was|is|went)$/.test(senseAt(words.start)),
  );
  const core = { start: inner.start, end: inner.end - doubtfulTail.length };
  const shorter = typedText(sentence, core);
  if (shorter === sure.topic || asFiller(sentence, core)) return sure;
  return { ...sure, topic: shorter, date: sure.date || doubtfulHead.date || doubtfulTail.date, longerName: sure.topic };
}
