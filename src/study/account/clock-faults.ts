import { setImmediate as yieldToCommands } from "node:timers/promises";
import { DAY_MS, HOUR_MS } from "../../scheduling/day.js";
import { latestDayAnywhere } from "../../scheduling/study-day.js";
import {
  accountsAheadOf,
  deleteOutboxRowsAfter,
  groupsPostingAfter,
  spanOfMarksAfter,
} from "../../store/future-rows.js";
import { historiesOf } from "../../store/history.js";
import { studyDayRows, studyDaysOf } from "../../store/study-days.js";
import type { Identity, StudentContext } from "../core/context.js";
import { contextFor, updateStudent } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { replayStale } from "../core/journal.js";
import { allPapers } from "../core/records.js";
import type { Services } from "../core/services.js";
import { whenWritable } from "../core/services.js";
import { transact } from "../core/transact.js";
import { editEntry } from "../core/writes.js";
import { planWeeklyPost, postChannelOf } from "../groups/posts.js";
import { editPaper } from "../papers/papers.js";
import { nextReminderAt, planNextReminder, remindedAccount } from "../reminders/schedule.js";
import { refreshStudent } from "../today/follow-up.js";
import { earnPoints } from "../today/points.js";

// A clock that runs ahead, even for seconds, leaves marks and reminders dated in the future.

/** A reminder planned for further off than this is worked out again, in case the clock explains it. */
const USUAL_REMINDER_GAP_MS = 25 * HOUR_MS;
/** Future marks that were recorded over longer than this are more likely real, and the clock now behind. */
const LONGEST_FAULT_MS = HOUR_MS;
const RECENT_DAYS = 30;

function suspects(services: Services): Identity[] {
  const now = services.clock();
  return accountsAheadOf(services.db, latestDayAnywhere(now), now + USUAL_REMINDER_GAP_MS);
}

function hasFutureDates(context: StudentContext): boolean {
  const { student, now } = context;
  const latestDay = latestDayAnywhere(now);
  if (Math.max(student.latestMarkDay ?? 0, student.lastRemindedDay ?? 0) > latestDay) return true;
  if (allPapers(context).some(({ day }) => day > latestDay)) return true;
  const planned = remindedAccount(context).nextReminderAt ?? 0;
  return planned > Math.max(nextReminderAt(context) ?? Infinity, now + USUAL_REMINDER_GAP_MS);
}

export function countStudentsDatedAhead(services: Services): number {
  return suspects(services).filter((identity) => hasFutureDates(contextFor(services, identity))).length;
}

/**
 * Brings back to today what is dated in the future, and returns for how many students. Unless the operator vouches
 * for the clock, marks move only when a brief fault explains them, and the student was at work shortly before now.
 */
export async function mendFutureDates(services: Services, isClockRight: boolean): Promise<number> {
  const { db, clock } = services;
  const isBrief = spanOfMarksAfter(db, latestDayAnywhere(clock())) <= LONGEST_FAULT_MS;
  await whenWritable(services, () => {
    deleteOutboxRowsAfter(db, clock() + USUAL_REMINDER_GAP_MS);
    for (const group of groupsPostingAfter(db, clock() + 8 * DAY_MS))
      planWeeklyPost(services, group, postChannelOf(group));
  });
  let count = 0;
  for (const identity of suspects(services)) {
    const context = contextFor(services, identity);
    if (hasFutureDates(context)) {
      await whenWritable(services, () =>
        transact(context, (change) => mendStudent(change, isClockRight || (isBrief && wasActiveLately(context)))),
      );
      count++;
    }
    await yieldToCommands();
  }
  return count;
}

/** Without this, the one lesson that a class has had could not be told from a fault, when it is now that is wrong. */
function wasActiveLately(context: StudentContext): boolean {
  const { student, today, now } = context;
  const entries = [...historiesOf(dbOf(context), student.id, today - RECENT_DAYS).values()].flat();
  return [...entries, ...allPapers(context)].some(
    ({ day }) => day >= today - RECENT_DAYS && day <= latestDayAnywhere(now),
  );
}

function mendStudent(change: Change, movesMarks: boolean): void {
  const { context } = change;
  const db = dbOf(context);
  const { student, today, now } = context;
  const latestDay = latestDayAnywhere(now);
  if ((student.lastRemindedDay ?? 0) > latestDay)
    updateStudent(context, { lastRemindedDay: null, unansweredCount: 0, firstUnansweredDay: null });
  planNextReminder(context);
  if (!movesMarks) return;

  const entries = [...historiesOf(db, student.id, latestDay + 1).values()].flat();
  for (const entry of entries) editEntry(change, entry, { ...entry, day: today, recordedAt: now });
  for (const paper of allPapers(context)) if (paper.day > latestDay) editPaper(change, paper, { day: today });
  const studyDays = studyDaysOf(db, student.id, latestDay + 1);
  for (const { day } of studyDays) studyDayRows.remove(db, { studentId: student.id, day });
  replayStale(change);
  if (studyDays.length > 0)
    earnPoints(
      context,
      studyDays.flatMap(({ topicIds }) => topicIds),
    );
  refreshStudent(context);
}
