import { z } from "zod";
import type { Line, Reply } from "../chat/reply.js";
import { inRows, line, sentences, strong } from "../chat/reply.js";
import type { PlainCode } from "../core/message.js";
import { clockWords, timeWords, weekdayWords } from "../language/dates.js";
import { languageName } from "../language/languages.js";
import type { Translator } from "../language/translator.js";
import { zoneWords } from "../language/zones.js";
import { GRADE_TABLE_NAMES, GRADE_TABLES, gradeOf, gradeTableFor } from "../scheduling/grades.js";
import { passMarkInForce } from "../scheduling/pass-marks.js";
import type { CurrentSettings } from "../study/settings/settings.js";
import type { Part } from "../study/syllabus/parts.js";
import type { ButtonKind, NumberButton } from "./buttons.js";
import { defineButton, shortcut, whole } from "./buttons.js";
import { percentWords } from "./common.js";

export type SettingName = keyof typeof SHOWN;

type Shown = { label: PlainCode; wordsFor: (settings: CurrentSettings, t: Translator) => string };

const SHOWN = {
  pass: { label: "settings.pass.label", wordsFor: passMarkWords },
  grades: { label: "settings.grades.label", wordsFor: gradesWords },
  aim: { label: "settings.aim.label", wordsFor: targetWords },
  scale: {
    label: "settings.scale.label",
    wordsFor: ({ bareScale: scale }, t) =>
      scale === null ? t.text("settings.scale.ask") : t.text("settings.scale.value", { scale }),
  },
  timezone: {
    label: "settings.timezone.label",
    wordsFor: ({ zone, now }, t) =>
      t.text("settings.timezone.value", { zone: zoneWords(zone, t), time: clockWords(now, zone, t) }),
  },
  limit: {
    label: "settings.limit.label",
    wordsFor: ({ dailyLimit: count }, t) => t.text("settings.limit.value", { count }),
  },
  weekend: {
    label: "settings.weekend.label",
    wordsFor: ({ weekendLimit: count }, t) =>
      count === null ? t.text("settings.weekend.none") : t.text("settings.limit.value", { count }),
  },
  cards: {
    label: "settings.cards.label",
    wordsFor: ({ cardLimit: count }, t) => t.text("settings.cards.value", { count }),
  },
  newcards: {
    label: "settings.newcards.label",
    wordsFor: ({ newCardLimit: count }, t) => t.text("settings.cards.value", { count }),
  },
  restdays: { label: "settings.restdays.label", wordsFor: ({ restDays }, t) => weekdayWords(restDays, t) },
  target: { label: "settings.target.label", wordsFor: ({ target }, t) => percentWords(target, t) },
  daystart: {
    label: "settings.daystart.label",
    wordsFor: ({ dayStartHour }, t) => timeWords(dayStartHour * 60, t),
  },
  rules: {
    label: "settings.rules.label",
    wordsFor: ({ ruleSet }, t) => t.text("settings.rules.name", { name: ruleSet }),
  },
  ease: {
    label: "settings.ease.label",
    wordsFor: ({ startingEase }, t) => t.text("settings.ease.value", { ease: startingEase / 100 }),
  },
  language: { label: "language.label", wordsFor: (_, t) => languageName(t.language) },
} satisfies Record<string, Shown>;

const REGRADING: readonly SettingName[] = ["pass", "rules", "ease"];

function passMarkWords(settings: CurrentSettings, t: Translator): string {
  const percent = (passMark: number): string => percentWords(passMark / 100, t);
  const own = settings.ruleSet === "standard" ? settings.subjectPassMarks : [];
  const exceptions = t.list(own.map(({ subject, passMark }) => `${subject} ${percent(passMark)}`)).join("");
  const { bareScale } = settings;
  const usual = passMarkInForce(settings);
  const inScale =
    bareScale === 5
      ? gradeOf(GRADE_TABLES.five, usual)
      : bareScale && bareScale < 100 && t.decimals(`${(usual * bareScale) / 100}/${bareScale}`);
  return `${percent(usual)}${inScale ? ` · ${inScale}` : ""}${exceptions ? ` (${exceptions})` : ""}`;
}

