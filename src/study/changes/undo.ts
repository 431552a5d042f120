import { isDeepStrictEqual } from "node:util";
import type { Message } from "../../core/message.js";
import { decodeMessage } from "../../core/message.js";
import { deleteBatch } from "../../store/batches.js";
import { deleteChange, latestChange } from "../../store/changes.js";
import { deleteExam, saveExam } from "../../store/exams.js";
import { deleteEntries, saveEntry } from "../../store/history.js";
import { deletePaper, savePaper } from "../../store/papers.js";
import { deleteQuestions, recountQuestions, saveQuestion } from "../../store/questions.js";
import { deletePause } from "../../store/students.js";
import { deleteStudyDay, saveStudyDay } from "../../store/study-days.js";
import { deleteTopic, saveTopic } from "../../store/topics.js";
import { redeliverMarksIn } from "../courses/given-marks.js";
import { reverseCourseStep, reverseFollowing } from "../courses/undo.js";
import type { Student, StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { latestStudyDayOf, topicById } from "../student/records.js";
import { keepStreakJudged } from "../today/points.js";
import { type Change, editSettings, markStale } from "./change.js";
import type { Reversal } from "./reversal.js";
import { emptyReversal } from "./reversal.js";
import { transact } from "./transact.js";

export type Undone =
  { outcome: "undone"; label: Message } | { outcome: "nothing" | "already undone" | "not the latest" | "overtaken" };

/** With `changeId`, acts only while that change is the latest. */
export function undoLast(context: StudentContext, changeId?: number): Undone {
  return transact(context, (change) => {
    const latest = latestChange(dbOf(context), context.student.id);
    if (changeId !== undefined && latest?.id !== changeId) {
      return { outcome: (latest?.id ?? 0) > changeId ? "not the latest" : "already undone" };
    }
    if (!latest) return { outcome: "nothing" };
    const reversal: Reversal = { ...emptyReversal(), ...JSON.parse(latest.reversal) };
    // Even a step that cannot be taken back leaves the stack, or it would block those under it.
    deleteChange(dbOf(context), latest.id);
    if (!reversal.courseSteps.every((step) => reverseCourseStep(context, step))) return { outcome: "overtaken" };
    reverse(change, reversal);
    return { outcome: "undone", label: decodeMessage(latest.label) };
  });
}

function reverse(change: Change, reversal: Reversal): void {
  const { context } = change;
  const db = dbOf(context);
  const { student } = context;
  const studyDay = latestStudyDayOf(context);
  redeliverMarksIn(context, reversal.addedTopicIds, reversal.addedEntryIds);
  for (const topic of reversal.formerTopics.toReversed()) saveTopic(db, student.id, topic, topic.id);
  for (const question of reversal.formerQuestions.toReversed()) saveQuestion(db, question, question.id);
  deleteQuestions(db, reversal.addedQuestionIds);
  for (const entry of reversal.formerEntries.toReversed()) saveEntry(db, entry, entry.id);
  deleteEntries(db, reversal.addedEntryIds);
  for (const id of reversal.addedTopicIds) deleteTopic(db, id);
  if (reversal.formerQuestions.length + reversal.addedQuestionIds.length > 0)
    recountQuestions(db, "student", student.id);
  for (const id of reversal.addedBatchIds) deleteBatch(db, id);
  for (const day of reversal.addedDays) deleteStudyDay(db, student.id, day);
  for (const former of reversal.formerDays) saveStudyDay(db, student.id, former);
  for (const exam of reversal.formerExams.toReversed()) saveExam(db, exam);
  for (const id of reversal.addedExamIds) deleteExam(db, id);
  for (const paper of reversal.formerPapers.toReversed()) savePaper(db, student.id, paper, paper.id);
  for (const id of reversal.addedPaperIds) deletePaper(db, id);
  for (const id of reversal.addedPauseIds) deletePause(db, id);
  for (const step of reversal.followings) reverseFollowing(context, step);
  for (const { from, to } of reversal.changedSettings) {
    // A setting that the student has chosen since is theirs to keep.
    const untouched = Object.entries(from).filter(([key]) =>
      isDeepStrictEqual(student[key as keyof Student], to[key as keyof Student]),
    );
    if (untouched.length > 0) editSettings(change, Object.fromEntries(untouched));
  }

  if (studyDay) keepStreakJudged(context, studyDay);
  for (const id of reversal.touchedTopicIds) {
    const topic = topicById(context, id);
    if (topic) markStale(change, topic);
  }
}
