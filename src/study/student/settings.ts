import type { Instant } from "../../scheduling/study-day.js";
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

/** The settings as they stand, for showing. */
export interface CurrentSettings extends Settings {
  /** The default one, until the student chooses. */
  zone: string;
  now: Instant;
  hasMarks: boolean;
}

export function currentSettings({ student, zone, now }: StudentContext): CurrentSettings {
  return { ...student, zone, now, hasMarks: student.latestMarkDay !== null };
}

export function changeSettings(
  context: StudentContext,
  patch: Partial<Settings & Pick<Student, "reminderDays">>,
): void {
  transact(context, (change) => editSettings(change, patch));
}
