import { attempt, Refusal } from "../../core/refusal.js";
import { readPastDay } from "../../parsing/dates.js";
import { splitLogLine } from "../../parsing/log-line.js";
import { isUnlikelyName } from "../../parsing/log-names.js";
import type { LineContext, LogPieces } from "../../parsing/log-sentence.js";
import { readTypedMark, type TypedMark } from "../../parsing/marks.js";
import { flattenList, nameKey, readPath } from "../../parsing/names.js";
import type { Day } from "../../scheduling/day.js";
import { GRADE_TABLES } from "../../scheduling/grades.js";
import { percentOf } from "../../scheduling/mark.js";
import type { StudentContext, Topic } from "../student/context.js";
import { activeTopics, allTopics, topicsById } from "../student/records.js";
import { likelyTopics, nearMisses, topicsNamed, topicsUnder } from "../topics/find.js";
import type { NewMark } from "./record.js";
import type { MarkDoubt } from "./scales.js";
import { settleMark } from "./scales.js";

/** One mark of a `/log`, on its way from what was typed to what will be stored. */
export interface LogItem {
  /** Empty until the student names a topic. */
  text: string;
  /** Settled by the student: an existing topic, or a new one of that name. */
  topicId?: number | "new";
  mark?: TypedMark;
  wholeName?: string;
  /** The name with words that may be a date or a kind of test, and the day if they are not. */
  longer?: { text: string; day: Day };
  leftover?: string;
  isStudied?: boolean;
  day: Day;
  isDayDoubtful?: boolean;
}

/** What must be asked about an item before it can be stored. */
export type Doubt =
  | { about: "which topic"; candidates: Topic[] }
  | { about: "near miss"; candidates: Topic[] }
  | { about: "no topic"; candidates: Topic[] }
  | { about: "paper"; candidates: Topic[] }
  | { about: "new topic" }
  | { about: "no mark" }
  | { about: "longer name"; longer: NonNullable<LogItem["longer"]> }
  | { about: "leftover" }
  | MarkDoubt
  | { about: "day" };

const DAYS_BACK_WITHOUT_ASKING = 180;
const TOPICS_TO_OFFER = 6;

function lineContextOf(context: StudentContext): LineContext {
  // A sentence is tried in many cuts, so most must be ruled out without a search of every topic.
  const keys = new Set(allTopics(context).flatMap(({ nameKey: key, slug }) => [key, slug]));
  const mayExist = (text: string): boolean =>
    [text, text.slice(text.lastIndexOf(">") + 1)].some((name) => keys.has(nameKey(name.trim())));
  const tables = [GRADE_TABLES.standard, ...context.student.gradeChoices.map(({ table }) => table)];
  const grades = new Set(tables.flat().map(([grade]) => grade.toLowerCase()));
  return {
    today: context.askedOn.today,
    isExistingName: (text) => mayExist(text) && topicsNamed(context, text).length > 0,
    isGradeName: (word) => grades.has(word) || grades.has(word.replace(/[+-]$/, "")),
  };
}

export function readLogLine(context: StudentContext, line: string): LogItem[] {
  const items = splitLogLine(flattenList(line), lineContextOf(context)).map((pieces) => readPieces(context, pieces));
  return items.length > 0 ? items : [{ text: "", day: context.askedOn.today }];
}

/** Whether a message is plainly a log, whatever question is open. With `isStrict`, it could be no name or note. */
export function isPlainlyLog(context: StudentContext, line: string, isStrict: boolean): boolean {
  const items = attempt(() => readLogLine(context, line));
  if (items instanceof Refusal) return false;
  return items.every(({ text, mark, wholeName, leftover }) => {
    const isKnown = topicsNamed(context, text).length > 0;
    if (!isStrict) return mark !== undefined && text !== "" && (isKnown || !wholeName);
    const isSure =
      (mark?.kind === "score" || mark?.kind === "percent") && percentOf(mark) <= 100 && !wholeName && !leftover;
    return isSure && !line.includes("?") && (isKnown || topicsUnder(activeTopics(context), text).length === 0);
  });
}

/** Refuses anything in the pieces that no question could mend. */
export function readPieces(context: StudentContext, pieces: LogPieces): LogItem {
  const { topic, mark, date, wholeName, longerName, leftover, isStudied } = pieces;
  const typed = mark ? readTypedMark(mark) : undefined;
  if (topic && topicsNamed(context, topic).length === 0) readPath(topic);
  const past = attempt(() =>
    date ? readPastDay(date, context.askedOn) : { day: context.askedOn.today, isYearAssumed: false },
  );
  const item = { text: topic, mark: typed, wholeName, leftover, isStudied, day: context.askedOn.today };
  const isDateInName = longerName?.toLowerCase().includes(date) ?? false;
  // `6 June 1944` or `9/11` can be no mark's date, so it is part of the name.
  if (past instanceof Refusal && longerName && isDateInName) return { ...item, text: longerName };
  if (past instanceof Refusal) throw past;
  const { day, isYearAssumed } = past;
  const longer = longerName ? { text: longerName, day: isDateInName ? context.askedOn.today : day } : undefined;
  return {
    ...item,
    longer,
    day,
    isDayDoubtful: isYearAssumed && context.askedOn.today - day > DAYS_BACK_WITHOUT_ASKING,
  };
}

/** The item as a mark to store, or the first thing to ask about it. */
export function resolveItem(context: StudentContext, item: LogItem): NewMark | Doubt {
  const topic = resolveTopic(context, item);
  if ("about" in topic) return topic;
  if (!item.mark) return { about: "no mark" };
  const mark = settleMark(context.student, topic.subject, item.mark);
  if ("about" in mark) return mark;
  if (item.leftover) return { about: "leftover" };
  return item.isDayDoubtful ? { about: "day" } : { topic, mark, day: item.day };
}

function resolveTopic(
  context: StudentContext,
  { text, topicId, wholeName, longer }: LogItem,
): NewMark["topic"] | Doubt {
  if (topicId === "new") return readPath(text);
  const chosen = topicId === undefined ? undefined : topicsById(context).get(topicId);
  if (chosen) return chosen;
  if (!text) return { about: "no topic", candidates: likelyTopics(context, "", TOPICS_TO_OFFER) };

  const named = topicsNamed(context, text);
  if (named.length > 1) return { about: "which topic", candidates: named };
  if (named[0]) return named[0];

  const covered = topicsUnder(activeTopics(context), text);
  if (covered.length > 0) return { about: "paper", candidates: covered };

  const path = readPath(text);
  // `Chapter 13` beside `Chapter 12` is a new chapter, not a slip for the old one.
  const near = nearMisses(context, path).filter(({ name }) => !wholeName || !/\d$/.test(name));
  if (near.length > 0) return { about: "near miss", candidates: near };
  if (longer && !wholeName) return { about: "longer name", longer };
  return wholeName || isUnlikelyName(path.name) ? { about: "new topic" } : path;
}
