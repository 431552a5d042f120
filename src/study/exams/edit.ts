import { LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { refusal } from "../../core/refusal.js";
import { holdsName, isSameName } from "../../parsing/names.js";
import type { Day } from "../../scheduling/day.js";
import { findMonthStart } from "../../scheduling/day.js";
import type { ExamRow } from "../../store/exams.js";
import { examRows } from "../../store/exams.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { record } from "../core/journal.js";
import { allExams, readTopics } from "../core/records.js";
import { transactWithUndo } from "../core/transact.js";
import { editTopic } from "../core/writes.js";
import { EVERYTHING, partWithKey, subjectNames } from "../syllabus/parts.js";
import { EVERY_SUBJECT, type ExamDetails, examWithId, topicsFreedBy } from "./exams.js";
import { guessExamScope, readExamScope, scopeOfParts, scopeWithToggled, WHOLE_SYLLABUS } from "./scope.js";

/** The same name on any of the same days, or the same syllabus, is the same exam. Returns its id. */
export function putExam(change: Change, exam: ExamDetails): number {
  const { context } = change;
  const exams = allExams(context);
  const former =
    exams.find(({ syllabusKey }) => syllabusKey !== null && syllabusKey === exam.syllabusKey) ??
    exams.find(
      ({ name, day, lastDay }) =>
        day <= (exam.lastDay ?? exam.day) && exam.day <= (lastDay ?? day) && isSameName(name, exam.name),
    );
  const row = { ...former, ...exam, sections: exam.sections ?? [], studentId: context.student.id };
  if (former && JSON.stringify(row) === JSON.stringify(former)) return former.id;
  if (!former && exams.length >= LIMITS.exams) {
    throw refusal("exam.tooMany", { most: LIMITS.exams });
  }
  const id = examRows.save(dbOf(context), row);
  record(change, { kind: "exam", id, former });
  return id;
}

export function editExam(change: Change, former: ExamRow, patch: Partial<ExamDetails>): void {
  record(change, { kind: "exam", id: examRows.save(dbOf(change.context), { ...former, ...patch }), former });
}

export function dropExam(change: Change, former: ExamRow): void {
  examRows.remove(dbOf(change.context), { id: former.id });
  record(change, { kind: "exam", id: former.id, former });
}

type AddedExam = { examId: number; changeId?: number };

export function addExam(context: StudentContext, exam: ExamDetails): AddedExam {
  const undoLabel = message("undo.label.examAdded", { name: exam.name });
  return transactWithUndo(context, (change) => ({ examId: putExam(change, exam), undoLabel }));
}

/** `listed` is the subjects and sections that the student named. Without any, the exam's name has to tell. */
export function addTypedExam(
  context: StudentContext,
  name: string,
  days: Pick<ExamRow, "day" | "lastDay">,
  listed: string,
): AddedExam & { isScopeSure: boolean } {
  const { scope, isSure } = listed.trim()
    ? { scope: readExamScope(context, name, listed), isSure: true }
    : guessExamScope(context, name);
  // In `экзамен по химии`, the name is its subject's in another case.
  const inflected = scope.subjects.find((subject) => /^[а-яё]+$/.test(name) && holdsName(name, subject));
  return { ...addExam(context, { name: inflected ?? name, ...days, ...scope }), isScopeSure: isSure };
}

/** Adds a part to what an exam covers or takes it out. With `isOnly`, the exam covers that part alone. */
export function chooseExamPart(context: StudentContext, examId: number, partKey: string, isOnly: boolean): void {
  transactWithUndo(context, (change) => {
    const exam = examWithId(context, examId);
    const part = partWithKey(context, partKey);
    // A part whose topic has gone would read as everything.
    if (!exam || part.key !== partKey) return;
    const scope = part === EVERYTHING ? WHOLE_SYLLABUS : isOnly ? scopeOfParts([part]) : scopeWithToggled(exam, part);
    putExam(change, { name: exam.name, day: exam.day, ...scope });
    return { undoLabel: message("undo.label.examScope", { name: exam.name }) };
  });
}

export interface RemovedExam {
  name: string;
  archivedCount: number;
  changeId?: number;
}

/** Undefined once it has gone. With `archives`, the topics that it alone needed are archived. */
export function removeExam(context: StudentContext, examId: number, archives: boolean): RemovedExam | undefined {
  return transactWithUndo(context, (change) => {
    const row = allExams(context).find(({ id }) => id === examId);
    const exam = examWithId(context, examId);
    if (!row || !exam) return undefined;
    const freed = archives ? topicsFreedBy(context, exam) : [];
    for (const topic of freed) editTopic(change, topic, { isArchived: true });
    dropExam(change, row);
    const { name } = row;
    return { name, archivedCount: freed.length, undoLabel: message("undo.label.examRemoved", { name }) };
  });
}

/** The exams fill the month that begins on `day`, and cover the subjects of the topics from `firstId` on. */
export function addExamMonth(context: StudentContext, name: string, day: Day, firstId: number): void {
  const added = readTopics(context).filter(({ id }) => id >= firstId);
  const isAll = added.length === readTopics(context).length || added.some(({ subject }) => !subject);
  addExam(context, {
    name,
    day,
    lastDay: findMonthStart(day, 1) - 1,
    subjects: isAll ? [EVERY_SUBJECT] : subjectNames(added),
  });
}
