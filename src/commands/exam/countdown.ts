import { BLANK, type Button, type Line, line, strong } from "../../chat/reply.js";
import { plural } from "../../parsing/text.js";
import { type CoveringExam, coveringExams, topicsFreedBy } from "../../study/exams.js";
import { allExams, type Visit } from "../../study/visit.js";
import { type Action, defineAction, whole } from "../define.js";
import { dateWords, distanceWords, fullDateWords } from "../words.js";

export const dropExam: Action<{ examId: number; archives: number }> = defineAction("unexam", {
  examId: whole,
  archives: whole,
});

export function examDateLine({ name, day }: Pick<CoveringExam, "name" | "day">, { today }: Visit): Line {
  return line`${strong(name)}: ${fullDateWords(day)}, ${distanceWords(day, today)}.`;
}

export function countdownLines(visit: Visit): Line[] {
  const { today } = visit;
  const next = allExams(visit).find(({ day }) => day >= today);
  if (!next) return [];
  const date = next.day - today > 1 ? `, on ${dateWords(next.day, today)}.` : next.day === today ? ". Good luck!" : ".";
  return [line`📅 ${strong(next.name)} is ${distanceWords(next.day, today)}${date}`];
}

function finishedExam(visit: Visit): CoveringExam | undefined {
  if (!allExams(visit).some(({ day }) => day < visit.today)) return undefined;
  return coveringExams(visit).find((exam) => exam.day < visit.today && topicsFreedBy(visit, exam).length > 0);
}

export function afterExamLines(visit: Visit): Line[] {
  const exam = finishedExam(visit);
  return exam
    ? [
        BLANK,
        line`${strong(exam.name)} is over. Shall I archive its ${plural(topicsFreedBy(visit, exam).length, "topic")}?`,
      ]
    : [];
}

export function afterExamButtons(visit: Visit): Button[] {
  const examId = finishedExam(visit)?.id;
  return examId
    ? [
        dropExam.button("Archive them", { examId, archives: 1 }),
        dropExam.button("Keep revising", { examId, archives: 0 }),
      ]
    : [];
}
