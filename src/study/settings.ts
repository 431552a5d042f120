import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../parsing/refusal.js";
import { EVERY_DAY } from "../scheduling/day.js";
import type { StudentRules } from "../scheduling/pass-marks.js";
import { planNextReminder } from "./reminders.js";
import { replayTopic, settle } from "./settle.js";
import { allTopics, patchStudent, reload, type Student, type Visit, write } from "./visit.js";

export type Settings = Pick<
  Student,
  | "zone"
  | "dayStartHour"
  | "ruleSet"
  | "passMark"
  | "subjectPassMarks"
  | "startingEase"
  | "target"
  | "dailyLimit"
  | "weekendLimit"
  | "restDays"
>;

export function changeSettings(visit: Visit, patch: Partial<Settings>): void {
  if (patch.restDays === EVERY_DAY) {
    throw new Refusal("Seven rest days would leave no day to study. For a break, pause instead.", "/remind pause 14d");
  }
  write(visit, () => {
    const before = visit.student;
    patchStudent(visit, patch);
    reload(visit);
    if (regrades(before, visit.student)) for (const topic of allTopics(visit)) replayTopic(visit, topic);
    settle(visit);
    planNextReminder(visit);
  });
}

export function regrades(before: StudentRules, after: StudentRules): boolean {
  return (["ruleSet", "passMark", "subjectPassMarks", "startingEase"] as const).some(
    (key) => !isDeepStrictEqual(before[key], after[key]),
  );
}
