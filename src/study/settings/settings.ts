import { message } from "../../core/message.js";
import { Refusal, textRefusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import { isSameName } from "../../parsing/names.js";
import type { Section } from "../../planning/topic.js";
import { withoutSubjects } from "../../scheduling/by-subject.js";
import type { GradeChoice } from "../../scheduling/grades.js";
import { gradeTableFor } from "../../scheduling/grades.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { Student, StudentContext } from "../core/context.js";
import { allPapers, readPlaces } from "../core/records.js";
import { transact } from "../core/transact.js";
import { editSettings } from "../core/writes.js";
import { readPart } from "../syllabus/parts.js";

export type Settings = Pick<
  Student,
  | "zone"
  | "language"
  | "dayStartHour"
  | "ruleSet"
  | "passMark"
  | "subjectPassMarks"
  | "gradeChoices"
  | "targetGrades"
  | "bareScale"
  | "startingEase"
  | "target"
  | "dailyLimit"
  | "weekendLimit"
  | "cardLimit"
  | "newCardLimit"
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

/** The subject that `text` names. One with a paper or a setting of its own counts even with no topics. */
export function readSubject(context: StudentContext, text: string): string {
  const { subjectPassMarks, gradeChoices, targetGrades } = context.student;
  const own = [...subjectPassMarks, ...gradeChoices, ...targetGrades, ...allPapers(context)].find(
    ({ subject }) => subject && isSameName(subject, text),
  );
  const { subject, section }: Partial<Section> = own ?? readPart(readPlaces(context), text);
  if (subject && !section) return subject;
  throw textRefusal("settings.isSection", text);
}

/** An empty subject stands for all of them. With no table, the subject goes back to the usual one. */
export function chooseGrades(
  context: StudentContext,
  subject: string,
  choice: Omit<GradeChoice, "subject"> | undefined,
): void {
  const others = withoutSubjects(context.student.gradeChoices, [{ subject }]);
  changeSettings(context, { gradeChoices: choice ? [...others, { ...choice, subject }] : others });
}

/** An empty subject stands for all of them. With no grade, the target is taken away. */
export function setTargetGrade(context: StudentContext, subject: string, typed: string | undefined): void {
  const { student } = context;
  const grades = gradeTableFor(student, subject).map(([grade]) => grade);
  const grade = typed && grades.find((name) => isSameName(name, typed));
  if (typed && !grade)
    throw new Refusal(
      message("settings.aim.unknown", { text: excerpt(typed), grades: grades.join(", ") }),
      message("common.verbatim", { text: `/settings aim ${grades[1] ?? grades[0]}` }),
    );
  const others = withoutSubjects(student.targetGrades, [{ subject }]);
  changeSettings(context, { targetGrades: grade ? [...others, { subject, grade }] : others });
}
