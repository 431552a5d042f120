import type { Day } from "../../scheduling/day.js";
import type { StudentContext } from "../core/context.js";
import { allExams } from "../core/records.js";
import { coveringExams, topicsFreedBy } from "./exams.js";

/** What a day's list says of the student's exams. */
export interface ExamNews {
  /** Today's, or else the soonest. */
  next?: { name: string; day: Day };
  /** One that is over, with topics that no other exam needs. */
  finished?: { id: number; name: string; topicCount: number };
}

export function examNewsOf(context: StudentContext): ExamNews {
  const { today } = context;
  const next = allExams(context).find(({ day }) => day >= today);
  if (!allExams(context).some(({ day }) => day < today)) return { next };
  const finished = coveringExams(context)
    .filter(({ day }) => day < today)
    .map((exam) => ({ id: exam.id, name: exam.name, topicCount: topicsFreedBy(context, exam).length }))
    .find(({ topicCount }) => topicCount > 0);
  return { next, finished };
}