function gradesWords({ gradeChoices }: CurrentSettings, t: Translator): string {
  const nameOf = (name: string): string => t.text("settings.grades.table", { name });
  const own = gradeChoices.filter(({ subject }) => subject).map(({ subject, name }) => `${subject}: ${nameOf(name)}`);
  const usual = nameOf(gradeChoices.find(({ subject }) => !subject)?.name ?? "standard");
  return own.length > 0 ? `${usual} (${t.list(own).join("")})` : usual;
}

function targetWords({ targetGrades }: CurrentSettings, t: Translator): string {
  const targets = targetGrades
    .toSorted((a, b) => a.subject.length - b.subject.length)
    .map(({ subject, grade }) => `${subject} ${grade}`.trim());
  return targets.length > 0 ? t.list(targets).join("") : t.text("settings.aim.none");
}

export const askTarget: ButtonKind<{ partKey: string }> = defineButton("aims", { partKey: z.string() });
export const pickTarget: ButtonKind<{ partKey: string; place: number }> = defineButton("aim", {
  partKey: z.string(),
  place: whole,
});

export function whichTargetView(settings: CurrentSettings, { subject = "", key: partKey }: Part, t: Translator): Reply {
  const buttons = gradeTableFor(settings, subject).flatMap(([grade, lowest], place) =>
    lowest > 0 ? pickTarget.button(grade, { partKey, place }) : [],
  );
  return {
    lines: subject ? [t("settings.aim.whichIn", { subject })] : [t("settings.aim.which"), t("settings.aim.orSubject")],
    buttons: inRows(buttons, 5),
  };
}

export function targetSavedView(settings: CurrentSettings, t: Translator): Reply {
  return { ...settingSavedView("aim", settings, t), buttons: [[shortcut(t.text("settings.aim.see"), "stats")]] };
}

export function gradeTablesView(t: Translator): Reply {
  const buttons = GRADE_TABLE_NAMES.map((name) =>
    shortcut(t.text("settings.grades.table", { name }), "settings grades", name),
  );
  return { lines: [t("settings.grades.which"), t("settings.grades.orOwn")], buttons: inRows(buttons, 2) };
}

export function gradesSavedView(settings: CurrentSettings, subject: string, t: Translator): Reply {
  const saved = settingSavedView("grades", settings, t);
  const worths = gradeTableFor(settings, subject).map(
    ([grade, lowest]) => `${grade} = ${percentWords(lowest / 100, t)}`,
  );
  return { ...saved, lines: [...saved.lines, t.list(worths), t("settings.grades.keepValue")] };
}

function settingLine(name: SettingName, settings: CurrentSettings, t: Translator): Line {
  const { label, wordsFor } = SHOWN[name];
  return line`${t(label)}: ${strong(wordsFor(settings, t))}`;
}

export const showAllSettings: NumberButton = defineButton("settings", {});

/** Most students need no others. */
const FIRST_SHOWN: SettingName[] = ["limit", "pass", "grades", "timezone", "language"];
const FIRST_SHOWN_FOR_CARDS: SettingName[] = ["newcards", "cards", "restdays", "timezone", "language"];

export function settingsView(
  settings: CurrentSettings,
  shown: "all" | "for topics" | "for cards",
  t: Translator,
): Reply {
  const names =
    shown === "all"
      ? (Object.keys(SHOWN) as SettingName[])
      : shown === "for cards"
        ? FIRST_SHOWN_FOR_CARDS
        : FIRST_SHOWN;
  const buttons = names.map((name) => shortcut(t.text(SHOWN[name].label), `settings ${name}`));
  const more = shown === "all" ? [] : [showAllSettings.button(t.text("common.more"), {})];
  return { lines: names.map((name) => settingLine(name, settings, t)), buttons: inRows([...buttons, ...more], 3) };
}

export function settingSavedView(name: SettingName, settings: CurrentSettings, t: Translator): Reply {
  const isRegraded = REGRADING.includes(name) && settings.hasMarks;
  return {
    lines: [sentences(line`${settingLine(name, settings, t)}.`, isRegraded && t("settings.regraded"))],
    acknowledgement: t.text("common.saved"),
  };
}
