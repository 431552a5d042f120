import { adviseLimit, type LimitAdvice } from "../../planning/limit-advice.js";
import type { StudentContext } from "../core/context.js";
import { readTopics } from "../core/records.js";
import { passRate } from "../core/sittings.js";
import { listSettings } from "./list.js";

/** What a reply may suggest that the student change. */
export interface Advice extends LimitAdvice {
  dailyLimit: number;
  topicCount: number;
  /** They have picked a time, or said no. */
  hasChosenReminders: boolean;
}

export function adviceFor(context: StudentContext): Advice {
  const [topics, settings] = [readTopics(context), listSettings(context)];
  return {
    // The pass rate costs a query, and bears only on exams.
    ...adviseLimit(topics, settings, settings.exams.length > 0 ? passRate(context) : 1),
    dailyLimit: settings.dailyLimit,
    topicCount: topics.length,
    hasChosenReminders: context.student.reminderMinute !== null,
  };
}
