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
import { contextFor, type StudentContext } from "../study/core/context.js";
import { calendarOf } from "../study/core/records.js";
import type { Services } from "../study/core/services.js";
import { whenWritable } from "../study/core/services.js";
import { catchUp, courseNews, noteNewsTold } from "../study/courses/catch-up.js";
import { nudgingGroup } from "../study/groups/nudges.js";
import { noteReminderSent, rememberPrivateChat, setReachability } from "../study/reminders/reminders.js";
import { reminderTime } from "../study/reminders/schedule.js";
import { isCheckInDue } from "../study/today/check-in.js";
import { dayOverview } from "../study/today/overview.js";
import { withCourseNews } from "../views/courses/news.js";
import { nudgeView } from "../views/groups/nudges.js";
import { checkInView, reminderView, testPassedView } from "../views/today/reminder.js";
import type { ComposedMessage, Decision } from "./composed-message.js";
import { DROP } from "./composed-message.js";

/** Composed at the moment of sending, so that it tells the truth however long it has waited. */
export function composeReminder(services: Services, row: OutboxRow): Decision {
  const account = accountsOf(services.db, row.studentId ?? 0).find(({ getsReminders }) => getsReminders);
  if (account?.platform !== row.platform) return DROP;
  const context = contextFor(services, account);
  if (!isStillWanted(context, row)) return DROP;
  if (context.student.unsettledChangeId !== null) return { action: "wait", until: context.now + MINUTE_MS };
  const politeAt = earliestPoliteInstant(row.meantForAt, context.now, context.zone);
  if (politeAt > context.now) return { action: "wait", until: politeAt };

  const cadence = row.kind === "reminder" ? cadenceOn(context.today, context.student) : "daily";
  if (cadence === "skip") return DROP;
  const t = translatorFor(context.student.language);
  const hasNews = catchUp(context, t.text("group.unnamedExam"));
  const reply = replyFor(context, row, cadence, t);
  if (!reply) return DROP;

  const recipient: Recipient = {
    userId: account.userId,
    chatId: account.privateChatId,
    rememberChat: (privateChatId) => whenWritable(services, () => rememberPrivateChat(context, privateChatId)),
  };
  const news = hasNews ? courseNews(context) : [];
  const addressed = addressedTo(account, withCourseNews(reply, news, t));
  const message: ComposedMessage = {
    send: ({ sender, nonce }) => sender.send(recipient, addressed, nonce),
    onOutcome: (outcome) => {
      if (outcome.kind === "unreachable") setReachability(context, outcome.advice);
      if (outcome.kind === "sent") noteNewsTold(context, news);
      if (outcome.kind === "sent" && row.kind === "reminder") noteReminderSent(context, row.day);
    },
  };
  return { action: "send", message };
}

function isStillWanted(context: StudentContext, { kind, day }: OutboxRow): boolean {
  if (day < context.today || context.account.unreachableAdvice !== null) return false;
  if (kind === "test" || kind === "nudge") return true;
  const time = reminderTime(context);
  if (!time) return false;
  return kind === "snooze" ? !pauseOn(calendarOf(context), context.today) : isReminderDay(time, context.today);
}

function replyFor(
  context: StudentContext,
  { kind, groupId }: OutboxRow,
  cadence: Cadence,
  t: Translator,
): Reply | undefined {
  if (kind === "nudge") {
    const group = nudgingGroup(context, groupId);
    return group && nudgeView(group, t);
  }
  const reminder = reminderView(dayOverview(context), cadence, t);
  if (kind === "test") return reminder ?? testPassedView(t);
  return reminder ?? (isCheckInDue(context) ? checkInView(t) : undefined);
}
