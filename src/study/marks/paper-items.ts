import { message } from "../../core/message.js";
import { Refusal, refusal } from "../../core/refusal.js";
import { CHAT } from "../../parsing/log-sentence.js";
import { wordsIn } from "../../parsing/log-words.js";
import { nameKey } from "../../parsing/names.js";
import { holdsMark, splitPaperLine } from "../../parsing/paper-line.js";
import { ENGLISH_WORDS as WORDS } from "../../parsing/vocabulary.js";
import type { StudentContext } from "../core/context.js";
import { looksLikePaper, ownSubject, placePaper } from "../papers/naming.js";
import { topicsNamed } from "../syllabus/find.js";
import type { LogItem } from "./log-items.js";
import { lineContextOf, readLogLine, readPieces } from "./log-items.js";
import { addedUp } from "./parts.js";

const EXAMPLE = message("paper.add.breakdownExample");
const severalMarks = (): Refusal => new Refusal(message("paper.severalMarks"), EXAMPLE);

/** A paper and its breakdown, as the items of one log, so that any doubt is asked about in the same way. */
export function readPaperItems(context: StudentContext, line: string, breakdown: string): LogItem[] {
  const paper = readPieces(context, splitPaperLine(line, lineContextOf(context)));
  if (holdsMark(paper.text)) throw severalMarks();
  const parts = breakdown.trim()
    ? readLogLine(context, withoutLabels(breakdown)).map((part) => checkedPart(context, part))
    : [];
  const subject = placePaper(context, paper.text).subject || sharedSubject(context, parts);
  // Before any question is asked, so that it is asked once, and a part may be negative.
  const totals = addedUp(
    parts.map((part) => ({ ...part, day: paper.day, isDayDoubtful: false, subject, isPart: true })),
    ({ text }) => nameKey(text) || undefined,
  );
  return [{ ...paper, topicId: "paper", subject }, ...totals];
}

/** A line for `/log`, which may be a paper with a breakdown after its arrow. */
export function readLogOrPaper(context: StudentContext, text: string): LogItem[] {
  const [line = "", ...rest] = text.split(/->|→/);
  const [head, another] = rest.length > 0 ? readLogLine(context, line) : [];
  const isPaper =
    head?.mark &&
    !another &&
    topicsNamed(context, head.text).length === 0 &&
    (ownSubject(context, head.text) !== undefined ||
      looksLikePaper(context, head.longer?.text ?? head.text, head.mark));
  return isPaper ? readPaperItems(context, line, rest.join(" ")) : readLogLine(context, text);
}

/** `Q1 Bonding 5/6` would be read as a rating and a date. */
function withoutLabels(breakdown: string): string {
  return breakdown.replace(/(?<=^|[,;\n])\s*([^,;\n]*)/g, (whole, part: string) => {
    const rest = part.replace(WORDS.questionLabels, "");
    return /^\p{L}{2}/u.test(rest) ? rest : whole;
  });
}

function checkedPart(context: StudentContext, part: LogItem): LogItem {
  if (topicsNamed(context, part.text).length > 0) return part;
  if (part.text && !part.text.replace(WORDS.questionLabels, ""))
    throw refusal("paper.byQuestion", { text: part.text }, EXAMPLE);
  if (WORDS.paperNames.test(part.text)) throw severalMarks();
  return part;
}

function sharedSubject(context: StudentContext, parts: LogItem[]): string {
  const [only = "", another] = new Set(
    parts.flatMap(({ text }) => topicsNamed(context, text)).map(({ subject }) => subject),
  );
  return another === undefined ? only : "";
}

/** `biology mock C` and `UWorld block 14 26/40` can be nothing but papers. */
export function readSurePaper(context: StudentContext, text: string): LogItem | undefined {
  const isBlock = WORDS.blockNames.test(text);
  if ((!isBlock && !/ [A-Za-z][*+-]?$/.test(text.trim())) || /\n|->|→|[,;?]/.test(text)) return undefined;
  const pieces = splitPaperLine(text, lineContextOf(context));
  const { topic, mark } = pieces;
  if (!mark || topicsNamed(context, topic).length + topicsNamed(context, text).length > 0 || holdsMark(topic))
    return undefined;
  const isGraded =
    !/\d/.test(mark) &&
    /[A-Z][*+-]?$|[*+-]$/.test(mark) &&
    (ownSubject(context, topic) !== undefined || WORDS.paperNames.test(topic));
  const isShort =
    topic.split(" ").length <= MOST_SURE_NAME_WORDS && !wordsIn(topic).some(({ plain }) => CHAT.has(plain));
  return isShort && (isBlock || isGraded) ? { ...readPieces(context, pieces), topicId: "paper" } : undefined;
}

const MOST_SURE_NAME_WORDS = 4;
