import { passRateOf } from "../../planning/pass-rate.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import type { Rules } from "../../scheduling/rules.js";
import { type Sitting, sittingsOf } from "../../scheduling/sittings.js";
import { latestMarks } from "../../store/history.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { topicsById } from "../student/records.js";

const RECENT_MARKS = 120;

export function rulesByTopicId(context: StudentContext): (topicId: number) => Rules {
  const { student } = context;
  if (student.subjectPassMarks.length === 0) return () => student;
  const bySubject = new Map<string, Rules>();
  return (topicId) => {
    const subject = topicsById(context).get(topicId)?.subject ?? "";
    const rules = bySubject.get(subject) ?? rulesFor(student, { subject });
    bySubject.set(subject, rules);
    return rules;
  };
}

/** Oldest first. */
export function recentSittings(context: StudentContext): (Sitting & { topicId: number })[] {
  return sittingsOf(latestMarks(dbOf(context), context.student.id, RECENT_MARKS), rulesByTopicId(context));
}

export function passRate(context: StudentContext): number {
  return passRateOf(recentSittings(context).map(({ passed }) => passed));
}
