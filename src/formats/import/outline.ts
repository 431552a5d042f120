import { LIMITS } from "../../core/limits.js";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { textRefusal } from "../../core/refusal.js";
import { readPastDay } from "../../parsing/dates.js";
import { findLanguage } from "../../parsing/glossary.js";
import { splitLogLine } from "../../parsing/log-line.js";
import { guessLanguage } from "../../parsing/log-senses.js";
import type { LogPieces } from "../../parsing/log-sentence.js";
import { mayHoldScore } from "../../parsing/marks.js";
import { placedByCode, readName, readPath, readPathList, type TopicPath } from "../../parsing/names.js";
import { readQuestion } from "../../parsing/questions.js";
import { notInFuture } from "../../parsing/timestamps.js";
import { incomingCard } from "./cards.js";
import type { Collector } from "./collector.js";
import { linePlace, type OutlineLine } from "./document.js";
import { createDateReader, isDateShaped } from "./file-dates.js";
import { createMarkReader } from "./file-marks.js";
import { checkLooksLikeNames, findCardSplitter } from "./names-check.js";
import { checkNothingIsLost } from "./questions/file-question.js";
import { looksAsked, looksLikeStem } from "./questions/written-choices.js";
import { RANKS } from "./readers/list.js";
import type { ReadContext } from "./reading.js";
import { isSummaryName } from "./table/rows.js";

interface Item extends OutlineLine {
  /** Outermost first. */
  headings: string[];
  isHeading: boolean;
  isLikeChoice?: boolean;
}

/** `3 Nov 2026 Vectors` is a dated mark, and `6 June 1944` a topic. */
const RECENT_YEAR = /\b20[2-9]\d\b/;

function leavesOf(lines: OutlineLine[]): Item[] {
  // Spreading a line into an item is slow enough to delay the refusal of a huge list.
  const items = lines.map(
    ({ number, text, rank, code, leadsOn }): Item => ({
      number,
      text,
      rank,
      code,
      leadsOn,
      headings: [],
      isHeading: false,
      isLikeChoice: false,
    }),
  );
  const open: Item[] = [];
  for (const item of items) {
    while ((open.at(-1)?.rank ?? -Infinity) >= item.rank) open.pop();
    for (const heading of open) heading.isHeading = true;
    item.headings = open.slice(-3).map((heading) => heading.text);
    const parent = open.at(-1);
    const isLettered = item.rank % RANKS.perIndent === RANKS.lettered;
    item.isLikeChoice =
      parent &&
      (isLettered
        ? parent.leadsOn || looksLikeStem(parent.text)
        : parent.rank >= RANKS.label && looksAsked(parent.text));
    open.push(item);
  }
  return items.filter(({ isHeading }) => !isHeading);
}

/** Of three levels of heading, the outermost is the document's title. */
function placeOf({ headings }: Item): Omit<TopicPath, "name"> {
  const [subject = "", section = ""] = headings.slice(-2).map(readName);
  return { subject, section };
}

function pathIn(item: Item, path: TopicPath): TopicPath & { slug?: string } {
  const placed = placedByCode(path.subject ? path : { ...placeOf(item), name: path.name }, item.code);
  return item.code ? { ...placed, slug: item.code } : placed;
}

/** Reads an outline into `collector`, and returns what kind it was. */
export function readOutline(lines: OutlineLine[], collector: Collector, context: ReadContext): Message {
  const items = leavesOf(lines);
  collector.noteHeadings(lines.length - items.length);
  const each = (read: (item: Item) => void): void => {
    for (const item of items) collector.row(linePlace(item.number), () => read(item));
  };

  const splitSides = findCardSplitter(items, context);
  if (splitSides) {
    each((item) => {
      const sides = splitSides(item.text);
      if (!sides) throw textRefusal("file.row.notCard", item.text);
      checkNothingIsLost(sides);
      collector.card(incomingCard(placeOf(item), readQuestion(...sides)));
    });
    return message("import.kind.cards");
  }
  const unmarked = items.filter((item) => marksIn(item, context).length === 0);
  // In a list of marks, the few other lines are its subjects and dates.
  if (2 * unmarked.length > items.length)
    checkLooksLikeNames(
      unmarked.map(({ text, headings, isLikeChoice }) => ({ text, parent: headings.at(-1), isLikeChoice })),
      context,
    );
  if (unmarked.length < items.length) return readMarkLines(items, collector, context);
  each((item) => {
    const isSeveral =
      items.length === 1 ||
      (item.text.includes(";") && (item.text.length > LIMITS.nameLength || item.text.includes(" > ")));
    const paths = (isSeveral ? readPathList(item.text) : [readPath(item.text)]).map((path) => pathIn(item, path));
    for (const path of paths) collector.topic(path);
  });
  return message("import.kind.topics");
}

