import { checkMarksPerLog } from "../core/limits.js";
import { tidy } from "../core/text.js";
import { withClearDates } from "./date-words.js";
import { withExistingTopic, withOtherTopic } from "./log-readings.js";
import {
  FILLERS,
  isAllFiller,
  type LineContext,
  type LogPieces,
  type Sentence,
  sentenceOf,
  typedText,
} from "./log-sentence.js";
import { COMMA_IN_TALLY } from "./marks.js";
import { ENGLISH_WORDS as WORDS, wordsOf } from "./vocabulary.js";

/** The comma of `8,5/10` separates nothing. */
const SEPARATOR = /([;\n；؛，،、]|(?<!\p{Nd}),|,(?!\p{Nd}+(?:[\s,;/%]|$)))/u;
const JOINERS = wordsOf(WORDS.joiners);
/** How many commas a name may hold. */
const LONGEST_ENTRY_PARTS = 12;
/** Longer than any path with its mark and date, so not worth searching. These two keep the time in step with the length. */
const LONGEST_ENTRY = 700;
const MOST_ENTRY_WORDS = 60;

/** Cuts a `/log` line into its marks. A comma, semicolon or line break separates only after a mark. */
export function splitLogLine(line: string, context: LineContext): LogPieces[] {
  const parts = withClearDates(line).replace(COMMA_IN_TALLY, " ").split(SEPARATOR);
  const entries: LogPieces[] = [];
  for (let start = 0; start < parts.length; ) {
    const previous = entries.at(-1);
    const part = tidy(parts[start] ?? "");
    // `moles 3/4, 5/6` goes on with the same topic.
    if (previous?.topic && isScore(previous.mark) && isScore(part) && !context.isExistingName(part)) {
      entries.push({ ...previous, mark: part });
      checkMarksPerLog(entries.length);
      start += 2;
      continue;
    }
    const filler = previous && fillerIn(part, parts[start + 1] === undefined || parts[start + 1] === ",", context);
    if (previous && filler && !(filler.date && previous.date)) {
      previous.date ||= filler.date;
      start += 2;
      continue;
    }
    const { found, end } = nextEntry(parts, start, context);
    for (const pieces of found.filter(({ topic, mark }) => topic || mark)) {
      const last = entries.at(-1);
      entries.push(last?.isDateLeading && !pieces.date ? { ...pieces, date: last.date, isDateLeading: true } : pieces);
    }
    checkMarksPerLog(entries.length);
    start = end + 2;
  }
  return entries;
}

function isScore(text: string): boolean {
  const [, score, outOf] = /^(-?\d+) ?\/ ?(\d+)$/.exec(text) ?? [];
  return Number(score) <= Number(outOf);
}

/** A heading such as `results:` or `today:` names no subject. */
export function withoutFillerHeadings(text: string, context: LineContext): string {
  return text.replace(/^(.{1,60}):[ \t]*$/gm, (line, heading) =>
    isAllFiller(sentenceOf(tidy(heading), context)) ? heading : line,
  );
}

/** A date or a remark after a mark belongs to that mark, unless it heads the lines below. */
function fillerIn(text: string, isTrailing: boolean, context: LineContext): { date: string } | undefined {
  if (!isTrailing || !isSearchable(text) || context.isExistingName(text)) return undefined;
  return isAllFiller(sentenceOf(text, context));
}

function isSearchable(text: string): boolean {
  return text.length <= LONGEST_ENTRY && text.split(" ").length <= MOST_ENTRY_WORDS;
}

