import { type Line, line } from "../../chat/reply.js";
import { fullDateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { CourseChanges, CourseContent } from "../../planning/course.js";
import type { QuestionChanges } from "../../planning/course-questions.js";
import type { Day } from "../../scheduling/day.js";
import { andMoreLines, namesOf } from "../common.js";
import { examDateLine } from "../exams/date.js";
import { shortSide } from "../questions/sides.js";

const MOST_EXAMS = 6;

export function courseName({ name, label }: { name: string; label?: string }, t: Translator): string {
  return label || name || t.text("course.unnamed");
}

/** A sentence for each kind of change, naming up to `most` topics. */
export function changeLines(changes: CourseChanges, most: number, t: Translator): Line[] {
  const { added, removed, renamed, editedCount, corrected, exams, newName, hasEnded } = changes;
  const renames = { ...renamed, first: renamed.first.map(([from, to]) => `${from} → ${to}`) };
  const lines = [
    newName !== undefined && t("course.change.name", { name: newName }),
    added.count > 0 && t("course.change.added", { names: namesOf(added, most, t) }),
    renamed.count > 0 && t("course.change.renamed", { names: namesOf(renames, most, t) }),
    removed.count > 0 && t("course.change.removed", { names: namesOf(removed, most, t) }),
    editedCount > 0 && t("course.change.edited", { count: editedCount }),
    corrected?.first[0] !== undefined &&
      t("course.change.corrected", {
        count: corrected.count,
        prompt: shortSide(corrected.first[0].prompt, 100),
        answer: shortSide(corrected.first[0].answer, 100),
      }),
    ...exams.slice(0, MOST_EXAMS).map(({ name: given, day }) => {
      const name = given || t.text("group.unnamedExam");
      return day === undefined
        ? t("course.change.examOff", { name })
        : t("course.change.exam", { name, date: fullDateWords(day, t) });
    }),
    ...andMoreLines(exams.length - MOST_EXAMS, t),
    hasEnded && t("course.change.ended"),
  ];
  return lines.filter((each) => each !== false);
}

export function courseExamLines({ exams }: CourseContent, today: Day, t: Translator): Line[] {
  return exams
    .filter(({ day, lastDay }) => (lastDay ?? day) >= today)
    .map(
      ({ name, day, lastDay }) =>
        line`📅 ${examDateLine({ name: name || t.text("group.unnamedExam"), day, lastDay }, today, t)}`,
    );
}

export function questionChangeLines(changes: QuestionChanges, t: Translator): Line[] {
  return Object.entries(changes).flatMap(([kind, { count, first }]) => {
    const prompts = { count, first: first.map((prompt) => `“${shortSide(prompt, 60)}”`) };
    return count > 0 ? [t("course.change.questions", { kind, count, prompts: namesOf(prompts, 3, t) })] : [];
  });
}
