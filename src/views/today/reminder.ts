import type { Reply } from "../../chat/reply.js";
import { aside, BLANK, MOST_IN_A_ROW, say, sentences } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { clockWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { cardsLeft } from "../../planning/cards.js";
import type { Cadence } from "../../planning/reminder-time.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { DayOverview } from "../../study/today/overview.js";
import { shortcut } from "../buttons.js";
import { someNames } from "../common.js";
import { afterExamButtons, afterExamLines, countdownLines } from "../exams/countdown.js";
import { cardButtons, cardLines } from "../questions/cards.js";
import { pointsLines } from "../standing.js";
import { snoozeReminder } from "./buttons.js";
import type { News } from "./entries.js";
import {
  entryLines,
  keepGoingButtons,
  missedLines,
  NO_NEWS,
  nextUpLines,
  ratingRows,
  welcomeLines,
} from "./entries.js";

const MOST_ENTRIES = 5;
/** Undefined when there is nothing to do. */
export function reminderView(
  overview: DayOverview,
  cadence: Cadence,
  t: Translator,
  news: News = NO_NEWS,
): Reply | undefined {
  const { today, exams, done, part, cards, alarming } = overview;
  const listed = [...overview.required, ...overview.retries];
  const critical = listed.filter(({ topic }) => overview.critical.includes(topic));
  const entries = [...new Set([...critical, ...listed])];
  const hasTopics = entries.length > 0;
  const hasNew = entries.some(({ reason }) => reason === "new");
  if (!hasTopics && cardsLeft(cards) + overview.missedCount === 0) return undefined;
  return {
    lines: present([
      ...news.lines,
      ...(alarming.length > 0 ? [t("reminder.alarm", { names: someNames(alarming, alarming.length, t) }), BLANK] : []),
      ...welcomeLines(overview, t),
      hasTopics && t(done.length > 0 ? "reminder.headingLeft" : "reminder.heading", { count: entries.length }),
      ...entryLines(entries, MOST_ENTRIES, overview, t),
      ...missedLines(overview, t),
      ...cardLines(cards, t),
      ...countdownLines(exams, today, t),
      ...(hasTopics ? [BLANK, sentences(hasNew && t("reminder.studyFirst"), t("reminder.recall"))] : []),
      ...afterExamLines(exams, t),
      cadence === "weekly" && t("reminder.weekly"),
      cadence === "last" && t("reminder.last"),
    ]),
    buttons: [
      ...ratingRows(entries, { view: "reminder", skipped: 0, partKey: part.key }, t),
      [
        shortcut(t.text("reminder.startReview"), "review"),
        snoozeReminder.button(t.text("reminder.snooze"), {}),
        shortcut(t.text("remind.turnOff"), "remind off"),
      ],
      [
        ...news.buttons,
        ...(hasTopics && cardsLeft(cards) > 0 ? cardButtons(cards, part.key, t) : []),
        ...keepGoingButtons(overview, t),
        ...afterExamButtons(exams, t),
      ].slice(0, MOST_IN_A_ROW),
    ],
  };
}

/** What a reminder turns into once its list is done. */
export function finishedReminderView(overview: DayOverview, t: Translator, news: News): Reply {
  return {
    lines: [
      ...news.lines,
      t(overview.done.length > 0 ? "reminder.wellDone" : "today.nothing"),
      ...nextUpLines(overview, t),
      ...pointsLines(overview.points, t),
    ],
    buttons: [[...news.buttons, ...keepGoingButtons(overview, t)]],
  };
}

export function testPassedView(t: Translator): Reply {
  return say(t("reminder.testPassed"));
}

/** Without a time, reminders are off. */
export function snoozedView(until: Instant | undefined, zone: string, t: Translator): Reply {
  return until === undefined
    ? aside(t("reminder.nothingToSnooze"))
    : say(t("reminder.snoozed", { time: clockWords(until, zone, t) }));
}

export function checkInView(t: Translator): Reply {
  return { lines: [t("reminder.checkIn")], buttons: [[shortcut(t.text("reminder.checkIn.button"), "due")]] };
}
