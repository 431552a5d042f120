import { present } from "../../core/lists.js";
import { percentOf } from "../../scheduling/mark.js";
import { mean } from "../../scheduling/summary.js";
import { findEntry } from "../../store/history.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { topicById } from "../core/records.js";
import type { TopicRise } from "../progress/rises.js";
import { findRises } from "../progress/rises.js";
import { partWithKey } from "../syllabus/parts.js";
import type { DayOverview } from "../today/overview.js";
import { dayOverview } from "../today/overview.js";
import { pointsOf } from "../today/points.js";
import type { AskedQuestion, Round, RoundStep } from "./round.js";
import { isAnswered, stepsOfMark } from "./round.js";

/** What a round came to. Second goes count for nothing here. */
export interface RoundResult {
  round: Round;
  /** These count questions and cards, or in a round with no other score, ratings. */
  rightCount: number;
  scoredCount: number;
  answeredCount: number;
  /** Of the test marks that the student gave, if there were any. */
  meanPercent?: number;
  missed: { topic?: Topic; question?: AskedQuestion }[];
  rises: TopicRise[];
  /** How many questions and cards were right that had been missed before. */
  mendedCount: number;
  /** A topic's questions were left part of the way through, so it has no mark. */
  isUnmarked: boolean;
  /** The student has not yet said whether they want reminders, and this is their first day. */
  offersReminder: boolean;
  day: DayOverview;
}

export function readRoundResult(context: StudentContext, round: Round): RoundResult {
  const { today } = context;
  const isUndone = (step: RoundStep): boolean =>
    stepsOfMark(round, step).some(
      ({ topicId, entryId = 0 }) => (topicById(context, topicId)?.lastEntryId ?? 0) < entryId,
    );
  const answered = round.steps.filter(
    (step) => isAnswered(step) && !step.isCarried && !(step.kind === "card" && step.isSecondGo) && !isUndone(step),
  );
  const right = answered.filter(({ outcome }) => outcome === "right");
  const isFirstResult = (step: RoundStep): boolean =>
    step.entryId !== undefined && step.kind !== "card" && !(step.kind === "rating" && step.reason === "retry");
  const marked = present(answered.filter(isFirstResult).map(({ topicId }) => topicById(context, topicId)));
  const tests = answered.flatMap(({ kind, entryId = 0 }) => {
    const entry = kind === "rating" ? findEntry(dbOf(context), context.student.id, entryId) : undefined;
    return entry && "mark" in entry && entry.mark.kind !== "quality" ? percentOf(entry.mark) : [];
  });
  const asked = answered.filter(({ kind }) => kind !== "rating");
  const scored = asked.length + tests.length > 0 ? asked : answered;
  return {
    round,
    meanPercent: tests.length > 0 ? mean(tests) : undefined,
    rightCount: scored.filter(({ outcome }) => outcome === "right").length,
    scoredCount: scored.length,
    answeredCount: answered.length,
    missed: answered
      .filter(({ outcome }) => outcome === "wrong")
      .map((step) =>
        step.kind === "rating" ? { topic: topicById(context, step.topicId) } : { question: step.question },
      ),
    rises: findRises(context, marked, today, today),
    mendedCount: right.filter((step) => step.kind !== "rating" && step.wasMissed).length,
    isUnmarked: answered.some(
      (step) => step.kind === "question" && !stepsOfMark(round, step).some(({ entryId }) => entryId),
    ),
    offersReminder:
      context.student.reminderMinute === null &&
      answered.some(({ entryId }) => entryId) &&
      pointsOf(context).total === pointsOf(context).today,
    day: dayOverview(context, partWithKey(context, round.partKey)),
  };
}
