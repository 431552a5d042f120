import { checkMarksPerLog } from "../core/limits.js";
import { tidy } from "../core/text.js";
import type { Day } from "../scheduling/day.js";
import { looksLikeDate } from "./dates.js";
import { markShape } from "./marks.js";

/** One mark's part of a line, cut into its pieces but not yet checked. Any piece may be empty. */
export interface LogPieces {
  topic: string;
  mark: string;
  date: string;
  /** The topic and mark together, when the mark could as well be the end of the name. */
  wholeName?: string;
}

export interface LineContext {
  today: Day;
  isExistingName: (text: string) => boolean;
}

const LONGEST_MARK_WORDS = 4;
const LONGEST_DATE_WORDS = 5;
/** The comma of `8,5/10` separates nothing. */
const SEPARATOR = /([;\n；؛，،、]|(?<!\p{Nd}),|,(?!\p{Nd}+(?:[\s,;/%]|$)))/u;
const LONGEST_ENTRY_PARTS = 12;
/** Longer than any path with its mark and date, so not worth searching. */
const LONGEST_ENTRY = 700;

/** Cuts a `/log` line into its marks. A comma, semicolon or line break separates only after a mark. */
export function splitLogLine(line: string, context: LineContext): LogPieces[] {
  const parts = line.split(SEPARATOR);
  const entries: LogPieces[] = [];
  for (let start = 0; start < parts.length; ) {
    const { pieces, end } = nextEntry(parts, start, context);
    const previous = entries.at(-1);
    if (previous && !previous.date && isOnlyDate(pieces, context)) previous.date = pieces.topic;
    else if (pieces.topic || pieces.mark) entries.push(pieces);
    checkMarksPerLog(entries.length);
    start = end + 2;
  }
  return entries;
}

/** `parts` alternates text and separators. */
function nextEntry(parts: string[], start: number, context: LineContext): { pieces: LogPieces; end: number } {
  const through = (end: number): LogPieces => cutEntry(tidy(parts.slice(start, end + 1).join("")), context);
  if (!parts[start]?.trim()) return { pieces: through(start), end: start };

  const last = Math.min(parts.length - 1, start + 2 * LONGEST_ENTRY_PARTS);
  let first: { pieces: LogPieces; end: number } | undefined;
  for (let end = start; end <= last; end += 2) {
    const pieces = through(end);
    if (context.isExistingName(pieces.topic) && (pieces.mark || end === parts.length - 1)) return { pieces, end };
    // A doubtful mark may yet prove to be inside an existing name: `Unit 1, part 2 17/20`.
    if (pieces.mark) first ??= { pieces, end };
    if (pieces.mark && !pieces.wholeName) break;
  }
  return first ?? { pieces: through(parts.length - 1), end: parts.length - 1 };
}

function isOnlyDate({ topic, mark }: LogPieces, context: LineContext): boolean {
  return !mark && !context.isExistingName(topic) && looksLikeDate(topic, context.today);
}

interface Found {
  start: number;
  end: number;
  isCertain: boolean;
}

function cutEntry(text: string, { today, isExistingName }: LineContext): LogPieces {
  const nameOnly = { topic: text, mark: "", date: "" };
  if (text.length > LONGEST_ENTRY || isExistingName(text)) return nameOnly;
  const words = text.split(" ");
  const between = (start: number, end?: number): string => words.slice(start, end).join(" ");
  const cut = ({ start, end, isCertain }: Found): LogPieces => ({
    topic: between(0, start).replace(/ ?[:=]$| [-–—]$/, ""),
    mark: between(start, end),
    date: between(end),
    ...(isCertain || start === 0 ? {} : { wholeName: between(0, end) }),
  });

  const marks = marksIn(words);
  const isLast = ({ end }: Found): boolean => end === words.length;
  const endsLine = (found: Found): boolean => isLast(found) || looksLikeDate(between(found.end), today);
  const certain = marks.filter(({ isCertain }) => isCertain);
  const trailing =
    marks.find((found) => found.isCertain && isExistingName(between(0, found.start)) && endsLine(found)) ??
    certain.find((found) => found.start > 0 && endsLine(found)) ??
    certain.find(endsLine);
  if (trailing) return cut(trailing);

  const [leading] = certain;
  const doubtful = marks.find((found) => !found.isCertain && endsLine(found));
  if (doubtful && (!leading || isExistingName(between(0, doubtful.start)))) return cut(doubtful);
  if (!leading) return nameOnly;
  // What follows a mark can only be a date, and reading it as one says what is wrong with it.
  if (leading.start > 0) return cut(leading);

  const dateStart = isExistingName(between(leading.end))
    ? -1
    : words.findIndex(
        (_, index) =>
          index > leading.end && words.length - index <= LONGEST_DATE_WORDS && looksLikeDate(between(index), today),
      );
  const topicEnd = dateStart < 0 ? words.length : dateStart;
  const topic = between(leading.end, topicEnd).replace(/^(?:in|on|for) (?=.)/, (word) =>
    isExistingName(between(leading.end, topicEnd)) ? word : "",
  );
  return { topic, mark: between(0, leading.end), date: between(topicEnd) };
}

/** Every run of words that is shaped like a mark, from the left, each as long as it can be. */
function marksIn(words: string[]): Found[] {
  const found: Found[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(start + LONGEST_MARK_WORDS, words.length); end > start; end--) {
      const shape = markShape(words.slice(start, end).join(" "));
      if (!shape) continue;
      found.push({ start, end, isCertain: shape === "certain" });
      start = end - 1;
      break;
    }
  }
  return found;
}

/** A name with a mark inside it is more often a forgotten comma: `acids 17/20 moles`. */
export function holdsMark(name: string): boolean {
  return marksIn(name.split(" ")).some(({ start, isCertain }) => isCertain && start > 0);
}
