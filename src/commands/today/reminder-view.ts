import { BLANK, type Line, line, MOST_IN_A_ROW, type Reply, strong } from "../../chat/reply.js";
import { plural } from "../../parsing/text.js";
import type { Cadence } from "../../planning/reminder-time.js";
import { keepsMissing } from "../../planning/rest.js";
import { type Entry, isCritical } from "../../planning/today.js";
import { isStarted } from "../../planning/topic.js";
import { EVERYTHING } from "../../study/syllabus-parts.js";
import { listToday } from "../../study/today.js";
import type { Topic, Visit } from "../../study/visit.js";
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
export function reminderView(visit: Visit, cadence: Cadence = "daily", news: News = NO_NEWS): Reply | undefined {
  const list = listToday(visit);
  const listed = [...list.required, ...list.retries];
  const critical = listed.filter(({ topic }) => isStarted(topic) && isCritical(topic, visit.today));
  const entries = [...new Set([...critical, ...listed])];
  if (entries.length === 0) return undefined;
  const welcome = welcomeLines(visit, list);
  // After a holiday much has turned critical, and an alarm is no way to be greeted.
  const isFirstWelcome = welcome.length > 0 && visit.today - (visit.student.lastRemindedDay ?? visit.today) > 3;
  const note = CADENCE_NOTES[cadence];
  return {
    lines: [
      ...news.lines,
      ...(isFirstWelcome ? [] : alarmLines(visit, critical)),
      ...welcome,
      [strong(`${plural(entries.length, "topic")} ${list.done.length > 0 ? "left " : ""}for today`)],
      ...entryLines(visit, entries, MOST_ENTRIES),
      ...waitingLines(visit, list, EVERYTHING),
      ...countdownLines(visit),
      BLANK,
      [recallPrompt(entries)],
      ...afterExamLines(visit),
      ...(note ? [[note]] : []),
    ],
    buttons: [
      ...ratingRows(entries, { view: "reminder", skipped: 0, partKey: EVERYTHING.key }),
      [
        shortcut("Start review", "review"),
        snoozeReminder.button("Snooze 1 hour", {}),
        shortcut("Turn off", "remind off"),
      ],
      [...news.buttons, ...keepGoingButtons(list, EVERYTHING), ...afterExamButtons(visit)].slice(0, MOST_IN_A_ROW),
    ],
  };
}

/** What a reminder turns into once its list is done. */
export function finishedReminderView(visit: Visit, news: News = NO_NEWS): Reply {
  const list = listToday(visit);
  const heading = list.done.length > 0 ? "Today's list is done. Well done!" : "Nothing is due today.";
  return {
    lines: [
      ...news.lines,
      [strong(heading)],
      ...waitingLines(visit, list, EVERYTHING),
      ...nextUpLines(visit, list, EVERYTHING),
      ...pointsLines(visit),
    ],
    buttons: [[...news.buttons, ...keepGoingButtons(list, EVERYTHING)]],
  };
}

/**
 * An alarm that sounds every day is soon ignored, so it is for a topic that has turned critical since the last
 * reminder. One that keeps missing is no news.
 */
function alarmLines({ student: { lastRemindedDay: since } }: Visit, critical: Entry<Topic>[]): Line[] {
  const newly = critical
    .map(({ topic }) => topic)
    .filter(isStarted)
    .filter((topic) => !keepsMissing(topic.progress))
    .filter((topic) => since === null || topic.progress.lastDay > since || !isCritical(topic, since));
  return newly.length > 0 ? [line`⚠️ Now critical: ${someNames(newly, MOST_CRITICAL_NAMES)}`, BLANK] : [];
}

function recallPrompt(entries: Entry<Topic>[]): string {
  const study = entries.some(({ reason }) => reason === "new") ? "Study anything new first. " : "";
  return `${study}With your notes closed, recall the key ideas, then tap how it went.`;
}
