import { decodeCall } from "../../chat/button.js";
import type { Line, Reply } from "../../chat/reply.js";
import { aside, BLANK, say } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { clockWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { CARDS_IN_A_ROUND, cardsLeft } from "../../planning/cards.js";
import type { Cadence } from "../../planning/reminder-time.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { Recap } from "../../study/progress/recap.js";
import type { Reminder } from "../../study/round/reminder.js";
import type { Basics } from "../../study/syllabus/basics.js";
import type { DayOverview } from "../../study/today/overview.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, shortcut } from "../buttons.js";
import { someNames } from "../common.js";
import { afterExamButtons, afterExamLines, countdownLines } from "../exams/countdown.js";
import { shortRoundButton, startRound, takeSmallerDay } from "../round/buttons.js";
import { furtherRoundButtons, riseLines } from "../round/end.js";
import { NO_NEWS, smallerDayNews, underNews } from "../round/news.js";
import { buildStep } from "../round/step.js";
import { welcomeLines } from "./entries.js";

export const putOffReminder: NumberButton = defineButton("not-now", {});
export const snoozeReminder: NumberButton = defineButton("snooze", {});

const MOST_BUTTONS = 8;

/** `takenCount` is how many buttons a course's news will add. */
export function reminderView(reminder: Reminder, cadence: Cadence, takenCount: number, t: Translator): Reply {
  const { day, open, recap, smallerDayFrom } = reminder;
  const { today, exams, alarming } = day;
  const footer = present([cadence === "weekly" && t("reminder.weekly"), cadence === "last" && t("reminder.last")]);
  const recapped = recap ? [...recapLines(recap, day, t), BLANK] : [];
  if (!open) {
    const starts = furtherRoundButtons(day, t);
    return {
      lines: [
        ...recapped,
        ...countdownLines(exams, today, t),
        ...afterExamLines(exams, t).filter(({ length }) => length > 0),
        ...footer,
      ],
      buttons: [
        afterExamButtons(exams, t),
        starts.length > 0 ? [startRound.button(t.text("round.start"), { kind: "further", partKey: "" })] : [],
      ],
    };
  }
  const { lines, answers, aids, expects } = buildStep(open, t);
  const room = Math.max(MOST_BUTTONS - takenCount - answers.flat().length, 0);
  const offer = smallerDayFrom === undefined || room < 2 ? NO_NEWS : smallerDayNews(smallerDayFrom, t);
  const shorter = offer.buttons[0] ?? (reminder.isLong && shortRoundButton("", t));
  const controls = present([putOffReminder.button(t.text("reminder.notNow"), {}), shorter]).slice(0, room);
  const shownAids = aids.slice(0, room - controls.length);
  const above = [
    ...recapped,
    ...welcomeLines(day, t),
    summaryLine(day, t),
    ...(alarming.length > 0 ? [t("reminder.alarm", { names: someNames(alarming, alarming.length, t) })] : []),
    ...countdownLines(exams, today, t),
    ...offer.lines,
    ...footer,
  ];
  return {
    lines: underNews({ lines: above, buttons: [] }, lines),
    // A course's news needs a row of its own.
    buttons:
      answers.length > 2 ? [...answers, [...shownAids, ...controls]] : [...answers, shownAids, controls.toReversed()],
    expects,
  };
}

export function offersSmallerDay({ buttons = [] }: Reply): boolean {
  return buttons.flat().some(({ data }) => decodeCall(data).target === takeSmallerDay.target);
}

function summaryLine({ required, done, missedCount, cards }: DayOverview, t: Translator): Line {
  const [topicCount, cardCount] = [required.length, cardsLeft(cards)];
  if (topicCount + cardCount === 0 && done.length > 0) return t("reminder.onlyRetries");
  const parts = present([
    topicCount > 0 && t.text("common.topicCount", { count: topicCount }),
    missedCount > 0 && t.text("reminder.missedQuestions", { count: missedCount }),
    cardCount > 0 &&
      (cardCount > CARDS_IN_A_ROUND ? t.text("reminder.cardsInTens") : t.text("card.count", { count: cardCount })),
  ]);
  return t("reminder.heading", { work: t.list(parts).join("") });
}

function recapLines({ studiedDayCount, rises, coming }: Recap, basics: Basics, t: Translator): Line[] {
  return [
    t("recap.days", { count: studiedDayCount }),
    ...riseLines(rises, basics, t),
    ...(coming.length > 0 ? [t("recap.coming", { names: someNames(coming, coming.length, t) })] : []),
  ];
}

/** The reminder stays in play, as the student may think better of it. */
export function notNowView(t: Translator): Reply {
  return {
    lines: [t("reminder.notNow.reply")],
    buttons: [
      [
        snoozeReminder.button(t.text("reminder.snooze"), {}),
        shortcut(t.text("remind.changeTime"), "remind at"),
        shortcut(t.text("remind.turnOff"), "remind off"),
      ],
    ],
    isFootnote: true,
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
