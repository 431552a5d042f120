import { passRateOf } from "../../planning/pass-rate.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import type { Rules } from "../../scheduling/rules.js";
import { type Sitting, sittingsOf } from "../../scheduling/sittings.js";
import { readLatestMarks } from "../../store/history.js";
import type { StudentContext } from "./context.js";
import { dbOf } from "./database.js";
import { readTopics, topicById } from "./records.js";

const MOST_RECENT_MARKS = 120;
/** The sittings that a pass rate looks at, with some retries among them. */
const MARKS_FOR_PASS_RATE = 70;

export function rulesByTopicId(context: StudentContext): (topicId: number) => Rules {
  const { student } = context;
  if (student.subjectPassMarks.length === 0) return () => student;
  const bySubject = new Map<string, Rules>();
  return (topicId) => {
    const subject = topicById(context, topicId)?.subject ?? "";
    const rules = bySubject.get(subject) ?? rulesFor(student, { subject });
    bySubject.set(subject, rules);
    return rules;
  };
}

/** Oldest first. */
export function recentSittings(
  context: StudentContext,
  most: number = MOST_RECENT_MARKS,
): (Sitting & { topicId: number })[] {
  // A topic nearly always has a mark on its last day, so a long history need not be read from its start.
  const lastDays = Int32Array.from(readTopics(context), ({ progress }) => progress?.lastDay ?? 0).sort();
  return sittingsOf(
    readLatestMarks(dbOf(context), context.student.id, most, lastDays.at(-MOST_RECENT_MARKS) ?? 0),
    rulesByTopicId(context),
  );
}

export function passRate(context: StudentContext): number {
  return passRateOf(recentSittings(context, MARKS_FOR_PASS_RATE).map(({ passed }) => passed));
}
