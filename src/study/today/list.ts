import { examsAsOf } from "../../planning/exam.js";
import { createReturnFinder } from "../../planning/expected-return.js";
import type { PlanSettings } from "../../planning/plan.js";
import { daysWork, type TodaysList, todaysList } from "../../planning/today.js";
import { isStarted, returnDay } from "../../planning/topic.js";
import type { Day } from "../../scheduling/day.js";
import { cachedRead } from "../core/cached-read.js";
import type { StudentContext, Topic } from "../core/context.js";
import { calendarOf, readTopics } from "../core/records.js";
import { type CoveringExam, coveringExams } from "../exams/exams.js";
import { EVERYTHING, type Part, topicsInPart } from "../syllabus/parts.js";

export function listSettings(context: StudentContext): PlanSettings<CoveringExam> {
  const { student, today } = context;
  return {
    today,
    rules: student,
    calendar: calendarOf(context),
    dailyLimit: student.dailyLimit,
    weekendLimit: student.weekendLimit,
    target: student.target,
    exams: examsAsOf(coveringExams(context), today),
  };
}

const LIST_TABLES = ["topics", "students", "exams", "pauses"] as const;
const wholeWork = cachedRead(LIST_TABLES, (context: StudentContext) =>
  daysWork(readTopics(context), listSettings(context)),
);
const wholeList = cachedRead(LIST_TABLES, (context: StudentContext) =>
  todaysList(readTopics(context), listSettings(context), wholeWork(context)),
);

export function hasTopicsLeft(context: StudentContext): boolean {
  return wholeWork(context).required.length > 0;
}

/** For a part of the syllabus, it is the list that the student would have if that were all of it. */
export function listToday(context: StudentContext, part: Part = EVERYTHING): TodaysList<Topic> {
  return part === EVERYTHING ? wholeList(context) : todaysList(topicsInPart(context, part), listSettings(context));
}

/** By topic id, the days that a receipt may name for these topics' next reviews. */
export function findReturnsToName(context: StudentContext, topics: readonly Topic[]): Map<number, Day | undefined> {
  const findReturn = createReturnFinder(readTopics(context), listSettings(context));
  return new Map(
    topics.filter(isStarted).map((topic) => [topic.id, topic.kind === "card" ? returnDay(topic) : findReturn(topic)]),
  );
}
