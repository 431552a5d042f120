import { BLANK, type Line, line, MOST_IN_A_ROW, type Reply, strong } from "../../chat/reply.js";
import { plural } from "../../parsing/text.js";
import type { Cadence } from "../../planning/reminder-time.js";
import { type Entry, isCritical, type TodaysList } from "../../planning/today.js";
import { isAvailable } from "../../planning/topic.js";
import { retentionOn } from "../../scheduling/retention.js";
import { listToday } from "../../study/today.js";
import type { Topic, Visit } from "../../study/visit.js";
import { shortcut } from "../define.js";
import { afterExamButtons, afterExamLines, countdownLines } from "../exam/countdown.js";
import { pointsLines, someNames } from "../words.js";
import { snoozeReminder } from "./actions.js";
import { entryLines, keepGoingButtons, type News, NO_NEWS, nextUpLines, ratingRows, waitingLines } from "./entries.js";

const MOST_ENTRIES = 5;
const MOST_CRITICAL_NAMES = 3;
const CADENCE_NOTES: Partial<Record<Cadence, string>> = {
  weekly: "I am writing once a week for now. Tap anything to go back to daily.",
  last: "This is my last reminder for now. Tap anything, or send any command, and they start again.",
};

/** Undefined when there is nothing to do. */
export function reminderView(visit: Visit, cadence: Cadence = "daily", news: News = NO_NEWS): Reply | undefined {
  const list = listToday(visit);
  const entries = [...list.required, ...list.retries];
  if (entries.length === 0) return undefined;
  const note = CADENCE_NOTES[cadence];
  return {
    lines: [
      ...news.lines,
      ...criticalLines(visit, list),
      [strong(`${plural(entries.length, "topic")} ${list.done.length > 0 ? "left " : ""}for today`)],
      ...entryLines(visit, entries, MOST_ENTRIES),
      ...waitingLines(visit, list),
      ...countdownLines(visit),
      BLANK,
      [recallPrompt(entries)],
      ...afterExamLines(visit),
      ...(note ? [[note]] : []),
    ],
    buttons: [
      ...ratingRows(entries, { view: "reminder", skipped: 0 }),
      [
        shortcut("Start review", "review"),
        snoozeReminder.button("Snooze 1 hour", {}),
        shortcut("Turn off", "remind off"),
      ],
      [...news.buttons, ...keepGoingButtons(list), ...afterExamButtons(visit)].slice(0, MOST_IN_A_ROW),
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
      ...waitingLines(visit, list),
      ...nextUpLines(visit, list),
      ...pointsLines(visit),
    ],
    buttons: [[...news.buttons, ...keepGoingButtons(list)]],
  };
}

function criticalLines({ today }: Visit, { open, done }: TodaysList<Topic>): Line[] {
  const isNewly = (topic: Topic & { progress: object }): number => Number(!isCritical(topic, today - 1));
  const critical = [...open, ...done]
    .filter((topic) => isAvailable(topic, today) && isCritical(topic, today))
    .sort((a, b) => isNewly(b) - isNewly(a) || retentionOn(a.progress, today) - retentionOn(b.progress, today));
  return critical.length > 0 ? [line`⚠️ Critical, fading fast: ${someNames(critical, MOST_CRITICAL_NAMES)}`, BLANK] : [];
}

function recallPrompt(entries: Entry<Topic>[]): string {
  const study = entries.some(({ reason }) => reason === "new") ? "Study anything new first. " : "";
  return `${study}With your notes closed, recall the key ideas, then tap how it went.`;
}
