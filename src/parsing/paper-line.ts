import { tidy } from "../core/text.js";
import type { LineContext, LogPieces } from "./log-sentence.js";
import { asFiller, PREPOSITIONS, sentenceOf, typedText } from "./log-sentence.js";
import type { FoundMark } from "./log-words.js";
import { marksIn, wordsIn } from "./log-words.js";
import { ENGLISH_WORDS as WORDS } from "./vocabulary.js";

/** Below this, a number at the end is likelier the paper's than its mark. */
const LOWEST_BARE_MARK = 21;
const CODE = /^\d{4}\/\d\d$/;
const LONGEST_LINE = 700;

/** Cuts up `Chemistry > June 2022 Paper 1 62/105 yesterday`. A paper's name is full of dates and numbers, so it is kept whole. */
export function splitPaperLine(line: string, context: LineContext): LogPieces {
  const text = tidy(line);
  const sentence = sentenceOf(text.length > LONGEST_LINE ? "" : text, context);
  const { words, marks } = sentence;
  const after = ({ end }: FoundMark) => ({ start: end, end: words.length });
  const isTrailing = (mark: FoundMark): boolean => mark.start > 0 && asFiller(sentence, after(mark)) !== undefined;
  const certain = marks.filter(({ isCertain }) => isCertain);
  // The first that will do, as `62/105 3/12` ends in a date, and `9701/22 62/105` does not.
  const mark =
    certain.find((each) => isTrailing(each) && !CODE.test(each.text)) ??
    certain.at(-1) ??
    marks.findLast((each) => isTrailing(each) && isMark(each));
  if (!mark) return withGrade(text, context);

  if (mark.start === 0) {
    const start = mark.end + Number(PREPOSITIONS.has(words[mark.end]?.sense ?? ""));
    return { topic: typedText(sentence, { start, end: words.length }), mark: mark.text, date: "" };
  }
  const topic = typedText(sentence, { start: 0, end: mark.start });
  return { topic, mark: mark.text, date: asFiller(sentence, after(mark))?.date ?? typedText(sentence, after(mark)) };
}

function isMark({ text }: FoundMark): boolean {
  const number = Number(text);
  return Number.isNaN(number) ? /\d/.test(text) : number >= LOWEST_BARE_MARK && number <= 100;
}

/** The B of `Paper 1 B` is a grade, and that of `Paper B` is not. */
function withGrade(text: string, { isGradeName }: LineContext): LogPieces {
  const [, topic = "", last = ""] = /^(.*) (\D{1,3})$/.exec(text) ?? [];
  const isGrade = isGradeName(last.toLowerCase()) && !WORDS.doubtfulPaperNames.test(topic);
  return isGrade ? { topic, mark: last, date: "" } : { topic: text, mark: "", date: "" };
}

/** Whether a paper's name has swallowed a score or a percentage. */
export function holdsMark(name: string): boolean {
  return marksIn(wordsIn(name)).some(({ text, isCertain }) => {
    const [score = 0, outOf = 100] = text.match(/[\d.]+/g)?.map(Number) ?? [];
    return isCertain && /[/%]/.test(text) && score <= outOf;
  });
}
