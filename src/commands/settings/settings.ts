import { replacing } from "../../chat/reply.js";
import { type Message, message, type PlainCode } from "../../core/message.js";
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
import { hasOnlyCards } from "../../study/today/cards.js";
import { shortcut } from "../../views/buttons.js";
import type { SettingName } from "../../views/settings.js";
import { settingSavedView, settingsView, showAllSettings } from "../../views/settings.js";
import { whichZoneView, ZONE_QUESTION } from "../../views/zone.js";
import { type Command, defineCommand, type Feature, onPress } from "../define.js";
import { ownLanguageCommand } from "../language.js";
import { aimActions, aimCommand, gradesCommand, passMarkAction, passMarkCommand } from "./subject.js";

interface Setting {
  name: SettingName;
  description: PlainCode;
  example: PlainCode;
  question: Message;
  answer: PlainCode;
  choices?: readonly string[];
  /** The service checks the range. */
  read: (text: string) => Partial<Settings>;
}

const SETTINGS: readonly Setting[] = [
  {
    name: "scale",
    description: "settings.scale.description",
    example: "settings.scale.example",
    question: message("settings.scale.question"),
    answer: "settings.scale.answer",
    read: (text) => ({
      bareScale: /^(ask|off|none)$/.test(optionInEnglish(text)) ? null : readNumber(withoutOutOf(text)),
    }),
  },
  {
    name: "limit",
    description: "settings.limit.description",
    example: "settings.limit.example",
    question: message("settings.limit.question", { lowest: 1, highest: HIGHEST_DAILY_LIMIT }),
    answer: "settings.limit.answer",
    read: (text) => ({ dailyLimit: readNumber(text) }),
  },
  {
    name: "weekend",
    description: "settings.weekend.description",
    example: "settings.weekend.example",
    question: message("settings.weekend.question"),
    answer: "settings.weekend.answer",
    read: (text) => ({
      weekendLimit: /^(off|none|same|default)$/.test(optionInEnglish(text)) ? null : readNumber(text),
    }),
  },
  {
    name: "cards",
    description: "settings.cards.description",
    example: "settings.cards.example",
    question: message("settings.cards.question"),
    answer: "settings.cards.answer",
    read: (text) => ({ cardLimit: readNumber(text) }),
  },
  {
    name: "newcards",
    description: "settings.newcards.description",
    example: "settings.newcards.example",
    question: message("settings.newcards.question"),
    answer: "settings.newcards.answer",
    read: (text) => ({ newCardLimit: readNumber(text) }),
  },
  {
    name: "restdays",
    description: "settings.restdays.description",
    example: "settings.restdays.example",
    question: message("settings.restdays.question"),
    answer: "settings.restdays.answer",
    read: (text) => ({ restDays: readWeekdays(text, message("settings.restdays.example")) }),
  },
  {
    name: "target",
    description: "settings.target.description",
    example: "settings.target.example",
    question: message("settings.target.question", scaledRange(TARGET_RANGE, 100)),
    answer: "settings.target.answer",
    read: (text) => ({ target: readNumber(text) < 1 ? readNumber(text) : readNumber(text) / 100 }),
  },
  {
    name: "daystart",
    description: "settings.daystart.description",
    example: "settings.daystart.example",
    question: message("settings.daystart.question", DAY_START_RANGE),
    answer: "settings.daystart.answer",
    read: (text) => ({ dayStartHour: readNumber(text.replace(/(:00)? ?(am)?$/i, "")) }),
  },
  {
    name: "rules",
    description: "settings.rules.description",
    example: "settings.rules.example",
    question: message("settings.rules.question"),
    answer: "settings.rules.answer",
    choices: RULE_SET_NAMES,
    read: (text) => ({ ruleSet: text as RuleSetName }),
  },
  {
    name: "ease",
    description: "settings.ease.description",
    example: "settings.ease.example",
    question: message("settings.ease.question", scaledRange(STARTING_EASE_RANGE, 0.01)),
    answer: "settings.ease.answer",
    read: (text) => ({ startingEase: Math.round(100 * readNumber(text)) }),
  },
];

function settingCommand({ name, description, example, question, answer, choices, read }: Setting): Command {
  const ask = { question, example: message(answer) };
  return defineCommand({
    name,
    description: message(description),
    example: message(example),
    options: { value: { description: question, isRequired: true, ask, choices } },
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
      run: ({ context, t }) =>
        settingsView(currentSettings(context), hasOnlyCards(context) ? "for cards" : "for topics", t),
    }),
    ownLanguageCommand,
    passMarkCommand,
    gradesCommand,
    aimCommand,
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
  actions: [
    passMarkAction,
    ...aimActions,
    onPress(showAllSettings, ({ context, t }) => replacing(settingsView(currentSettings(context), "all", t))),
  ],
};
