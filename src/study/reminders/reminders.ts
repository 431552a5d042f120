import type { Message } from "../../core/message.js";
import { decodeMessage, encodeMessage } from "../../core/message.js";
import { recentAlarms } from "../../planning/alarm.js";
import { type Day, HOUR_MS, MINUTE_MS } from "../../scheduling/day.js";
import { type Instant, instantInStudyDay, studyDayAt } from "../../scheduling/study-day.js";
import { enqueue, outboxRows } from "../../store/outbox.js";
import { accountRows } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { updateStudent } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { transact } from "../core/transact.js";
import { editSettings } from "../core/writes.js";
import { remindedAccount } from "./schedule.js";

const USUAL_MINUTE = 18 * 60;
const SNOOZE_MS = HOUR_MS;
const ANSWERED = { unansweredCount: 0, firstUnansweredDay: null };

export function setReminderTime(context: StudentContext, reminderMinute: number): void {
  transact(context, (change) => editSettings(change, { reminderMinute, remindersOn: true }));
}

export function switchReminders(context: StudentContext, remindersOn: boolean): void {
  // Saying no is a choice too, after which reminders are not offered again.
  const reminderMinute = context.student.reminderMinute ?? (remindersOn ? null : USUAL_MINUTE);
  transact(context, (change) => editSettings(change, { remindersOn, reminderMinute }));
}

type Extra = "snooze" | "test";

const waitingOf = ({ student }: StudentContext, kind: Extra) =>
  ({ studentId: student.id, kind, state: "waiting" }) as const;

/** When the one that is already queued will come. */
export function findQueued(context: StudentContext, kind: Extra): Instant | undefined {
  return outboxRows.find(dbOf(context), waitingOf(context, kind))?.meantForAt;
}

function queueExtra(context: StudentContext, kind: Extra, meantForAt: Instant): Instant {
  return transact(context, () => {
    const studentId = context.student.id;
    const queuedAt = findQueued(context, kind);
    if (queuedAt !== undefined) return queuedAt;
    const { platform } = remindedAccount(context);
    const day = Math.max(studyDayAt(meantForAt, context), context.today);
    enqueue(dbOf(context), { key: `${kind}:${studentId}:${meantForAt}`, kind, platform, studentId, day, meantForAt });
    return meantForAt;
  });
}

/** The first of these times of day that is still to come in the student's day. */
export function findLaterToday(context: StudentContext, minutes: number[]): Instant | undefined {
  return minutes.map((minute) => instantInStudyDay(context.today, minute, context)).find((at) => at > context.now);
}

/** When the reminder will come again. Snoozing twice queues it once, and with reminders off, not at all. */
export function snooze(context: StudentContext, until?: Instant): Instant | undefined {
  if (!context.student.remindersOn) return undefined;
  return transact(context, () => {
    if (until) outboxRows.remove(dbOf(context), waitingOf(context, "snooze"));
    return queueExtra(context, "snooze", until ?? Math.floor((context.now + SNOOZE_MS) / MINUTE_MS) * MINUTE_MS);
  });
}

export function queueTestReminder(context: StudentContext): void {
  queueExtra(context, "test", context.now);
}

export function isBounced(context: StudentContext): boolean {
  return remindedAccount(context).unreachableAdvice !== null;
}

/**
 * Any use of the bot restores reminders that had thinned, stopped or bounced.
 * Returns how to mend the last of these, once.
 */
export function noteActivity(context: StudentContext): Message | undefined {
  if (context.student.id === 0) return undefined;
  const { id, unreachableAdvice } = remindedAccount(context);
  if (unreachableAdvice === null && context.student.unansweredCount === 0) return undefined;
  transact(context, () => {
    updateStudent(context, ANSWERED);
    accountRows.update(dbOf(context), { id }, { unreachableAdvice: null });
  });
  return unreachableAdvice === null ? undefined : decodeMessage(unreachableAdvice);
}

/** With advice, the account cannot be messaged; without, it can again. */
export function setReachability(context: StudentContext, advice: Message | null): void {
  if (context.student.id === 0) return;
  const unreachableAdvice = advice && encodeMessage(advice);
  transact(context, () => accountRows.update(dbOf(context), { id: context.account.id }, { unreachableAdvice }));
}

export function rememberPrivateChat(context: StudentContext, privateChatId: string): void {
  accountRows.update(dbOf(context), { id: context.account.id }, { privateChatId });
}

export function noteReminderSent(context: StudentContext, day: Day, alarmedIds: number[]): void {
  transact(context, () => {
    const { unansweredCount, firstUnansweredDay, alarms } = context.student;
    updateStudent(context, {
      unansweredCount: unansweredCount + 1,
      firstUnansweredDay: firstUnansweredDay ?? day,
      lastRemindedDay: day,
      alarms: {
        ...recentAlarms(alarms ?? {}, day),
        ...Object.fromEntries(alarmedIds.map((topicId) => [topicId, day])),
      },
    });
  });
}
