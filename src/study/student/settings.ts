import { Refusal } from "../../core/refusal.js";
import { EVERY_DAY } from "../../scheduling/day.js";
import { editSettings } from "../changes/change.js";
import { transact } from "../changes/transact.js";
import type { Student, StudentContext } from "./context.js";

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

export function changeSettings(context: StudentContext, patch: Partial<Settings>): void {
  if (patch.restDays === EVERY_DAY) {
    throw new Refusal("Seven rest days would leave no day to study. For a break, pause instead.", "/remind pause 14d");
  }
  transact(context, (change) => editSettings(change, patch));
}
