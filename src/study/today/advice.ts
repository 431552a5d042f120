import { adviseLimit, type LimitAdvice } from "../../planning/limit-advice.js";
import type { StudentContext } from "../core/context.js";
import { readTopics } from "../core/records.js";
import { passRate } from "../core/sittings.js";
import { listSettings } from "./list.js";

/** What a reply may suggest that the student change. */
export interface Advice extends LimitAdvice {
  dailyLimit: number;
  topicCount: number;
  /** An exam is too near for a higher limit to be urged. */
  isTooLate: boolean;
  /** They have picked a time, or said no. */
  hasChosenReminders: boolean;
}

/** Being told to do more this near to an exam, or in the middle of a period of them, only frightens. */
const LAST_DAYS = 3;

export function adviceFor(context: StudentContext): Advice {
  const [topics, settings] = [readTopics(context), listSettings(context)];
  const { exams, today, dailyLimit } = settings;
  // The pass rate costs a query, and bears only on exams.
  const advice = adviseLimit(topics, settings, exams.length > 0 ? passRate(context) : 1);
  const isTooLate = exams.some(({ day, lastDay }) => day >= today && (day - today <= LAST_DAYS || day === lastDay));
  return {
    ...advice,
    isTooLate,
    dailyLimit,
    topicCount: topics.length,
    hasChosenReminders: context.student.reminderMinute !== null,
  };
}
