import { passRateOf } from "../planning/pass-rate.js";
import { rulesFor } from "../scheduling/pass-marks.js";
import type { Rules } from "../scheduling/rules.js";
import { type Sitting, sittingsOf } from "../scheduling/sittings.js";
import { latestMarks } from "../store/history.js";
import { topicsById, type Visit } from "./visit.js";

const RECENT_MARKS = 120;

export function rulesByTopicId(visit: Visit): (topicId: number) => Rules {
  const { student } = visit;
  if (student.subjectPassMarks.length === 0) return () => student;
  const bySubject = new Map<string, Rules>();
  return (topicId) => {
    const subject = topicsById(visit).get(topicId)?.subject ?? "";
    const rules = bySubject.get(subject) ?? rulesFor(student, { subject });
    bySubject.set(subject, rules);
    return rules;
  };
}

/** Oldest first. */
export function recentSittings(visit: Visit): (Sitting & { topicId: number })[] {
  return sittingsOf(latestMarks(visit.db, visit.student.id, RECENT_MARKS), rulesByTopicId(visit));
}

export function passRate(visit: Visit): number {
  return passRateOf(recentSittings(visit).map(({ passed }) => passed));
}
