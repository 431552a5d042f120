import type { Paper } from "../../planning/level.js";
import type { Day } from "../../scheduling/day.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { Student, StudentContext, Topic } from "../core/context.js";
import { allPapers, readTopicsAndCards } from "../core/records.js";
import { type Advice, adviceFor } from "../today/advice.js";
import { chanceOn, forecastOf } from "./forecast.js";
import type { SubjectLevel } from "./levels.js";
import { levelsOf } from "./levels.js";
import { type Prospects, planFor, prospectsFor, type StudentPlan } from "./plan.js";

/** What the retention report is written from. */
export interface ReportData {
  now: Instant;
  today: Day;
  student: Student;
  topics: readonly Topic[];
  papers: readonly Paper[];
  levels: SubjectLevel[];
  /** Today's, by topic id. A topic that is not started has none. */
  passChances: Map<number, number | undefined>;
}

export interface PlanReportData {
  plan: StudentPlan;
  prospects: Prospects;
  advice: Advice;
  student: Student;
}

export function reportDataOf(context: StudentContext): ReportData {
  const { now, today, student } = context;
  const topics = readTopicsAndCards(context);
  const forecast = forecastOf(context);
  const passChances = new Map(topics.map(({ id }) => [id, chanceOn(forecast, id, today)]));
  return { now, today, student, topics, passChances, papers: allPapers(context), levels: levelsOf(context) };
}

export async function planReportDataOf(context: StudentContext): Promise<PlanReportData> {
  const [plan, prospects] = [await planFor(context), await prospectsFor(context)];
  return { plan, prospects, advice: adviceFor(context), student: context.student };
}
