import { isDeepStrictEqual } from "node:util";
import { isSameName } from "../../parsing/names.js";
import type { Section } from "../../planning/topic.js";
import { mergeBySubject, withoutSubjects } from "../../scheduling/by-subject.js";
import type { Topic } from "../core/context.js";
import type { Change } from "../core/journal.js";
import { allExams, allPapers, readTopicsAndCards } from "../core/records.js";
import { editSettings } from "../core/writes.js";
import { editExam } from "../exams/edit.js";
import { type CoveringExam, EVERY_SUBJECT } from "../exams/exams.js";
import { scopeOfParts } from "../exams/scope.js";
import { editPaper } from "../papers/papers.js";

// Moving every topic of a subject or section is how it is renamed, so what was set for it goes along.

export interface Move {
  from: Section;
  topic: Topic;
}

/** `before` is how the exams stood until the move. */
export function moveExams(change: Change, before: CoveringExam[], moves: Move[]): void {
  const { context } = change;
  const topics = readTopicsAndCards(context, "with archived");
  const successorOf = (isWithin: (place: Section) => boolean): Topic | undefined =>
    topics.some(isWithin) ? undefined : moves.find(({ from }) => isWithin(from))?.topic;
  for (const row of allExams(context)) {
    const exam = before.find(({ id }) => id === row.id);
    if (!exam?.subjects) continue;
    const parts = [
      ...exam.subjects.map((subject) => ({
        subject: successorOf((place) => place.subject === subject)?.subject ?? subject,
      })),
      ...exam.sections.map(
        (own) => successorOf(({ subject, section }) => subject === own.subject && section === own.section) ?? own,
      ),
    ];
    const { subjects, sections } = scopeOfParts(parts);
    if (isDeepStrictEqual([subjects, sections], [exam.subjects, exam.sections])) continue;
    editExam(change, row, { subjects: subjects.map((subject) => subject || EVERY_SUBJECT), sections });
  }
}

/** Papers go with the last of their subject's topics, unless those go to no subject. */
export function movePapers(change: Change, moves: Move[]): void {
  const { context } = change;
  const left = new Set(readTopicsAndCards(context, "with archived").map(({ subject }) => subject));
  for (const paper of allPapers(context)) {
    const subject = moves.find(({ from }) => isSameName(from.subject, paper.subject))?.topic.subject;
    if (subject && paper.subject && !left.has(paper.subject)) editPaper(change, paper, { subject });
  }
}

/** Only to a subject that is new, as one that was there already has marks graded by its own settings. */
export function moveSubjectSettings(change: Change, moves: Move[]): void {
  const { student } = change.context;
  const [from, to] = [moves[0]?.from.subject, moves[0]?.topic.subject];
  if (!from || !to) return;
  const inEither = readTopicsAndCards(change.context, "with archived").filter(
    ({ subject }) => subject === from || subject === to,
  );
  if (inEither.length > moves.length) return;
  const renamed = <T extends { subject: string }>(list: readonly T[]): T[] => {
    const moved = list.filter(({ subject }) => isSameName(subject, from)).map((own) => ({ ...own, subject: to }));
    return mergeBySubject(moved, withoutSubjects(list, [{ subject: from }]));
  };
  const { subjectPassMarks, gradeChoices, targetGrades } = student;
  if ([...subjectPassMarks, ...gradeChoices, ...targetGrades].some(({ subject }) => isSameName(subject, from)))
    editSettings(change, {
      subjectPassMarks: renamed(subjectPassMarks),
      gradeChoices: renamed(gradeChoices),
      targetGrades: renamed(targetGrades),
    });
}
