import type { Button, Line, Reply } from "../chat/reply.js";
import { BLANK, inRows, say, sentences } from "../chat/reply.js";
import { message } from "../core/message.js";
import { dateWords, timeWords, weekdayWords } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import { zoneWords } from "../language/zones.js";
import { eveningReadingOf } from "../parsing/times.js";
import type { Day } from "../scheduling/day.js";
import { wallTimeAt } from "../scheduling/study-day.js";
import type { ReminderStatus } from "../study/reminders/status.js";
import type { NumberButton, Question } from "./buttons.js";
import { defineButton, shortcut, whole } from "./buttons.js";
import type { Offer } from "./offers.js";
import { placeOffer } from "./zone.js";

const REMINDER_TIMES: readonly string[] = ["08:00", "16:00", "18:00", "20:00"];
export const TIME_QUESTION: Question = {
  question: message("remind.at.question"),
  example: message("remind.at.answer"),
};

export const cancelBookedPause: NumberButton<"firstDay"> = defineButton("unpause", { firstDay: whole });

const MOST_CLASHES = 3;

export function reminderStatusView(status: ReminderStatus, t: Translator): Reply {
  const { booked, clashingExams, today } = status;
  const { lines, buttons = [] } = scheduleView(status, t);
  const date = (day: Day): string => dateWords(day, today, t);
  const cancelButtons = booked.map(({ firstDay }) => {
    const label =
      booked.length > 1 ? t.text("remind.pause.cancelFrom", { date: date(firstDay) }) : t.text("remind.pause.cancel");
    return cancelBookedPause.button(label, { firstDay });
  });
  return {
    lines: [
      ...booked.map(({ firstDay, lastDay }) =>
        t("remind.pause.booked", { first: date(firstDay), last: date(lastDay) }),
      ),
      ...clashingExams
        .slice(0, MOST_CLASHES)
        .map(({ name, day }) => t("remind.pause.clash", { name, date: date(day) })),
      ...lines,
    ],
    buttons: [...inRows(cancelButtons, booked.length > 4 ? 5 : 2), ...buttons],
  };
}

/** `typed` is the time as the student gave it, which has been taken for the morning. */
export function eveningOffer(
  typed: string,
  choose: (label: string, time: string) => Button,
  t: Translator,
): Offer | undefined {
  const minute = eveningReadingOf(typed);
  if (minute === undefined) return undefined;
  const time = timeWords(minute, t);
  const exact = `${Math.floor(minute / 60)}:${String(minute % 60).padStart(2, "0")}`;
  return { line: t("remind.evening", { time }), buttons: [choose(t.text("remind.evening.accept", { time }), exact)] };
}

export function testQueuedView(t: Translator): Reply {
  return say(t("remind.test.queued"));
}

function scheduleView(status: ReminderStatus, t: Translator): Reply {
  const { reminderMinute, reminderDays, remindersOn, pause, streak, zone, today } = status;
  const kept = streak > 1 && t("remind.pause.streak", { days: streak });
  const paused = pause
    ? [sentences(t("remind.pause.running", { date: dateWords(pause.lastDay, today, t) }), kept)]
    : [];
  const resume = pause ? [shortcut(t.text("remind.resumeNow"), "remind resume")] : [];
  if (reminderMinute === null) {
    return {
      lines: [...paused, t("remind.none")],
      buttons: [
        REMINDER_TIMES.map((time) => shortcut(time, "remind at", time)),
        [shortcut(t.text("offer.reminder.another"), "remind at"), ...resume],
      ],
    };
  }
  if (!remindersOn)
    return {
      lines: [t("remind.areOff"), ...paused],
      buttons: [[shortcut(t.text("remind.turnOn"), "remind on"), ...resume]],
    };
  const place = status.isZoneChosen ? undefined : placeOffer(zone, t);
  return {
    lines: [
      t("remind.schedule", {
        time: timeWords(reminderMinute, t),
        zone: zoneWords(zone, t),
        days: weekdayWords(reminderDays, t),
      }),
      ...paused,
      nextLine(status, t),
      ...(place ? [BLANK, place.line] : []),
    ],
    buttons: [
      ...inRows(place?.buttons ?? [], 3),
      [
        ...resume,
        shortcut(t.text("remind.changeTime"), "remind at"),
        shortcut(t.text("remind.sendTest"), "remind test"),
        shortcut(t.text("remind.turnOff"), "remind off"),
      ],
    ],
  };
}

function nextLine({ nextAt, zone, calendarDay, today }: ReminderStatus, t: Translator): Line {
  if (nextAt === null) return t("remind.noneComing");
  const { day, minuteOfDay } = wallTimeAt(nextAt, zone);
  const when = day - calendarDay <= 1 ? t.daysFromNow(day - calendarDay) : dateWords(day, today, t);
  return t("remind.next", { when, time: timeWords(minuteOfDay, t) });
}
