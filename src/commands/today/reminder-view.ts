import { BLANK, type Line, line, MOST_IN_A_ROW, type Reply, strong } from "../../chat/reply.js";
import { plural } from "../../core/text.js";
import type { Cadence } from "../../planning/reminder-time.js";
import { keepsMissing } from "../../planning/rest.js";
import { isCritical, type ListEntry } from "../../planning/today.js";
import { isStarted } from "../../planning/topic.js";
import type { StudentContext, Topic } from "../../study/student/context.js";
import { listToday } from "../../study/today/list.js";
import { EVERYTHING } from "../../study/topics/syllabus-parts.js";
import { shortcut } from "../define.js";
import { afterExamButtons, afterExamLines, countdownLines } from "../exam/countdown.js";
import { pointsLines, someNames } from "../words.js";
import { snoozeReminder } from "./actions.js";
import {
  entryLines,
  keepGoingButtons,
  type News,
  NO_NEWS,
  nextUpLines,
  ratingRows,
  waitingLines,
  welcomeLines,
} from "./entries.js";

const MOST_ENTRIES = 5;
const MOST_CRITICAL_NAMES = 3;
const CADENCE_NOTES: Partial<Record<Cadence, string>> = {
  weekly: "I am writing once a week for now. Tap anything to go back to daily.",
  last: "This is my last reminder for now. Tap anything, or send any command, and they start again.",
};

/** Undefined when there is nothing to do. */
export function reminderView(
  context: StudentContext,
  cadence: Cadence = "daily",
  news: News = NO_NEWS,
): Reply | undefined {
  const list = listToday(context);
  const listed = [...list.required, ...list.retries];
  const critical = listed.filter(({ topic }) => isStarted(topic) && isCritical(topic, context.today));
  const entries = [...new Set([...critical, ...listed])];
  if (entries.length === 0) return undefined;
  const welcome = welcomeLines(context, list);
  // After a holiday much has turned critical, and an alarm is no way to be greeted.
  const isFirstWelcome = welcome.length > 0 && context.today - (context.student.lastRemindedDay ?? context.today) > 3;
  const note = CADENCE_NOTES[cadence];
  return {
    lines: [
      ...news.lines,
      ...(isFirstWelcome ? [] : alarmLines(context, critical)),
      ...welcome,
      [strong(`${plural(entries.length, "topic")} ${list.done.length > 0 ? "left " : ""}for today`)],
      ...entryLines(context, entries, MOST_ENTRIES),
      ...waitingLines(context, list, EVERYTHING),
      ...countdownLines(context),
      BLANK,
      [recallPrompt(entries)],
      ...afterExamLines(context),
      ...(note ? [[note]] : []),
    ],
    buttons: [
      ...ratingRows(entries, { view: "reminder", skipped: 0, partKey: EVERYTHING.key }),
      [
        shortcut("Start review", "review"),
        snoozeReminder.button("Snooze 1 hour", {}),
        shortcut("Turn off", "remind off"),
      ],
      [...news.buttons, ...keepGoingButtons(list, EVERYTHING), ...afterExamButtons(context)].slice(0, MOST_IN_A_ROW),
    ],
  };
}

/** What a reminder turns into once its list is done. */
export function finishedReminderView(context: StudentContext, news: News = NO_NEWS): Reply {
  const list = listToday(context);
  const heading = list.done.length > 0 ? "Today's list is done. Well done!" : "Nothing is due today.";
  return {
    lines: [
      ...news.lines,
      [strong(heading)],
      ...waitingLines(context, list, EVERYTHING),
      ...nextUpLines(context, list, EVERYTHING),
      ...pointsLines(context),
    ],
    buttons: [[...news.buttons, ...keepGoingButtons(list, EVERYTHING)]],
  };
}

/**
 * An alarm that sounds every day is soon ignored, so it is for a topic that has turned critical since the last
 * reminder. One that keeps missing is no news.
 */
function alarmLines({ student: { lastRemindedDay: since } }: StudentContext, critical: ListEntry<Topic>[]): Line[] {
  const newly = critical
    .map(({ topic }) => topic)
    .filter(isStarted)
    .filter((topic) => !keepsMissing(topic.progress))
    .filter((topic) => since === null || topic.progress.lastDay > since || !isCritical(topic, since));
  return newly.length > 0 ? [line`⚠️ Now critical: ${someNames(newly, MOST_CRITICAL_NAMES)}`, BLANK] : [];
}

function recallPrompt(entries: ListEntry<Topic>[]): string {
  const services = entries.some(({ reason }) => reason === "new") ? "Study anything new first. " : "";
  return `${services}With your notes closed, recall the key ideas, then tap how it went.`;
}
