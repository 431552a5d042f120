import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { readPastDay } from "../../parsing/dates.js";
import { holdsMark, type LogPieces, splitLogLine } from "../../parsing/log-line.js";
import { percentMark, readMark, scoreMark, type TypedMark } from "../../parsing/marks.js";
import { flattenList, readPath } from "../../parsing/names.js";
import type { Day } from "../../scheduling/day.js";
import type { Mark } from "../../scheduling/mark.js";
import type { StudentContext, Topic } from "../student/context.js";
import { activeTopics, topicsById } from "../student/records.js";
import { likelyTopics, nearMisses, topicsNamed, topicsUnder } from "../topics/find.js";
import type { NewMark } from "./record.js";

/** One mark of a `/log`, on its way from what was typed to what will be stored. */
export interface LogItem {
  /** Empty until the student names a topic. */
  text: string;
  /** Settled by the student: an existing topic, or a new one of that name. */
  topicId?: number | "new";
  mark?: TypedMark;
  wholeName?: string;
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
  | { about: "scale"; value: number }
  | { about: "day" };

const DAYS_BACK_WITHOUT_ASKING = 180;
const TOPICS_TO_OFFER = 6;

export function readLogLine(context: StudentContext, line: string): LogItem[] {
  const isExistingName = (text: string): boolean => topicsNamed(context, text).length > 0;
  const items = splitLogLine(flattenList(line), { today: context.today, isExistingName }).map((pieces) =>
    readPieces(context, pieces),
  );
  return items.length > 0 ? items : [{ text: "", day: context.today }];
}

/** Refuses anything in the pieces that no question could mend. */
export function readPieces(context: StudentContext, { topic, mark, date, wholeName }: LogPieces): LogItem {
  const typed = mark ? readMark(mark) : undefined;
  const isKnownName = topicsNamed(context, topic).length > 0;
  if (topic && !isKnownName) readPath(topic);
  // `Physics 201` may be a name, but `acids 201` is a bad mark.
  if (typed?.kind === "number" && (isKnownName || !wholeName || typed.value < 0)) percentMark(typed.value);
  const { day, isYearAssumed } = date ? readPastDay(date, context) : { day: context.today, isYearAssumed: false };
  const isDayDoubtful = isYearAssumed && context.today - day > DAYS_BACK_WITHOUT_ASKING;
  return { text: topic, mark: typed, wholeName, day, isDayDoubtful };
}

/** Undefined for a bare number that could be out of 10 or out of 100. */
function settleScale(context: StudentContext, typed: TypedMark): Mark | undefined {
  if (typed.kind !== "number") return typed;
  if (typed.value > 10 || typed.value <= 0) return percentMark(typed.value);
  return context.student.ruleSet === "fluent" ? scoreMark(typed.value, 10) : undefined;
}

/** A mark given in answer to a question, where there is no asking again. */
export function readLoneMark(context: StudentContext, text: string): Mark {
  const typed = readMark(text);
  const mark = settleScale(context, typed);
  if (mark) return mark;
  const value = typed.kind === "number" ? typed.value : "";
  throw new Refusal(message("log.scaleUnclear", { value }));
}

/** The item as a mark to store, or the first thing to ask about it. */
export function resolveItem(context: StudentContext, item: LogItem): NewMark | Doubt {
  const topic = resolveTopic(context, item);
  if ("about" in topic) return topic;
  if (!item.mark) return { about: "no mark" };
  const mark = settleScale(context, item.mark);
  if (!mark) return { about: "scale", value: item.mark.kind === "number" ? item.mark.value : 0 };
  return item.isDayDoubtful ? { about: "day" } : { topic, mark, day: item.day };
}

function resolveTopic(context: StudentContext, { text, topicId, wholeName }: LogItem): NewMark["topic"] | Doubt {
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
  // `Moles B+` is likelier a grade for Moles than a new topic.
  if (/ [a-fu][*+-]?$/i.test(text))
    near.push(...topicsNamed(context, text.slice(0, text.lastIndexOf(" "))).filter((topic) => !near.includes(topic)));
  if (near.length > 0) return { about: "near miss", candidates: near };
  return wholeName || holdsMark(path.name) ? { about: "new topic" } : path;
}
