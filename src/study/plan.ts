import { setImmediate as yieldToCommands } from "node:timers/promises";
import { type Plan, planning } from "../planning/plan.js";
import type { CoveringExam } from "./exams.js";
import { listSettings } from "./today.js";
import { activeTopics, type Topic, type Visit } from "./visit.js";

export type StudentPlan = Plan<Topic, CoveringExam>;

const LONGEST_TURN_MS = 20;

/** Made afresh each time, so it follows every mark, missed day and change of limit. */
export async function planFor(visit: Visit): Promise<StudentPlan> {
  const steps = planning(activeTopics(visit), listSettings(visit));
  for (let turnStart = performance.now(); ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() - turnStart < LONGEST_TURN_MS) continue;
    await yieldToCommands();
    turnStart = performance.now();
  }
}