/** `parts` alternates text and separators. */
function nextEntry(parts: string[], start: number, context: LineContext): { found: LogPieces[]; end: number } {
  const through = (end: number): string => tidy(parts.slice(start, end + 1).join(""));
  if (!through(start)) return { found: [], end: start };

  let first: { sentence: Sentence; end: number } | undefined;
  const last = Math.min(parts.length - 1, start + 2 * LONGEST_ENTRY_PARTS);
  for (let end = start; end <= last && isSearchable(through(end)); end += 2) {
    const sentence = sentenceOf(through(end), context);
    const existing = withExistingTopic(sentence);
    if (existing && (existing.mark || end === parts.length - 1)) return { found: [existing], end };
    // A doubtful mark may yet prove to be inside an existing name: `Unit 1, part 2 17/20`.
    if (!first && !existing && sentence.marks.length > 0 && withOtherTopic(sentence).mark) first = { sentence, end };
    if (sentence.marks.some(({ isCertain }) => isCertain)) break;
  }
  if (first) return { found: readJoined(first.sentence), end: first.end };
  const rest = through(parts.length - 1);
  const pieces = isSearchable(rest) ? withOtherTopic(sentenceOf(rest, context)) : { topic: rest, mark: "", date: "" };
  return { found: [pieces], end: parts.length - 1 };
}

function partOf(sentence: Sentence, start: number, end: number): Sentence {
  return sentenceOf(typedText(sentence, { start, end }), sentence);
}

function read(sentence: Sentence): LogPieces[] {
  const existing = withExistingTopic(sentence);
  return existing ? [existing] : readJoined(sentence);
}

/** `moles 5 and acids 6`. Bare numbers may be parts of names, so the first topic must be one that the student has. */
function readJoinedTopics(sentence: Sentence): LogPieces[] | undefined {
  const { words, marks } = sentence;
  const [first, second] = marks;
  if (!first || !second) return undefined;
  const joint = words.findIndex(({ sense }, index) => index >= first.end && JOINERS.includes(sense));
  const known = joint > 0 ? withExistingTopic(partOf(sentence, 0, joint)) : undefined;
  const others = known?.mark ? read(partOf(sentence, joint + 1, words.length)) : [];
  return known && others.length > 0 && others.every(({ topic, mark }) => topic && mark)
    ? [known, ...others]
    : undefined;
}

/** `moles 14/20 and acids 12/20`. With no word to join them, two marks part only between topics that the student has. */
function readJoined(sentence: Sentence): LogPieces[] {
  const { words, marks } = sentence;
  const [first, second] = marks.filter(({ isCertain }) => isCertain);
  const part = (start: number, end: number): Sentence => partOf(sentence, start, end);
  if (!first || !second) return readJoinedTopics(sentence) ?? [withOtherTopic(sentence)];

  const gaps = Array.from({ length: second.start - first.end + 1 }, (_, index) => first.end + index);
  // The `e` of `e coli` joins nothing.
  const beginsName = (gap: number): boolean =>
    sentence.isExistingName(typedText(sentence, { start: gap, end: second.start }));
  const joints = gaps.filter((gap) => JOINERS.includes(words[gap]?.sense ?? "") && !beginsName(gap));
  const joint =
    joints.find((gap) => withExistingTopic(part(0, gap))?.mark) ??
    joints.find((gap) => gap === first.end) ??
    joints.at(-1);
  if (joint !== undefined) return [...read(part(0, joint)), ...read(part(joint + 1, words.length))];
  const isKnown = (start: number, end: number): boolean => Boolean(withExistingTopic(part(start, end))?.mark);
  const gap = gaps.find((at) => isKnown(0, at) && (isKnown(at, second.end) || isKnown(at, words.length)));
  if (gap !== undefined) return [...read(part(0, gap)), ...read(part(gap, words.length))];
  // `acids 17/20 moles 4/20` has most likely lost its comma, which is a guess until the student agrees.
  const isList =
    first.start > 0 &&
    second.start > first.end &&
    second.end === words.length &&
    words.every(({ sense }) => !FILLERS.has(sense));
  if (!isList) return [withOtherTopic(sentence)];
  const [guess, rest] = [read(part(0, first.end)), read(part(first.end, words.length))];
  return [
    ...guess.map((pieces) => ({ ...pieces, leftover: typedText(sentence, { start: first.end, end: words.length }) })),
    ...rest,
  ];
}