/** Only a score or a percentage counts, as `Unit 12` and `Paper Q4` are names. */
function marksIn({ text }: Item, { today, language }: ReadContext): LogPieces[] {
  if (!mayHoldScore(text)) return [];
  // A list is no sentence, so its names are taken whole, and `Unit1/2` is one of them.
  if (/^[^/%]*\p{L}\d+\/\d+$/u.test(text)) return [];
  // A syllabus gives a topic's weight in brackets.
  if (/^[^/]*\([\d.]+ ?%\)$/.test(text)) return [];
  const pieces = splitLogLine(text, {
    today,
    language: findLanguage(language) ?? guessLanguage(text),
    isExistingName: () => false,
    isGradeName: () => false,
  }).map((cut) =>
    cut.longerName && !RECENT_YEAR.test(cut.date)
      ? { ...cut, topic: cut.longerName, date: cut.longerName.toLowerCase().includes(cut.date) ? "" : cut.date }
      : cut,
  );
  const isPlain = ({ topic, mark, wholeName, leftover }: LogPieces) =>
    topic && mark && !wholeName && !leftover && !text.startsWith(mark);
  return pieces.every(isPlain) ? pieces : [];
}

function readMarkLines(items: Item[], collector: Collector, context: ReadContext): Message {
  const lines = items.map((item) => ({ item, pieces: marksIn(item, context) }));
  const all = lines.flatMap(({ pieces }) => pieces);
  const texts = [...all.map(({ date }) => date), ...items.flatMap(({ text, headings }) => [text, ...headings])];
  const readDate = createDateReader(texts.filter(isDateShaped), context);
  const given = all.map(({ mark }) => mark);
  const readMark = createMarkReader(given, undefined, context);
  const lastOrdinary = lines.findLastIndex(({ pieces }) => !isSummaryName(pieces[0]?.topic ?? "", true));
  let block: string[] = [];
  for (const [index, { item: listed, pieces }] of lines.entries()) {
    // In a flat list, a line with no mark that opens a block of marks is its subject.
    const opensBlock = lines[index - 1]?.item.number !== listed.number - 1;
    const isHeading =
      opensBlock && pieces.length === 0 && listed.headings.length === 0 && Boolean(lines[index + 1]?.pieces.length);
    if (isHeading) {
      block = [listed.text];
      collector.noteHeadings(1);
      continue;
    }
    const above = listed.headings.length > 0 ? listed.headings : block;
    const item = { ...listed, headings: above.filter((heading) => !isDateShaped(heading)) };
    const place = linePlace(item.number);
    if (pieces.length === 1 && isSummaryName(pieces[0]?.topic ?? "", index > lastOrdinary)) {
      collector.skip({ place, cause: message("file.skipped.summary") });
      continue;
    }
    collector.row(place, () => {
      if (pieces.length === 0) collector.topic(pathIn(item, readPath(item.text)));
      const marks = pieces.map(({ topic, mark, date: own }) => {
        const date = own || (above.findLast(isDateShaped) ?? "");
        const day = !date
          ? context.today
          : isDateShaped(date)
            ? notInFuture(readDate(date), date, context)
            : readPastDay(date, context).day;
        const path = pathIn(item, readPath(topic.replace(/\s*[-–:,]$/, "")));
        return { path, day, mark: readMark(mark), isUndated: !date };
      });
      for (const { path, ...entry } of marks) collector.mark(path, { source: "import", ...entry });
    });
  }
  return message("import.kind.marks");
}
