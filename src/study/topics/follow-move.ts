import { isDeepStrictEqual } from "node:util";
import type { Section } from "../../planning/topic.js";
import { ownPassMark } from "../../scheduling/pass-marks.js";
import { saveExam } from "../../store/exams.js";
import { type Change, editSettings } from "../changes/change.js";
import { type CoveringExam, EVERY_SUBJECT } from "../exams/exams.js";
import { scopeOfParts } from "../exams/scope.js";
import type { Topic } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { allExams, allTopics } from "../student/records.js";

// Moving every topic of a subject or section is how it is renamed, so what was set for it goes along.

export interface Move {
  from: Section;
  topic: Topic;
}

/** `before` is how the exams stood until the move. */
export function moveExams({ context, reversal }: Change, before: CoveringExam[], moves: Move[]): void {
  const topics = allTopics(context);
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
    reversal.formerExams.push(row);
    saveExam(dbOf(context), { ...row, subjects: subjects.map((subject) => subject || EVERY_SUBJECT), sections });
  }
}

/** Only to a subject that is new, as one that was there already has marks graded by its own. */
export function movePassMark(change: Change, moves: Move[]): void {
  const { student } = change.context;
  const [first] = moves;
  const former = first && ownPassMark(student, first.from.subject);
  if (!former || !first.topic.subject || ownPassMark(student, first.topic.subject)) return;
  const inEither = allTopics(change.context).filter(
    ({ subject }) => subject === first.from.subject || subject === first.topic.subject,
  );
  if (inEither.length > moves.length) return;
  const subjectPassMarks = student.subjectPassMarks.map((own) =>
    own === former ? { ...own, subject: first.topic.subject } : own,
  );
  editSettings(change, { subjectPassMarks });
}
