import { BLANK, type Button, type Line, line, strong } from "../../chat/reply.js";
import { plural } from "../../core/text.js";
import { type CoveringExam, coveringExams, topicsFreedBy } from "../../study/exams/exams.js";
import type { StudentContext } from "../../study/student/context.js";
import { allExams } from "../../study/student/records.js";
import { type Action, defineAction, whole } from "../define.js";
import { dateWords, distanceWords, fullDateWords } from "../words.js";

export const dropExam: Action<{ examId: number; archives: number }> = defineAction("unexam", {
  examId: whole,
  archives: whole,
});

export function examDateLine({ name, day }: Pick<CoveringExam, "name" | "day">, { today }: StudentContext): Line {
  return line`${strong(name)}: ${fullDateWords(day)}, ${distanceWords(day, today)}.`;
}

export function countdownLines(context: StudentContext): Line[] {
  const { today } = context;
  const next = allExams(context).find(({ day }) => day >= today);
  if (!next) return [];
  const date = next.day - today > 1 ? `, on ${dateWords(next.day, today)}.` : next.day === today ? ". Good luck!" : ".";
  return [line`📅 ${strong(next.name)} is ${distanceWords(next.day, today)}${date}`];
}

function finishedExam(context: StudentContext): CoveringExam | undefined {
  if (!allExams(context).some(({ day }) => day < context.today)) return undefined;
  return coveringExams(context).find((exam) => exam.day < context.today && topicsFreedBy(context, exam).length > 0);
}

export function afterExamLines(context: StudentContext): Line[] {
  const exam = finishedExam(context);
  return exam
    ? [
        BLANK,
        line`${strong(exam.name)} is over. Shall I archive its ${plural(topicsFreedBy(context, exam).length, "topic")}?`,
      ]
    : [];
}

export function afterExamButtons(context: StudentContext): Button[] {
  const examId = finishedExam(context)?.id;
  return examId
    ? [
        dropExam.button("Archive them", { examId, archives: 1 }),
        dropExam.button("Keep revising", { examId, archives: 0 }),
      ]
    : [];
}
