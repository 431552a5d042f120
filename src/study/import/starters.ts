import { isDeepStrictEqual } from "node:util";
import { withoutSubjects } from "../../scheduling/by-subject.js";
import type { GradeChoice } from "../../scheduling/grades.js";
import { gradeTableFor } from "../../scheduling/grades.js";
import type { StudentContext } from "../core/context.js";
import { readPlaces } from "../core/records.js";
import { subjectNames } from "../syllabus/parts.js";
import type { Imported } from "./apply.js";
import { importBundles } from "./apply.js";
import type { Bundle } from "./bundle.js";

/** One undo step adds them all. A subject that is new to the student gets the level's `grades`, unless it has its own. */
export function importStarters(
  context: StudentContext,
  bundles: readonly Bundle[],
  grades: Omit<GradeChoice, "subject"> | undefined,
): Imported {
  const had = [...readPlaces(context), ...context.student.gradeChoices];
  const subjects = subjectNames(bundles.flatMap(({ topics }) => topics)).map((subject) => ({ subject }));
  const isUsual = !grades || isDeepStrictEqual(grades.table, gradeTableFor(context.student, ""));
  // A student who starts with one level uses its grades for whatever else they add.
  const graded = had.length === 0 ? [{ subject: "" }] : withoutSubjects(subjects, had);
  const settings = isUsual ? undefined : { gradeChoices: graded.map((own) => ({ ...own, ...grades })) };
  return { ...importBundles(context, [...bundles, { topics: [], settings }]), changedSettings: [] };
}
