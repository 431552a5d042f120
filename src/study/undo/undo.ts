import type { Message } from "../../core/message.js";
import { decodeMessage } from "../../core/message.js";
import { changeRows } from "../../store/changes.js";
import { findPieces } from "../../store/pieces.js";
import { lockedOutError } from "../../store/write-lock.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { storeEvent } from "../core/events.js";
import type { Step } from "../core/journal.js";
import { latestStudyDayOf } from "../core/records.js";
import { reverseChange } from "../core/reverse.js";
import { transact } from "../core/transact.js";
import { dropUndoneNews } from "../courses/catch-up.js";
import { redeliverMarksIn } from "../courses/given-marks.js";
import { reverseCourseStep, reverseFollowing } from "../courses/undo.js";
import { recheckWithheld } from "../courses/withheld.js";
import { keepStreakJudged } from "../today/points.js";

export type Undone =
  { outcome: "undone"; label: Message } | { outcome: "nothing" | "already undone" | "not the latest" | "overtaken" };

/** With `changeId`, acts only while that change is the latest. */
export function undoLast(context: StudentContext, changeId?: number): Undone {
  const db = dbOf(context);
  return transact(context, (change) => {
    if (context.student.unsettledChangeId !== null) throw lockedOutError();
    const latest = changeRows.find(db, { studentId: context.student.id });
    if (changeId !== undefined && latest?.id !== changeId) {
      return { outcome: (latest?.id ?? 0) > changeId ? "not the latest" : "already undone" };
    }
    if (!latest) return { outcome: "nothing" };
    const steps: Step[] = JSON.parse(latest.reversal);
    // Even a step that cannot be taken back leaves the stack, or it would block those under it.
    change.rowId = latest.id;
    if (!steps.every((step) => step.kind !== "course" || reverseCourseStep(context, step.edit)))
      return { outcome: "overtaken" };
    redeliverMarksIn(context, function* () {
      yield* steps;
      for (const { bytes } of findPieces(db, { changeId: latest.id })) yield* JSON.parse(bytes.toString());
    });
    for (const step of steps) if (step.kind === "following") reverseFollowing(context, step);
    recheckWithheld(context);
    dropUndoneNews(context, latest.id);
    // An undo that is cut short is finished and not taken back, so it is certain from its first stage.
    storeEvent(context);
    const studyDay = latestStudyDayOf(context);
    reverseChange(change, latest.id, steps, false);
    if (studyDay) keepStreakJudged(context, studyDay);
    return { outcome: "undone", label: decodeMessage(latest.label) };
  });
}
