import { attempt, Refusal, unlessRefused } from "../../core/refusal.js";
import { readPastDay } from "../../parsing/dates.js";
import { findLanguage } from "../../parsing/glossary.js";
import { splitLogLine, withoutFillerHeadings } from "../../parsing/log-line.js";
import type { LineContext, LogPieces } from "../../parsing/log-sentence.js";
import { mayHoldScore, readTypedMark, type TypedMark } from "../../parsing/marks.js";
import { flattenList, nameKey, readPath } from "../../parsing/names.js";
import type { Day } from "../../scheduling/day.js";
import { GRADE_TABLES } from "../../scheduling/grades.js";
import { percentOf } from "../../scheduling/mark.js";
import type { StudentContext } from "../core/context.js";
import { readTopics } from "../core/records.js";
import { topicsNamed, topicsUnder } from "../syllabus/find.js";

/** One mark of a `/log`, on its way from what was typed to what will be stored. */
export interface LogItem {
  /** Empty until the student names a topic. */
  text: string;
  /** Settled by the student: an existing topic, a new one of that name, or a paper and no topic. */
  topicId?: number | "new" | "paper";
  /** For a paper and its parts, the subject to go by where the text names none. */
  subject?: string;
  /** It is from a paper's breakdown, where one topic's scores add up. */
  isPart?: boolean;
  mark?: TypedMark;
  wholeName?: string;
  /** The name with words that may be a date or a kind of test, and the day if they are not. */
  longer?: { text: string; day: Day };
  /** It came with words that were not understood. */
  leftover?: string;
  /** It is only a guess at what the message meant, so it needs a yes. */
  isUnsure?: boolean;
  /** The student has said which topic its text means. */
  isNickname?: boolean;
  /** It takes the place of this entry. */
  corrects?: { entryId: number; isTopicNew: boolean };
  isStudied?: boolean;
  day: Day;
  isDayDoubtful?: boolean;
}

const DAYS_BACK_WITHOUT_ASKING = 180;
const NAME_AND_SCORE = /^(\S.*\S) (\d+\/\d+|\d+%)$/;

export function lineContextOf(context: StudentContext): LineContext {
  // A sentence is tried in many cuts, so most must be ruled out without a search of every topic.
  const keys = new Set(readTopics(context, "with archived").flatMap(({ nameKey: key, slug }) => [key, slug]));
  const mayExist = (text: string): boolean =>
    [text, text.slice(text.lastIndexOf(">") + 1)].some((name) => keys.has(nameKey(name.trim())));
  const tables = [GRADE_TABLES.standard, ...context.student.gradeChoices.map(({ table }) => table)];
  const grades = new Set(tables.flat().map(([grade]) => grade.toLowerCase()));
  return {
    today: context.askedOn.today,
    language: findLanguage(context.student.language),
    isExistingName: (text) => mayExist(text) && topicsNamed(context, text).length > 0,
    isGradeName: (word) => grades.has(word) || grades.has(word.replace(/[+-]$/, "")),
  };
}

/** Most lines are a topic's own name and a score, and reading them as a sentence was a tenth of `/log`. */
export function plainPieces(context: StudentContext, line: string): LogPieces | undefined {
  const [, topic, mark] = NAME_AND_SCORE.exec(line) ?? [];
  if (!topic || !mark) return undefined;
  const [key, wholeKey] = [nameKey(topic), nameKey(line)];
  const [only, another] = readTopics(context, "with archived").filter(
    (each) => each.nameKey === key || each.nameKey === wholeKey,
  );
  return only?.nameKey === key && !another ? { topic, mark, date: "" } : undefined;
}

export function readLogLine(context: StudentContext, line: string): LogItem[] {
  const plain = plainPieces(context, line);
  if (plain) return [readPieces(context, plain)];
  const lineContext = lineContextOf(context);
  const items = splitLogLine(flattenList(withoutFillerHeadings(line, lineContext)), lineContext).map((pieces) =>
    readPieces(context, pieces),
  );
  return items.length > 0 ? items : [{ text: "", day: context.askedOn.today }];
}

/** Whether a message is plainly a log, whatever question is open. With `isStrict`, it could be no name or note. */
export function isPlainlyLog(context: StudentContext, line: string, isStrict: boolean): boolean {
  const items = unlessRefused(() => readLogLine(context, line));
  if (!items) return false;
  return items.every(({ text, mark, wholeName, leftover }) => {
    const isKnown = topicsNamed(context, text).length > 0;
    if (!isStrict) return mark !== undefined && text !== "" && (isKnown || !wholeName);
    const isSure =
      (mark?.kind === "score" || mark?.kind === "percent") && percentOf(mark) <= 100 && !wholeName && !leftover;
    return isSure && !line.includes("?") && (isKnown || topicsUnder(readTopics(context), text).length === 0);
  });
}

/** Whether a message gives a score or a percentage for a topic that the student has. */
export function isLogOfOwnTopic(context: StudentContext, line: string): boolean {
  return (
    mayHoldScore(line) &&
    isPlainlyLog(context, line, true) &&
    readLogLine(context, line).every(({ text }) => topicsNamed(context, text).length > 0)
  );
}

/** Refuses anything in the pieces that no question could mend. */
export function readPieces(context: StudentContext, pieces: LogPieces): LogItem {
  const { topic, mark, date, wholeName, longerName, leftover, isStudied } = pieces;
  const typed = mark ? readTypedMark(mark) : undefined;
  if (topic && topicsNamed(context, topic).length === 0) readPath(topic);
  const item = { text: topic, mark: typed, wholeName, leftover, isStudied, day: context.askedOn.today };
  if (!date && !longerName) return item;
  const past = date ? attempt(() => readPastDay(date, context.askedOn)) : { day: item.day, isYearAssumed: false };
  const isDateInName = longerName?.toLowerCase().includes(date) ?? false;
  // `6 June 1944` or `9/11` can be no mark's date, so it is part of the name.
  if (past instanceof Refusal && longerName && isDateInName) return { ...item, text: longerName };
  if (past instanceof Refusal) throw past;
  const { day, isYearAssumed } = past;
  const longer = longerName ? { text: longerName, day: isDateInName ? item.day : day } : undefined;
  return { ...item, longer, day, isDayDoubtful: isYearAssumed && item.day - day > DAYS_BACK_WITHOUT_ASKING };
}

/** The mark in `i got 14 out of 20`, or in any other sentence that names no topic and no day. */
export function findMarkInSentence(context: StudentContext, text: string): string | undefined {
  const [only, another] = unlessRefused(() => splitLogLine(text, lineContextOf(context))) ?? [];
  return only?.mark && !only.topic && !only.date && !only.leftover && !another ? only.mark : undefined;
}
