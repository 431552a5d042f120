import { message } from "../../core/message.js";
import { optionInEnglish } from "../../parsing/glossary.js";
import { withoutOutOf } from "../../parsing/marks.js";
import { readNumber, readWeekdays } from "../../parsing/times.js";
import { readZones } from "../../parsing/zones.js";
import { HIGHEST_DAILY_LIMIT } from "../../planning/limit-advice.js";
import { DAY_START_RANGE, STARTING_EASE_RANGE, scaledRange, TARGET_RANGE } from "../../scheduling/ranges.js";
import type { RuleSetName } from "../../scheduling/rules.js";
import { RULE_SET_NAMES } from "../../scheduling/rules.js";
import type { Settings } from "../../study/settings/settings.js";
import { changeSettings, currentSettings } from "../../study/settings/settings.js";
import type { Question } from "../../views/buttons.js";
import { shortcut } from "../../views/buttons.js";
import type { SettingName } from "../../views/settings.js";
import { settingSavedView, settingsView } from "../../views/settings.js";
import { whichZoneView, ZONE_QUESTION } from "../../views/zone.js";
import { type Command, defineCommand, type Feature } from "../define.js";
import { ownLanguageCommand } from "../language.js";
import { gradesCommand } from "./grades.js";
import { passMarkAction, passMarkCommand } from "./pass-mark.js";

interface Setting extends Pick<Command, "description" | "example"> {
  name: SettingName;
  ask: Question;
  choices?: readonly string[];
  /** The service checks the range. */
  read: (text: string) => Partial<Settings>;
}

const SETTINGS: readonly Setting[] = [
  {
    name: "scale",
    description: message("settings.scale.description"),
    example: message("settings.scale.example"),
    ask: { question: message("settings.scale.question"), example: message("settings.scale.answer") },
    read: (text) => ({
      bareScale: /^(ask|off|none)$/.test(optionInEnglish(text)) ? null : readNumber(withoutOutOf(text)),
    }),
  },
  {
    name: "limit",
    description: message("settings.limit.description"),
    example: message("settings.limit.example"),
    ask: {
      question: message("settings.limit.question", { lowest: 1, highest: HIGHEST_DAILY_LIMIT }),
      example: message("settings.limit.answer"),
    },
    read: (text) => ({ dailyLimit: readNumber(text) }),
  },
  {
    name: "weekend",
    description: message("settings.weekend.description"),
    example: message("settings.weekend.example"),
    ask: { question: message("settings.weekend.question"), example: message("settings.weekend.answer") },
    read: (text) => ({
      weekendLimit: /^(off|none|same|default)$/.test(optionInEnglish(text)) ? null : readNumber(text),
    }),
  },
  {
    name: "cards",
    description: message("settings.cards.description"),
    example: message("settings.cards.example"),
    ask: { question: message("settings.cards.question"), example: message("settings.cards.answer") },
    read: (text) => ({ cardLimit: readNumber(text) }),
  },
  {
    name: "newcards",
    description: message("settings.newcards.description"),
    example: message("settings.newcards.example"),
    ask: { question: message("settings.newcards.question"), example: message("settings.newcards.answer") },
    read: (text) => ({ newCardLimit: readNumber(text) }),
  },
  {
    name: "restdays",
    description: message("settings.restdays.description"),
    example: message("settings.restdays.example"),
    ask: { question: message("settings.restdays.question"), example: message("settings.restdays.answer") },
    read: (text) => ({ restDays: readWeekdays(text, message("settings.restdays.example")) }),
  },
  {
    name: "target",
    description: message("settings.target.description"),
    example: message("settings.target.example"),
    ask: {
      question: message("settings.target.question", scaledRange(TARGET_RANGE, 100)),
      example: message("settings.target.answer"),
    },
    read: (text) => ({ target: readNumber(text) < 1 ? readNumber(text) : readNumber(text) / 100 }),
  },
  {
    name: "daystart",
    description: message("settings.daystart.description"),
    example: message("settings.daystart.example"),
    ask: {
      question: message("settings.daystart.question", DAY_START_RANGE),
      example: message("settings.daystart.answer"),
    },
    read: (text) => ({ dayStartHour: readNumber(text.replace(/(:00)? ?(am)?$/i, "")) }),
  },
  {
    name: "rules",
    description: message("settings.rules.description"),
    example: message("settings.rules.example"),
    ask: { question: message("settings.rules.question"), example: message("settings.rules.answer") },
    choices: RULE_SET_NAMES,
    read: (text) => ({ ruleSet: text as RuleSetName }),
  },
  {
    name: "ease",
    description: message("settings.ease.description"),
    example: message("settings.ease.example"),
    ask: {
      question: message("settings.ease.question", scaledRange(STARTING_EASE_RANGE, 0.01)),
      example: message("settings.ease.answer"),
    },
    read: (text) => ({ startingEase: Math.round(100 * readNumber(text)) }),
  },
];

function settingCommand({ name, description, example, ask, choices, read }: Setting): Command {
  return defineCommand({
    name,
    description,
    example,
    options: { value: { description: ask.question, isRequired: true, ask, choices } },
    run: ({ context, t }, { value }) => {
      changeSettings(context, read(value));
      return settingSavedView(name, currentSettings(context), t);
    },
  });
}

export const settings: Feature = {
  name: "settings",
  description: message("settings.description"),
  example: message("settings.timezone.example"),
  subcommands: [
    defineCommand({
      name: "show",
      description: message("settings.show.description"),
      example: message("settings.show.example"),
      run: ({ context, t }) => settingsView(currentSettings(context), t),
    }),
    ownLanguageCommand,
    passMarkCommand,
    gradesCommand,
    defineCommand({
      name: "timezone",
      description: message("settings.timezone.description"),
      example: message("settings.timezone.example"),
      options: { value: { description: ZONE_QUESTION.question, isRequired: true, ask: ZONE_QUESTION } },
      run: ({ context, t }, { value }) => {
        const { zones, isSure } = readZones(value, context.now);
        if (!isSure)
          return whichZoneView(zones, context.now, (label, zone) => shortcut(label, "settings timezone", zone), t);
        changeSettings(context, { zone: zones[0] });
        return settingSavedView("timezone", currentSettings(context), t);
      },
    }),
    ...SETTINGS.map(settingCommand),
  ],
  actions: [passMarkAction],
};
