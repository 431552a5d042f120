import { LIMITS } from "../parsing/limits.js";
import { nameKey } from "../parsing/names.js";
import { Refusal } from "../parsing/refusal.js";
import { deleteExam, saveExam } from "../store/exams.js";
import { beginChange, type Change, commitChange, editTopic, isEmpty } from "./change.js";
import type { ExamScope } from "./exam-scope.js";
import { type CoveringExam, coveringExams, type ExamDetails, topicsFreedBy } from "./exams.js";
import { allExams, type Visit, write } from "./visit.js";

/** The same name and day, or the same syllabus, is the same exam. Returns its id. */
export function putExam({ visit, reversal }: Change, exam: ExamDetails): number {
  const exams = allExams(visit);
  const former =
    exams.find(({ syllabusKey }) => syllabusKey !== null && syllabusKey === exam.syllabusKey) ??
    exams.find(({ name, day }) => day === exam.day && nameKey(name) === nameKey(exam.name));
  const row = { ...former, ...exam, sections: exam.sections ?? [], studentId: visit.student.id };
  if (former && JSON.stringify(row) === JSON.stringify(former)) return former.id;
  if (!former && exams.length >= LIMITS.exams) {
    throw new Refusal(
      `That would be more than ${LIMITS.exams} exams, the most I keep for one student. Remove one first:`,
      "/exam remove",
    );
  }
  const id = saveExam(visit.db, row);
  if (former) reversal.formerExams.push(former);
  else reversal.addedExamIds.push(id);
  visit.exams = undefined;
  return id;
}

export function addExam(visit: Visit, exam: ExamDetails): { examId: number; changeId?: number } {
  return write(visit, () => {
    const change = beginChange(visit);
    const examId = putExam(change, exam);
    return { examId, changeId: isEmpty(change) ? undefined : commitChange(change, `adding the exam ${exam.name}`) };
  });
}

export function changeExamScope(visit: Visit, examId: number, scopeOf: (exam: CoveringExam) => ExamScope): void {
  write(visit, () => {
    const exam = coveringExams(visit).find(({ id }) => id === examId);
    if (!exam) return;
    const change = beginChange(visit);
    putExam(change, { name: exam.name, day: exam.day, ...scopeOf(exam) });
    if (!isEmpty(change)) commitChange(change, `changing what ${exam.name} covers`);
  });
}

/** Undefined once it has gone. With `archives`, the topics that it alone needed are archived. */
export function removeExam(
  visit: Visit,
  examId: number,
  archives: boolean,
): { name: string; archivedCount: number; changeId: number } | undefined {
  return write(visit, () => {
    const row = allExams(visit).find(({ id }) => id === examId);
    const exam = coveringExams(visit).find(({ id }) => id === examId);
    if (!row || !exam) return undefined;
    const change = beginChange(visit);
    const freed = archives ? topicsFreedBy(visit, exam) : [];
    for (const topic of freed) editTopic(change, topic, { isArchived: true });
    change.reversal.formerExams.push(row);
    deleteExam(visit.db, examId);
    visit.exams = undefined;
    return {
      name: row.name,
      archivedCount: freed.length,
      changeId: commitChange(change, `removing the exam ${row.name}`),
    };
  });
}
