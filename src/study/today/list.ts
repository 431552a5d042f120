import { examsAsOf } from "../../planning/exam.js";
import { createReturnFinder } from "../../planning/expected-return.js";
import type { PlanSettings } from "../../planning/plan.js";
import { type TodaysList, todaysList } from "../../planning/today.js";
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

const wholeList = cachedRead(["topics", "students", "exams", "pauses"], (context: StudentContext) =>
  todaysList(readTopics(context), listSettings(context)),
);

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
