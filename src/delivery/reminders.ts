import { addressedTo } from "../chat/button.js";
import { say } from "../chat/reply.js";
import type { Recipient } from "../chat/sender.js";
import { reminderView } from "../commands/today/reminder-view.js";
import { pauseOn } from "../planning/calendar.js";
import { cadenceOn, earliestPoliteInstant, isReminderDay } from "../planning/reminder-time.js";
import type { Parcel } from "../store/outbox.js";
import { accountsOf } from "../store/students.js";
import { noteReminderSent, reminderTime, setReachability } from "../study/reminders.js";
import { beginVisit, calendarOf, patchAccount, reload, type Study, type Visit } from "../study/visit.js";
import type { Composed } from "./letter.js";

const TEST_PASSED = say("This is your test reminder, so they reach you. Nothing is due just now.");

/** Composed at the moment of sending, so that it tells the truth however long it has waited. */
export function composeReminder(study: Study, parcel: Parcel): Composed {
  const account = accountsOf(study.db, parcel.studentId ?? 0).find(({ getsReminders }) => getsReminders);
  if (account?.platform !== parcel.platform) return undefined;
  const visit = beginVisit(study, account);
  if (!isStillWanted(visit, parcel)) return undefined;
  const politeAt = earliestPoliteInstant(parcel.meantForAt, visit.now, visit.zone);
  if (politeAt > visit.now) return politeAt;

  const cadence = parcel.kind === "reminder" ? cadenceOn(visit.today, visit.student) : "daily";
  if (cadence === "skip") return undefined;
  const reply = reminderView(visit, cadence) ?? (parcel.kind === "test" ? TEST_PASSED : undefined);
  if (!reply) return undefined;

  const recipient: Recipient = {
    userId: account.userId,
    chatId: account.privateChatId,
    rememberChat: (privateChatId) => patchAccount(visit, { privateChatId }),
  };
  const addressed = addressedTo(account, reply);
  return {
    send: ({ sender, nonce }) => sender.send(recipient, addressed, nonce),
    onOutcome: (outcome) => {
      reload(visit);
      if (outcome.kind === "unreachable") setReachability(visit, outcome.advice);
      if (outcome.kind === "sent" && parcel.kind === "reminder")
        noteReminderSent(visit, parcel.day, cadence === "last");
    },
  };
}

function isStillWanted(visit: Visit, { kind, day }: Parcel): boolean {
  if (day < visit.today || visit.account.unreachableAdvice !== null) return false;
  if (kind === "test") return true;
  const time = reminderTime(visit);
  if (!time) return false;
  return kind === "snooze" ? !pauseOn(calendarOf(visit), visit.today) : isReminderDay(time, visit.today);
}
