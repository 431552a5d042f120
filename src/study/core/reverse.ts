import { isDeepStrictEqual } from "node:util";
import { regrades } from "../../scheduling/pass-marks.js";
import { batchRows } from "../../store/batches.js";
import { examRows } from "../../store/exams.js";
import { deleteEntries, saveEntry } from "../../store/history.js";
import { paperRows, savePaper } from "../../store/papers.js";
import { deletePiece, findPieces } from "../../store/pieces.js";
import { deleteQuestions, recountQuestions, saveQuestion } from "../../store/questions.js";
import { pauseRows, studentRows } from "../../store/students.js";
import { saveStudyDay, studyDayRows } from "../../store/study-days.js";
import { saveTopic, topicRows } from "../../store/topics.js";
import type { Student, StudentContext } from "./context.js";
import { dbOf } from "./database.js";
import type { Change, Step } from "./journal.js";
import { endStageIfDue, inStages } from "./journal.js";
import { topicById } from "./records.js";
import { markAllStale } from "./writes.js";

/** Takes back `lastSteps` and then the stored pieces of the change `changeId`, and replays the topics that they touched. */
export function reverseChange(change: Change, changeId: number, lastSteps: Step[], replaysAll: boolean): void {
  const { context } = change;
  const db = dbOf(context);
  const before = context.student;
  const touchedIds = new Set<number>();
  const reverseAll = (steps: Step[]): void => {
    const recounted = new Set<number>();
    for (const step of steps.toReversed()) reverseStep(context, step, touchedIds, recounted);
    for (const topicId of recounted) recountQuestions(db, topicId);
  };
  change.rowId = changeId;
  reverseAll(lastSteps);
  inStages(change, () => {
    // A piece goes in the transaction that reverses it, so whoever comes after a kill goes on from the next.
    for (const { id, bytes } of findPieces(db, { changeId })) {
      reverseAll(JSON.parse(bytes.toString()));
      deletePiece(db, id);
      endStageIfDue(change);
    }
    if (replaysAll || regrades(before, context.student)) markAllStale(change);
    for (const id of touchedIds) {
      const topic = topicById(context, id);
      if (topic) change.stale.add(topic);
      endStageIfDue(change);
    }
  });
}

/** A step about a course is reversed by the courses' own code. */
function reverseStep(context: StudentContext, step: Step, touchedIds: Set<number>, recounted: Set<number>): unknown {
  const db = dbOf(context);
  const { student } = context;
  switch (step.kind) {
    case "topic":
      touchedIds.add(step.id);
      return step.former ? saveTopic(db, student.id, step.former, step.id) : topicRows.remove(db, { id: step.id });
    case "entries":
      for (const id of step.topicIds) touchedIds.add(id);
      for (const entry of step.former ?? []) saveEntry(db, entry, entry.id);
      return step.addedIds && deleteEntries(db, step.addedIds);
    case "question":
      if (step.former) saveQuestion(db, step.former, step.id);
      return recounted.add(step.former?.topicId ?? deleteQuestions(db, [step.id])[0] ?? 0);
    case "exam":
      return step.former ? examRows.save(db, step.former) : examRows.remove(db, { id: step.id });
    case "paper":
      return step.former ? savePaper(db, student.id, step.former, step.id) : paperRows.remove(db, { id: step.id });
    case "day":
      return step.former
        ? saveStudyDay(db, student.id, step.former)
        : studyDayRows.remove(db, { studentId: student.id, day: step.id });
    case "pause":
      return pauseRows.remove(db, { id: step.id });
    case "batch":
      return batchRows.remove(db, { id: step.id });
    case "settings": {
      // A setting that the student has chosen since is theirs to keep.
      const untouched = Object.entries(step.from).filter(([key]) =>
        isDeepStrictEqual(student[key as keyof Student], step.to[key as keyof Student]),
      );
      return untouched.length > 0 && studentRows.update(db, { id: student.id }, Object.fromEntries(untouched));
    }
    default:
      return undefined;
  }
}
