import { z } from "zod";
import type { Reply } from "../chat/reply.js";
import { BLANK, sentences } from "../chat/reply.js";
import { clockWords, timeWords } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import type { Instant } from "../scheduling/study-day.js";
import type { ButtonKind, NumberButton } from "./buttons.js";
import { defineButton, shortcut, whole } from "./buttons.js";
import { addTopicsButton, percentWords } from "./common.js";
import { REMINDER_TIMES, TIME_QUESTION } from "./reminder-status.js";
import { ZONE_QUESTION } from "./zone.js";

export const pickZone: ButtonKind<{ zone: string }> = defineButton("zone", { zone: z.string() });
export const typeZone: NumberButton = defineButton("city", {}, { ask: ZONE_QUESTION });
export const pickTime: ButtonKind<{ time: string }> = defineButton("time", { time: z.string() });
export const typeTime: NumberButton = defineButton("hour", {}, { ask: TIME_QUESTION });
export const pickPassMark: NumberButton<"passMark"> = defineButton("pass", { passMark: whole });

export const NO_REMINDERS: string = "none";

export function welcomeView(now: Instant, zone: string, t: Translator): Reply {
  return {
    lines: [
      t("start.hello"),
      t("start.giveMarks"),
      t("start.whatIDo"),
      BLANK,
      t("start.askZone", { time: clockWords(now, zone, t) }),
    ],
    buttons: [[pickZone.button(t.text("common.yes"), { zone }), typeZone.button(t.text("start.setCity"), {})]],
  };
}

export function askTimeView(zone: string, t: Translator): Reply {
  return {
    lines: [t("start.askTime", { zone })],
    buttons: [
      REMINDER_TIMES.map((time) => pickTime.button(time, { time })),
      [
        typeTime.button(t.text("offer.reminder.another"), {}),
        pickTime.button(t.text("start.noReminders"), { time: NO_REMINDERS }),
      ],
    ],
    replaces: true,
  };
}

/** Without a minute, the student wants no reminders. */
export function askPassMarkView(minute: number | undefined, t: Translator): Reply {
  const chosen = minute === undefined ? t("start.choseNone") : t("start.choseTime", { time: timeWords(minute, t) });
  return {
    lines: [sentences(chosen, t("start.askPassMark"))],
    buttons: [[50, 60, 70, 80].map((passMark) => pickPassMark.button(percentWords(passMark / 100, t), { passMark }))],
    replaces: true,
  };
}

export function allSetView(t: Translator): Reply {
  return {
    lines: [t("start.allSet"), t("start.orAddTopics")],
    buttons: [[addTopicsButton(t), shortcut(t.text("start.whatElse"), "help")]],
    replaces: true,
  };
}
