import { insertAccount, insertStudent } from "../../store/students.js";
import { inRolledBackTransaction, inTransaction } from "../../store/transactions.js";
import { versionOf } from "../../store/versions.js";
import { planNextReminder, reminderInputsOf } from "../reminders/schedule.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { refreshStudent } from "../student/refresh.js";
import { allowForMove } from "../today/points.js";
import { beginChange, type Change, replayStale } from "./change.js";
import { withEventStored } from "./events.js";

export interface TransactOptions {
  /** Stores nothing about a caller who is not yet a student, such as a group's admin. */
  isGuest?: boolean;
  /** Takes it all back at the end, for a preview. */
  isTrial?: boolean;
}

/**
 * The one way to change things. All of `work` is stored, once for its event, or none of it is. Whatever depends on
 * what it changed is then brought up to date: topics' schedules, the streak and the next reminder.
 */
export function transact<T>(
  context: StudentContext,
  work: (change: Change) => T,
  { isGuest, isTrial }: TransactOptions = {},
): T {
  const db = dbOf(context);
  const run = (): T => {
    if (context.student.id === 0 && !isGuest) enrol(context);
    const [topicsBefore, reminderBefore] = [versionOf(db, ["topics"]), reminderInputsOf(context)];
    const { zone, dayStartHour } = context;
    const change = beginChange(context);
    const result = work(change);
    if (context.student.id === 0) return result;

    replayStale(change);
    if (context.zone !== zone || context.dayStartHour !== dayStartHour) allowForMove(context, { zone, dayStartHour });
    const hasCalendarChanged = reminderInputsOf(context) !== reminderBefore;
    if (hasCalendarChanged || versionOf(db, ["topics"]) !== topicsBefore) refreshStudent(context);
    if (hasCalendarChanged) planNextReminder(context);
    return result;
  };
  return isTrial ? inRolledBackTransaction(db, run) : inTransaction(db, () => withEventStored(context, run));
}

function enrol(context: StudentContext): void {
  const { student, account } = context;
  insertAccount(dbOf(context), { ...account, studentId: insertStudent(dbOf(context), student).id });
}
