import { hasStopped, isReminderDay, nextReminderAfter, type ReminderTime } from "../../planning/reminder-time.js";
import { instantInStudyDay } from "../../scheduling/study-day.js";
import { enqueue } from "../../store/outbox.js";
import { accountRows } from "../../store/students.js";
import type { Account, StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { allAccounts, calendarOf } from "../core/records.js";
import { watchWithCalendar } from "../core/watch.js";

/** Undefined while reminders are off. */
export function reminderTime(context: StudentContext): ReminderTime | undefined {
  const { reminderMinute: minuteOfDay, reminderDays: weekdays, remindersOn } = context.student;
  if (minuteOfDay === null || !remindersOn) return undefined;
  return {
    zone: context.zone,
    dayStartHour: context.dayStartHour,
    minuteOfDay,
    weekdays,
    calendar: calendarOf(context),
  };
}

export function remindedAccount(context: StudentContext): Account {
  if (context.account.getsReminders) return context.account;
  return allAccounts(context).find(({ getsReminders }) => getsReminders) ?? context.account;
}

/** The time of the next reminder depends on the calendar and on these inputs. */
export function followReminder(context: StudentContext): () => void {
  const hasChanged = watchWithCalendar(context, () => {
    const { student, zone } = context;
    const { id, unreachableAdvice } = remindedAccount(context);
    const { reminderMinute, reminderDays, remindersOn, dayStartHour } = student;
    return [
      student.id,
      id,
      unreachableAdvice,
      hasStopped(student),
      reminderMinute,
      reminderDays,
      remindersOn,
      dayStartHour,
      zone,
    ];
  });
  return () => hasChanged() && planNextReminder(context);
}

export function nextReminderAt(context: StudentContext): number | null {
  const { student, today, now } = context;
  const time = reminderTime(context);
  if (!time || hasStopped(student) || remindedAccount(context).unreachableAdvice !== null) return null;
  return nextReminderAfter(now, Math.max(today, (student.lastRemindedDay ?? 0) + 1), time);
}

export function planNextReminder(context: StudentContext): void {
  const [accounts, { id: remindedId }, next] = [
    allAccounts(context),
    remindedAccount(context),
    nextReminderAt(context),
  ];
  // A reminder that another account is still owed comes to this one.
  const isOwed =
    next !== null &&
    accounts.some((account) => account.id !== remindedId && (account.nextReminderAt ?? Infinity) <= context.now);
  for (const { id } of accounts) {
    accountRows.update(
      dbOf(context),
      { id },
      { nextReminderAt: id !== remindedId ? null : isOwed ? context.now : next },
    );
  }
}

/** For an account whose time has come: queues today's reminder and no older one. */
export function queueTodaysReminder(context: StudentContext): void {
  const { today, student, account } = context;
  const time = reminderTime(context);
  const meantForAt = time && isReminderDay(time, today) ? instantInStudyDay(today, time.minuteOfDay, time) : Infinity;
  if (meantForAt <= context.now && student.lastRemindedDay !== today) {
    const key = `reminder:${student.id}:${today}`;
    enqueue(dbOf(context), {
      key,
      kind: "reminder",
      platform: account.platform,
      studentId: student.id,
      day: today,
      meantForAt,
    });
  }
  accountRows.update(dbOf(context), { id: account.id }, { nextReminderAt: nextReminderAt(context) });
}
