import { setImmediate as yieldToCommands } from "node:timers/promises";
import { type Coverage, projectingCoverage } from "../../planning/coverage.js";
import { type Plan, planning } from "../../planning/plan.js";
import type { StudentContext, Topic } from "../core/context.js";
import { readTopics } from "../core/records.js";
import { passRate } from "../core/sittings.js";
import type { CoveringExam } from "../exams/exams.js";
import type { Part } from "../syllabus/parts.js";
import { EVERYTHING, isIn } from "../syllabus/parts.js";
import { listSettings } from "../today/list.js";

export type StudentPlan = Plan<Topic, CoveringExam>;

/** What a student can expect of their plan. */
export interface Prospects {
  passRate: number;
  /** One for each exam ahead, or else one for every topic. */
  coverage: Coverage<Topic, CoveringExam>[];
}

const LONGEST_TURN_MS = 20;

/** Made afresh each time, so it follows every mark, missed day and change of limit. */
export function planFor(context: StudentContext, mostDays?: number): Promise<StudentPlan> {
  return finishInTurns(planning(readTopics(context), listSettings(context), mostDays));
}

export async function prospectsFor(context: StudentContext, part: Part = EVERYTHING): Promise<Prospects> {
  const rate = passRate(context);
  const coverage = await finishInTurns(
    projectingCoverage(readTopics(context), listSettings(context), rate, (topic) => isIn(part, topic)),
  );
  // A subject's plan has nothing to say of the exams in other subjects.
  const own = coverage.filter(({ topicCount }) => topicCount > 0 || part === EVERYTHING);
  return { passRate: rate, coverage: own };
}

async function finishInTurns<T>(steps: Generator<void, T>): Promise<T> {
  for (let turnStart = performance.now(); ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() - turnStart < LONGEST_TURN_MS) continue;
    await yieldToCommands();
    turnStart = performance.now();
  }
}
