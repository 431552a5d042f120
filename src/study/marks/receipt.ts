import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { clip } from "../../core/text.js";
import { isSameName } from "../../parsing/names.js";
import { keepsMissing } from "../../planning/rest.js";
import type { Trend } from "../../planning/struggle.js";
import { trendOf } from "../../planning/struggle.js";
import type { Started } from "../../planning/topic.js";
import type { Day } from "../../scheduling/day.js";
import type { Mark } from "../../scheduling/mark.js";
import { encodeMark } from "../../scheduling/mark.js";
import type { StudentRules } from "../../scheduling/pass-marks.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { type MarkEntry, marksAmong } from "../../scheduling/replay.js";
import { sittingsOf } from "../../scheduling/sittings.js";
import type { StoredEntry } from "../../store/history.js";
import { historyOf } from "../../store/history.js";
import type { StoredPaper } from "../../store/papers.js";
import type { Topic } from "../../store/topics.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { topicsFor } from "../papers/papers.js";
import type { SubjectLevel } from "../progress/levels.js";
import { levelsOf } from "../progress/levels.js";
import type { PassMarkOffer } from "../settings/pass-marks.js";
import type { Basics } from "../syllabus/basics.js";
import { basicsOf } from "../syllabus/basics.js";
import { distinctName } from "../syllabus/find.js";
import type { Advice } from "../today/advice.js";
import { adviceFor } from "../today/advice.js";
import { findReturnsToName } from "../today/list.js";
import type { Points } from "../today/points.js";
import { pointsOf } from "../today/points.js";
import type { Parts } from "./parts.js";
import { possibleParts } from "./parts.js";

export interface Recorded {
  topic: Started<Topic>;
  mark: Mark;
  day: Day;
  entryId: number;
  isNewTopic: boolean;
  wasArchived: boolean;
  /** The mark before it on the same study day. */
  earlier?: StoredEntry & MarkEntry;
  /** After a correction, the lowest of the other marks on its day. */
  lowestBeside?: Mark;
}

export interface RecordedPaper extends StoredPaper {
  /** Of its subject. */
  level: SubjectLevel | undefined;
  /** Whether there are topics that it could be said to have covered. */
  hasTopics: boolean;
}

export interface Receipt extends Basics {
  rules: StudentRules;
  changeId: number;
  marks: Recorded[];
  papers: RecordedPaper[];
  /** For each topic whose scores that day may be parts of one test, the last of them and what they add up to. */
  totals: (Parts & { recorded: Recorded; total: Mark })[];
  /** By topic id. A topic has none where the plan may not keep its date. */
  returnDays: Map<number, Day | undefined>;
  isFirstEver: boolean;
  /** Absent unless these marks earned some. */
  points?: Points;
  /** Absent unless a topic is new, or these are the first marks. */
  advice?: Advice;
  trends: (Trend & { recorded: Recorded })[];
  passMarkOffer: PassMarkOffer | undefined;
}

/** What one log has stored. */
export interface StoredLog extends Pick<Receipt, "changeId" | "marks" | "isFirstEver" | "passMarkOffer"> {
  papers: StoredPaper[];
  misses: Recorded[];
  earnedPoints: boolean;
}

/** Gathers what there is to say of a log. */
export function buildReceipt(
  context: StudentContext,
  { marks: recorded, papers, misses, changeId, isFirstEver, passMarkOffer, earnedPoints }: StoredLog,
): Receipt {
  const levels = papers.length > 0 ? levelsOf(context) : [];
  const topics = recorded.map(({ topic }) => topic);
  const { today, sharedNameKeys } = basicsOf(context, topics);
  return {
    rules: context.student,
    today,
    sharedNameKeys,
    changeId,
    marks: recorded,
    papers: papers.map((paper) => ({
      ...paper,
      level: levels.find(({ subject }) => isSameName(subject, paper.subject)),
      hasTopics: topicsFor(context, paper).length > 0,
    })),
    totals: totalsIn(context, recorded),
    returnDays: findReturnsToName(context, topics),
    isFirstEver,
    points: earnedPoints ? pointsOf(context) : undefined,
    advice: isFirstEver || recorded.some(({ isNewTopic }) => isNewTopic) ? adviceFor(context) : undefined,
    trends: trendsIn(context, misses),
    passMarkOffer,
  };
}

function totalsIn(context: StudentContext, all: Recorded[]): Receipt["totals"] {
  const ids = all.map(({ entryId }) => entryId);
  const lastOfEach = new Map(all.map((recorded) => [recorded.topic, recorded]));
  return [...lastOfEach.values()].flatMap((recorded) => {
    const parts = recorded.earlier && possibleParts(context, recorded.entryId, ids);
    return parts ? { ...parts, recorded } : [];
  });
}

export function labelLog(context: StudentContext, recorded: Recorded[], [paper]: StoredPaper[]): Message {
  if (paper) return message("undo.label.paper", { name: paper.name, count: recorded.length });
  const [only] = recorded;
  if (only && recorded.length === 1) {
    const [mark, topic] = [only.mark, distinctName(context, only.topic)];
    return mark.kind === "quality"
      ? message("undo.label.rating", { topic })
      : message("undo.label.mark", { mark: encodeMark(mark), topic });
  }
  const topics = clip(recorded.map(({ topic }) => topic.name).join(", "), 120);
  return message("undo.label.marks", { count: recorded.length, topics });
}

function trendsIn(context: StudentContext, misses: Recorded[]): Receipt["trends"] {
  // A second mark on one day is no new sitting, and must not say the same again.
  const latest = misses.filter(({ topic, day, earlier }) => day === topic.progress.lastDay && !earlier);
  return latest.flatMap((recorded) => {
    const { topic } = recorded;
    if (!keepsMissing(topic.progress)) return [];
    const marks = marksAmong(historyOf(dbOf(context), topic.id));
    const trend = trendOf(sittingsOf(marks, () => rulesFor(context.student, topic)));
    return trend ? { ...trend, recorded } : [];
  });
}
