import { Refusal } from "../parsing/refusal.js";
import { isReminderDay, nextReminderAfter, type ReminderTime } from "../planning/reminder-time.js";
import { type Day, HOUR_MS, MINUTE_MS, type Weekdays } from "../scheduling/day.js";
import { type Instant, instantInStudyDay, studyDayAt } from "../scheduling/study-day.js";
import { enqueue, waitingParcelsOf } from "../store/outbox.js";
import { accountsOf, updateAccount } from "../store/students.js";
import { settle } from "./settle.js";
import { type Account, calendarOf, patchAccount, patchStudent, reload, type Visit, write } from "./visit.js";

const USUAL_MINUTE = 18 * 60;
const SNOOZE_MS = HOUR_MS;
const ANSWERED = { unansweredCount: 0, firstUnansweredDay: null };

/** Undefined while reminders are off. */
export function reminderTime(visit: Visit): ReminderTime | undefined {
  const { reminderMinute: minuteOfDay, reminderDays: weekdays, remindersOn } = visit.student;
  if (minuteOfDay === null || !remindersOn) return undefined;
  return { zone: visit.zone, dayStartHour: visit.dayStartHour, minuteOfDay, weekdays, calendar: calendarOf(visit) };
}

export function remindedAccount(visit: Visit): Account {
  if (visit.account.getsReminders) return visit.account;
  return accountsOf(visit.db, visit.student.id).find(({ getsReminders }) => getsReminders) ?? visit.account;
}

/** Call after anything that can move the next reminder. */
export function planNextReminder(visit: Visit): void {
  const account = remindedAccount(visit);
  const time = account.unreachableAdvice === null ? reminderTime(visit) : undefined;
  const fromDay = Math.max(visit.today, (visit.student.lastRemindedDay ?? 0) + 1);
  const nextReminderAt = time ? nextReminderAfter(visit.now, fromDay, time) : null;
  updateAccount(visit.db, account.id, { nextReminderAt });
  account.nextReminderAt = nextReminderAt;
}

/** For an account whose time has come: queues today's reminder and no older one. */
export function queueTodaysReminder(visit: Visit): void {
  const { today, student, account } = visit;
  const time = reminderTime(visit);
  const meantForAt = time && isReminderDay(time, today) ? instantInStudyDay(today, time.minuteOfDay, time) : Infinity;
  if (meantForAt <= visit.now && student.lastRemindedDay !== today) {
    const key = `reminder:${student.id}:${today}`;
    enqueue(visit.db, {
      key,
      kind: "reminder",
      platform: account.platform,
      studentId: student.id,
      day: today,
      meantForAt,
    });
  }
  planNextReminder(visit);
}

export function changeReminders(visit: Visit, edit: () => void): void {
  write(visit, () => {
    edit();
    reload(visit);
    settle(visit);
    planNextReminder(visit);
  });
}

export function setReminderTime(visit: Visit, reminderMinute: number): void {
  changeReminders(visit, () => patchStudent(visit, { reminderMinute, remindersOn: true }));
}

export function switchReminders(visit: Visit, remindersOn: boolean): void {
  // Saying no is a choice too, after which reminders are not offered again.
  const reminderMinute = visit.student.reminderMinute ?? (remindersOn ? null : USUAL_MINUTE);
  changeReminders(visit, () => patchStudent(visit, { remindersOn, reminderMinute }));
}

export function setReminderDays(visit: Visit, reminderDays: Weekdays): void {
  if (reminderDays === 0) throw new Refusal("That leaves no day to remind you on. To stop them all:", "/remind off");
  changeReminders(visit, () => patchStudent(visit, { reminderDays }));
}

function queueExtra(visit: Visit, kind: "snooze" | "test", meantForAt: Instant): Instant {
  return write(visit, () => {
    const studentId = visit.student.id;
    const waiting = waitingParcelsOf(visit.db, studentId).find((parcel) => parcel.kind === kind);
    if (waiting) return waiting.meantForAt;
    const { platform } = remindedAccount(visit);
    const day = Math.max(studyDayAt(meantForAt, visit), visit.today);
    enqueue(visit.db, { key: `${kind}:${studentId}:${meantForAt}`, kind, platform, studentId, day, meantForAt });
    return meantForAt;
  });
}

/** When the reminder will come again. Snoozing twice queues it once. */
export function snooze(visit: Visit): Instant {
  return queueExtra(visit, "snooze", Math.floor((visit.now + SNOOZE_MS) / MINUTE_MS) * MINUTE_MS);
}

export function queueTestReminder(visit: Visit): void {
  queueExtra(visit, "test", visit.now);
}

export function isBounced(visit: Visit): boolean {
  return remindedAccount(visit).unreachableAdvice !== null;
}

/**
 * Any use of the bot restores reminders that had thinned, stopped or bounced.
 * Returns how to mend the last of these, once.
 */
export function noteActivity(visit: Visit): string | undefined {
  if (visit.student.id === 0) return undefined;
  const bounced = remindedAccount(visit);
  const advice = bounced.unreachableAdvice ?? undefined;
  if (advice === undefined && visit.student.unansweredCount === 0) return undefined;
  write(visit, () => {
    patchStudent(visit, ANSWERED);
    if (advice !== undefined) updateAccount(visit.db, bounced.id, { unreachableAdvice: null });
    reload(visit);
    // A reminder whose minute has just come is still owed.
    if (remindedAccount(visit).nextReminderAt === null) planNextReminder(visit);
  });
  return advice;
}

/** With advice, the account cannot be messaged; without, it can again. */
export function setReachability(visit: Visit, unreachableAdvice: string | null): void {
  if (visit.student.id === 0) return;
  changeReminders(visit, () => patchAccount(visit, { unreachableAdvice }));
}

export function noteReminderSent(visit: Visit, day: Day, isLast: boolean): void {
  const { unansweredCount, firstUnansweredDay } = visit.student;
  patchStudent(visit, {
    unansweredCount: unansweredCount + 1,
    firstUnansweredDay: firstUnansweredDay ?? day,
    lastRemindedDay: day,
  });
  if (isLast) patchAccount(visit, { nextReminderAt: null });
}
