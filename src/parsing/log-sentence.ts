import type { Day } from "../scheduling/day.js";
import { dateInEnglish, isDateIn, mayBeginName } from "./date-words.js";
import { looksLikeDate } from "./dates.js";
import { wordsFrom } from "./glossary.js";
import type { Language } from "./languages/language.js";
import { isInLanguage, withSenses } from "./log-senses.js";
import { type FoundMark, marksIn, plainText, type Stretch, type Word, wordsIn } from "./log-words.js";
import { ENGLISH_WORDS as WORDS, wordsOf } from "./vocabulary.js";

/** One mark's part of a line, cut into its pieces but not yet checked. Any of the first three may be empty. */
export interface LogPieces {
  topic: string;
  mark: string;
  date: string;
  /** The topic and mark together, when the mark could as well be the end of the name. */
  wholeName?: string;
  /** The name with what was taken for a date or a kind of test, which may be part of it: `Flame test`. */
  longerName?: string;
  /** Words after the mark that were not understood. */
  leftover?: string;
  /** It says that the topic was worked on, so it is meant as a log even with no mark. */
  isStudied?: boolean;
  /** The date came first, so it holds for the marks that follow too. */
  isDateLeading?: boolean;
}

export interface LineContext {
  today: Day;
  isExistingName: (text: string) => boolean;
  /** Whether a word is a grade in one of the student's tables. */
  isGradeName: (word: string) => boolean;
  /** The student's, unless that is English. */
  language?: Language;
  /** The line is not in English, so the small words of the student's language count as filler. */
  isOtherLanguage?: boolean;
}

/** A sentence, with what is known of it. */
export interface Sentence extends LineContext {
  text: string;
  words: Word[];
  marks: FoundMark[];
}

/** Some words that are only filler, and perhaps a date. */
export interface Filler {
  length: number;
  date: string;
}

const setOf = (...lists: string[]): Set<string> => new Set(lists.flatMap(wordsOf));
export const VERBS: Set<string> = setOf(WORDS.gotWords, WORDS.studiedWords);
export const STUDIED: Set<string> = setOf(WORDS.studiedWords, WORDS.doubtfulVerbs);
export const CHAT: Set<string> = setOf(WORDS.chatWords, WORDS.gotWords);
export const TESTS: Set<string> = setOf(WORDS.testWords);
export const PREPOSITIONS: Set<string> = setOf(WORDS.prepositions);
const SMALL_WORDS = setOf(WORDS.smallWords, WORDS.doubtfulVerbs);
export const FILLERS: Set<string> = new Set(["", ...VERBS, ...CHAT, ...TESTS, ...PREPOSITIONS, ...SMALL_WORDS]);
/** Before the mark, `1.1` or `9708.1.1` numbers a topic and is no date. */
const NUMBERING = /^\d+[.-]\d+$|^\d+\.\d+\.\d{1,3}$/;
const LONGEST_DATE_WORDS = 5;
/** `el viernes 5 de junio de 2027`. */
const LONGEST_OTHER_DATE_WORDS = 7;
const TIME_SPENT = new RegExp(`^\\d+ ?(?:${wordsFrom(({ timeSpent }) => timeSpent).join("|")})$`);
const MOST_FILLER_WORDS = 10;

export function sentenceOf(text: string, context: LineContext): Sentence {
  const words = wordsIn(text);
  const marks = marksIn(words);
  const { language } = context;
  return language && (context.isOtherLanguage || isInLanguage(text, words, language, true))
    ? { ...context, text, words: withSenses(text, words, marks, language), marks, isOtherLanguage: true }
    : { ...context, text, words, marks };
}

/** Whether no name would hold this date. */
export function isPlainDate(date: string): boolean {
  return WORDS.plainDates.test(dateInEnglish(date));
}

/** The words as they were typed, less any sign that only led on to the mark. */
export function typedText({ text, words }: Sentence, { start, end }: Stretch): string {
  return start < end
    ? text.slice(words[start]?.start, words[end - 1]?.end).replace(/ ?[:=,]$|(?<!\b\p{L}{1,2})[-–—]$| [-–—]$| ->$/u, "")
    : "";
}

/** Each way to read the words at one end of a stretch as filler, shortest first. */
export function fillersAt(sentence: Sentence, { start, end }: Stretch, side: "start" | "end"): Filler[] {
  const found: Filler[] = [{ length: 0, date: "" }];
  const room = Math.min(end - start, MOST_FILLER_WORDS);
  const next = (from: number, count: number): Stretch =>
    side === "start"
      ? { start: start + from, end: start + from + count }
      : { start: end - from - count, end: end - from };
  const longestDate = sentence.isOtherLanguage ? LONGEST_OTHER_DATE_WORDS : LONGEST_DATE_WORDS;
  for (const { length, date } of found) {
    const add = (count: number, own: string): unknown =>
      length + count > room ||
      found.some((other) => other.length === length + count) ||
      found.push({ length: length + count, date: own });
    if (FILLERS.has(sentence.words[next(length, 1).start]?.sense ?? "")) add(1, date);
    for (const count of [1, 2]) if (isTimeSpent(sentence, next(length, count))) add(count, date);
    for (let count = 1; count <= longestDate && length + count <= room && !date; count++) {
      const stretch = next(length, count);
      const words = plainText(sentence.words, stretch);
      if (!VERBS.has(words) && !(start === 0 && NUMBERING.test(words)) && isDate(sentence, words, stretch.end))
        add(count, words);
    }
  }
  return found.sort((a, b) => a.length - b.length);
}

export function isTimeSpent({ words, isOtherLanguage }: Sentence, stretch: Stretch): boolean {
  return isOtherLanguage === true && TIME_SPENT.test(plainText(words, stretch));
}

function isDate({ words, marks, today, isOtherLanguage, language }: Sentence, text: string, end: number): boolean {
  if (!isOtherLanguage) return WORDS.dateWords.test(text) && looksLikeDate(text, today);
  const following = words[end]?.sense ?? "";
  const mayNameFollow = (!FILLERS.has(following) || TESTS.has(following)) && !marks.some(({ start }) => start === end);
  return (
    !(mayNameFollow && mayBeginName(text)) &&
    WORDS.dateWords.test(dateInEnglish(text)) &&
    isDateIn(language, text) &&
    looksLikeDate(text, today)
  );
}

export function asFiller(sentence: Sentence, stretch: Stretch): Filler | undefined {
  const length = stretch.end - stretch.start;
  return fillersAt(sentence, stretch, "start").find((filler) => filler.length === length);
}

export function isAllFiller(sentence: Sentence): Filler | undefined {
  return asFiller(sentence, { start: 0, end: sentence.words.length });
}
