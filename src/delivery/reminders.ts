import { addressedTo } from "../chat/button.js";
import type { Reply } from "../chat/reply.js";
import type { Recipient } from "../chat/sender.js";
import { translatorFor } from "../language/languages.js";
import type { Translator } from "../language/translator.js";
import { pauseOn } from "../planning/calendar.js";
import type { Cadence } from "../planning/reminder-time.js";
import { cadenceOn, earliestPoliteInstant, isReminderDay } from "../planning/reminder-time.js";
import { MINUTE_MS } from "../scheduling/day.js";
import type { OutboxRow } from "../store/outbox.js";
import { accountsOf } from "../store/students.js";
import { findEndOfAnswering } from "../study/conversation/questions.js";
import { contextFor, type StudentContext } from "../study/core/context.js";
import { calendarOf } from "../study/core/records.js";
import type { Services } from "../study/core/services.js";
import { whenWritable } from "../study/core/services.js";
import { catchUp, courseNews, listAttendances, noteNewsTold } from "../study/courses/catch-up.js";
import { readMarkbook } from "../study/courses/markbook.js";
import { findWeeklyCourse, queueNextWeekly } from "../study/courses/weekly.js";
import { nudgingGroup } from "../study/groups/nudges.js";
import { findEarnedRole } from "../study/groups/roles.js";
import { noteReminderSent, rememberPrivateChat, setReachability } from "../study/reminders/reminders.js";
import { reminderTime } from "../study/reminders/schedule.js";
import { beginReminder, noteReminderArrived } from "../study/round/reminder.js";
import { markbookView } from "../views/courses/markbook.js";
import { countNewsButtons, courseMessageView, withCourseNews } from "../views/courses/news.js";
import { nudgeView } from "../views/groups/nudges.js";
import { roleEarnedView } from "../views/groups/roles.js";
import { offersSmallerDay, reminderView, testPassedView } from "../views/today/reminder.js";
import type { ComposedMessage, Decision } from "./composed-message.js";
import { DROP } from "./composed-message.js";

/** Composed at the moment of sending, so that it tells the truth however long it has waited. */
export function composeReminder(services: Services, row: OutboxRow): Decision {
  const account = accountsOf(services.db, row.studentId ?? 0).find(({ getsReminders }) => getsReminders);
  if (account?.platform !== row.platform) return DROP;
  const context = contextFor(services, account);
  if (row.kind === "markbook") queueNextWeekly(context);
  if (!isStillWanted(context, row)) return DROP;
  if (context.student.unsettledChangeId !== null) return { action: "wait", until: context.now + MINUTE_MS };
  // A teacher's mark or a role may come late at night, and the student did not choose that hour.
  const isUnplanned = row.kind === "course news" || row.kind === "role";
  const politeAt = earliestPoliteInstant(isUnplanned ? 0 : row.meantForAt, context.now, context.zone);
  if (politeAt > context.now) return { action: "wait", until: politeAt };
  // A reminder asks a question of its own, which would take the answer that the student is typing to another.
  const busyUntil = row.kind === "reminder" || row.kind === "snooze" ? findEndOfAnswering(context) : 0;
  if (busyUntil > context.now) return { action: "wait", until: busyUntil };
  const cadence = row.kind === "reminder" ? cadenceOn(context.today, context.student) : "daily";
  if (cadence === "skip") return DROP;
  const attendances = listAttendances(context);
  let composed = attendances.length > 0 ? undefined : compose(services, context, row, cadence);
  if (attendances.length === 0) return composed ? { action: "send", message: composed } : DROP;
  // Discord reports nobody's leaving, so it is asked before a group's course brings the student anything.
  const message: ComposedMessage = {
    send: async (tools) => {
      await tools.rollCall(attendances);
      composed = await whenWritable(services, () => compose(services, contextFor(services, account), row, cadence));
      return composed?.send(tools) ?? { kind: "sent" };
    },
    onOutcome: (outcome) => composed?.onOutcome(outcome),
  };
  return { action: "send", message };
}

function compose(
  services: Services,
  context: StudentContext,
  row: OutboxRow,
  cadence: Cadence,
): ComposedMessage | undefined {
  const { account } = context;
  const t = translatorFor(context.student.language);
  const news = catchUp(context, t.text("group.unnamedExam")) ? courseNews(context) : [];
  const isReminder = ["reminder", "snooze", "test"].includes(row.kind);
  const reminder = isReminder ? beginReminder(context) : undefined;
  const own = reminder ? reminderView(reminder, cadence, countNewsButtons(news, t), t) : noticeFor(context, row, t);
  const reply = row.kind === "course news" ? courseMessageView(news, t) : own && withCourseNews(own, news, t);
  if (!reply) return undefined;
  const recipient: Recipient = {
    userId: account.userId,
    chatId: account.privateChatId,
    rememberChat: (privateChatId) => whenWritable(services, () => rememberPrivateChat(context, privateChatId)),
  };
  const addressed = addressedTo(account, reply);
  return {
    send: ({ sender, nonce }) => sender.send(recipient, addressed, nonce),
    onOutcome: (outcome) => {
      if (outcome.kind === "unreachable") setReachability(context, outcome.advice);
      // The student may have erased themself while the message was on its way.
      if (outcome.kind !== "sent" || context.student.id === 0) return;
      noteNewsTold(context, news);
      if (reminder) noteReminderArrived(context, reminder, reply.expects?.data, offersSmallerDay(reply));
      if (row.kind === "reminder") noteReminderSent(context, row.day, reminder?.day.alarming.map(({ id }) => id) ?? []);
    },
  };
}

function isStillWanted(context: StudentContext, { kind, day }: OutboxRow): boolean {
  if (context.account.unreachableAdvice !== null) return false;
  if (kind === "course news" || kind === "markbook" || kind === "role") return true;
  if (day < context.today) return false;
  if (kind === "test" || kind === "nudge") return true;
  const time = reminderTime(context);
  if (!time) return false;
  return kind === "snooze" ? !pauseOn(calendarOf(context), context.today) : isReminderDay(time, context.today);
}

function noticeFor(
  context: StudentContext,
  { kind, groupId, key, channel }: OutboxRow,
  t: Translator,
): Reply | undefined {
  switch (kind) {
    case "test":
      return testPassedView(t);
    case "markbook": {
      const course = findWeeklyCourse(context, key);
      return course && markbookView(readMarkbook(context, course), [], t);
    }
    case "nudge": {
      const group = nudgingGroup(context, groupId);
      return group && nudgeView(group, t);
    }
    case "role": {
      const earned = findEarnedRole(context, groupId, channel);
      return earned && roleEarnedView(earned, t);
    }
    default:
      return undefined;
  }
}
