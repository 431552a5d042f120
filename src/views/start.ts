import { z } from "zod";
import type { Button, Line, Reply } from "../chat/reply.js";
import { BLANK, inRows } from "../chat/reply.js";
import type { Request } from "../chat/request.js";
import { message } from "../core/message.js";
import { monthWords } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import type { StarterLevel } from "../parsing/starter-names.js";
import type { Day } from "../scheduling/day.js";
import { findMonthStart } from "../scheduling/day.js";
import { gradeOf, gradeTableFor } from "../scheduling/grades.js";
import { MARK_SCALES } from "../scheduling/local-marks.js";
import type { CurrentSettings } from "../study/settings/settings.js";
import type { ButtonKind, NumberButton } from "./buttons.js";
import { defineButton, shortcut, whole } from "./buttons.js";
import { addTopicsButton } from "./common.js";
import { explainCourse } from "./groups/setup.js";
import { levelWords } from "./levels.js";
import { reminderOffer, withOffers } from "./offers.js";
import { levelRows } from "./starters.js";

export const START_CHOICES: readonly string[] = ["exams", "words", "teaching"];

type SetupStep = "subjects" | "month" | "minutes" | "scale" | "usual";

/** A value of 0 skips the step. `firstId` is that of the first topic that this setting up has added. */
export const answerSetup: ButtonKind<{ step: SetupStep; firstId: number; value: number }> = defineButton("setup", {
  step: z.enum(["subjects", "month", "minutes", "scale", "usual"]),
  firstId: whole,
  value: whole,
});
export const skipSetup: NumberButton = defineButton("no-setup", {});
export const pasteTopics: NumberButton = defineButton(
  "own-topics",
  {},
  {
    ask: { question: message("start.topics.question"), example: message("start.topics.example"), isLong: true },
  },
);
export const pasteWords: NumberButton = defineButton(
  "own-words",
  {},
  {
    ask: { question: message("start.words.question"), example: message("start.words.example"), isLong: true },
  },
);
export const teachOwnList: NumberButton = defineButton(
  "own-course",
  {},
  {
    ask: { question: message("start.course.question"), example: message("start.course.example"), isLong: true },
  },
);

const MONTHS_OFFERED = 12;
const MINUTES = [10, 20, 30, 45, 60];
const USUAL_PERCENTS = [40, 50, 60, 70, 80, 90];

type Levels = readonly { level: StarterLevel }[];

const skipButton = (step: SetupStep, firstId: number, t: Translator): Button =>
  answerSetup.button(t.text("start.skip"), { step, firstId, value: 0 });

export const ownListButtons = (t: Translator): Button[] => [
  pasteTopics.button(t.text("start.ownList"), {}),
  skipButton("subjects", 0, t),
];

/** Telegram passes on no plain message from a group, so there the button tells the teacher which command to send. */
export function ownCourseButton({ groupChat }: Request, t: Translator): Button {
  return (groupChat?.platform === "telegram" ? explainCourse : teachOwnList).button(t.text("start.ownList"), {});
}

export function welcomeView(levels: Levels, t: Translator): Reply {
  return {
    lines: [t("start.hello"), BLANK, t("start.whatFor")],
    buttons: [
      ...levelRows(levels, "start"),
      [shortcut(t.text("start.otherExams"), "start", "exams"), shortcut(t.text("start.words"), "start", "words")],
      [shortcut(t.text("start.teaching"), "start", "teaching"), skipSetup.button(t.text("start.skip"), {})],
    ],
  };
}

export function askListView(kind: "exams" | "words", t: Translator): Reply {
  const paste = (kind === "exams" ? pasteTopics : pasteWords).button(t.text("import.paste.button"), {});
  return {
    lines:
      kind === "exams"
        ? [t("start.topics.question"), t("start.topics.how")]
        : [t("start.words.question"), t("start.words.how")],
    buttons: [[paste, kind === "exams" ? skipButton("subjects", 0, t) : skipSetup.button(t.text("start.skip"), {})]],
    expects: paste,
    replaces: true,
  };
}

export function teachingView(levels: Levels, request: Request, t: Translator): Reply {
  return {
    lines: [t("start.course.what"), t("start.course.which")],
    buttons: [
      ...levelRows(levels, "course"),
      [ownCourseButton(request, t), skipSetup.button(t.text("start.skip"), {})],
    ],
    replaces: true,
  };
}

/** `outcome` says what was added. Only exams have a month. */
export function afterAddingView(
  outcome: string,
  isForExams: boolean,
  firstId: number,
  today: Day,
  t: Translator,
): Reply {
  if (!isForExams) return askMinutesView([[outcome], BLANK], t);
  const months = Array.from({ length: MONTHS_OFFERED }, (_, index) => findMonthStart(today, index + 1));
  const buttons = months.map((value) => answerSetup.button(monthWords(value, t), { step: "month", firstId, value }));
  return {
    lines: [[outcome], BLANK, t("start.whichMonth")],
    buttons: [
      ...inRows(buttons, 3),
      [answerSetup.button(t.text("start.notSure"), { step: "month", firstId, value: 0 })],
    ],
    replaces: true,
  };
}

export function askMinutesView(above: Line[], t: Translator): Reply {
  const buttons = MINUTES.map((value) =>
    answerSetup.button(t.text("start.minutes", { count: value }), { step: "minutes", firstId: 0, value }),
  );
  return {
    lines: [...above, t("start.howLong")],
    buttons: inRows([...buttons, skipButton("minutes", 0, t)], 3),
    replaces: true,
  };
}

/** The choices are in the student's own scale, which one tap changes. */
export function askUsualMarkView(settings: CurrentSettings, t: Translator): Reply {
  const { bareScale: scale } = settings;
  const labelFor = (percent: number): string => {
    if (scale && scale < 100)
      return scale === 5 ? String(Math.ceil(percent / 20)) : `${(percent * scale) / 100}/${scale}`;
    return levelWords({ percent, grade: gradeOf(gradeTableFor(settings, ""), percent) }, t);
  };
  // A five stands for a range of marks, and all of them must pass.
  const percents = scale === 5 ? [60, 80, 90] : USUAL_PERCENTS;
  const marks = percents.map((value) => answerSetup.button(labelFor(value), { step: "usual", firstId: 0, value }));
  const scales = MARK_SCALES.filter((value) => scale !== null && value !== scale).map((value) =>
    answerSetup.button(t.text("import.scale.button", { outOf: value }), { step: "scale", firstId: 0, value }),
  );
  return {
    lines: [t("start.usualMark")],
    buttons: [...inRows(marks, scale && scale < 100 ? 3 : 2), scales, [skipButton("usual", 0, t)]],
    replaces: true,
  };
}

/** This ends a setting up that has left nothing to ask. */
export function allSetView(hasChosenReminders: boolean, t: Translator): Reply {
  const reply = {
    lines: [t("start.allSet")],
    buttons: [[addTopicsButton(t), shortcut(t.text("start.whatElse"), "help")]],
    replaces: true,
  };
  return withOffers(reply, reminderOffer({ hasChosenReminders }, t));
}
