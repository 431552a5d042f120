import type { PlanSettings } from "../../planning/plan.js";
import { type TodaysList, todaysList } from "../../planning/today.js";
import type { StudentContext, Topic } from "../core/context.js";
import { calendarOf } from "../core/records.js";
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
    exams: coveringExams(context),
  };
}

/** For a part of the syllabus, it is the list that the student would have if that were all of it. */
export function listToday(context: StudentContext, part: Part = EVERYTHING): TodaysList<Topic> {
  return todaysList(topicsInPart(context, part), listSettings(context));
}
