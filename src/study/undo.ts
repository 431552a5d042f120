import { isDeepStrictEqual } from "node:util";
import { deleteBatch } from "../store/batches.js";
import { deleteChange, latestChange } from "../store/changes.js";
import { deleteExam, saveExam } from "../store/exams.js";
import { deleteEntries, saveEntry } from "../store/history.js";
import { deletePause, updateStudent } from "../store/students.js";
import { deleteStudyDay, saveStudyDay } from "../store/study-days.js";
import { deleteTopic, saveTopic } from "../store/topics.js";
import { emptyReversal, type Reversal } from "./change.js";
import { keepStreakJudged } from "./points.js";
import { planNextReminder } from "./reminders.js";
import { regrades } from "./settings.js";
import { replayTopic, settle } from "./settle.js";
import { reload, type Student, standingOf, topicsById, type Visit, write } from "./visit.js";

export type Undone =
  { outcome: "undone"; label: string } | { outcome: "nothing" | "already undone" | "not the latest" };

/** With `changeId`, acts only while that change is the latest. */
export function undoLast(visit: Visit, changeId?: number): Undone {
  return write(visit, () => {
    const change = latestChange(visit.db, visit.student.id);
    if (changeId !== undefined && change?.id !== changeId) {
      return { outcome: (change?.id ?? 0) > changeId ? "not the latest" : "already undone" };
    }
    if (!change) return { outcome: "nothing" };
    reverse(visit, { ...emptyReversal(), ...JSON.parse(change.reversal) });
    deleteChange(visit.db, change.id);
    return { outcome: "undone", label: change.label };
  });
}

function reverse(visit: Visit, reversal: Reversal): void {
  const { db, student } = visit;
  const standing = standingOf(visit);
  for (const topic of reversal.formerTopics.toReversed()) saveTopic(db, student.id, topic, topic.id);
  for (const entry of reversal.formerEntries.toReversed()) saveEntry(db, entry, entry.id);
  deleteEntries(db, reversal.addedEntryIds);
  for (const id of reversal.addedTopicIds) deleteTopic(db, id);
  for (const id of reversal.addedBatchIds) deleteBatch(db, id);
  for (const day of reversal.addedDays) deleteStudyDay(db, student.id, day);
  for (const studyDay of reversal.formerDays) saveStudyDay(db, student.id, studyDay);
  for (const exam of reversal.formerExams.toReversed()) saveExam(db, exam);
  for (const id of reversal.addedExamIds) deleteExam(db, id);
  for (const id of reversal.addedPauseIds) deletePause(db, id);
  for (const { from, to } of reversal.changedSettings) {
    // A setting that the student has chosen since is theirs to keep.
    const untouched = Object.entries(from).filter(([key]) =>
      isDeepStrictEqual(student[key as keyof Student], to[key as keyof Student]),
    );
    if (untouched.length > 0) updateStudent(db, student.id, Object.fromEntries(untouched));
  }

  reload(visit);
  if (standing) keepStreakJudged(visit, standing);
  const ids = regrades(student, visit.student) ? topicsById(visit).keys() : reversal.touchedTopicIds;
  for (const id of ids) {
    const topic = topicsById(visit).get(id);
    if (topic) replayTopic(visit, topic);
  }
  settle(visit);
  if (reversal.changedSettings.length + reversal.addedPauseIds.length > 0) planNextReminder(visit);
}
