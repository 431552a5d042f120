import { inRows, type Line, line, type Reply, strong } from "../chat/reply.js";
import type { Field } from "../chat/request.js";
import { Refusal } from "../core/refusal.js";
import { plural } from "../core/text.js";
import { type NumberRange, readNumber, readWeekdays } from "../parsing/times.js";
import { readZones } from "../parsing/zones.js";
import { HIGHEST_DAILY_LIMIT } from "../planning/limit-advice.js";
import { RULE_SET_NAMES, type RuleSetName } from "../scheduling/rules.js";
import type { StudentContext } from "../study/student/context.js";
import { changeSettings, type Settings } from "../study/student/settings.js";
import { type Command, defineCommand, type Feature, shortcut } from "./define.js";
import { passMarkActions, passMarkCommand, passMarkWords } from "./pass-mark.js";
import { clockWords, percentWords, timeWords, weekdayWords } from "./words.js";
import { whichZoneView, ZONE_FIELD } from "./zone.js";

interface Shown {
  name: string;
  label: string;
  valueWords: (context: StudentContext) => string;
}

interface Setting extends Shown {
  description: string;
  ask: Field;
  choices?: readonly string[];
  /** A reply in place of settings asks for more. */
  read: (text: string, example: string, context: StudentContext) => Partial<Settings> | Reply;
}

const within = (text: string, example: string, range: Omit<NumberRange, "example">): number =>
  readNumber(text, { ...range, example });

const SETTINGS: readonly Setting[] = [
  {
    name: "timezone",
    label: "Time zone",
    description: "Where you are",
    ask: ZONE_FIELD,
    valueWords: ({ zone, now }) => `${zone}, where it is ${clockWords(now, zone)}`,
    read: (text, _, { now }) => {
      const zones = readZones(text, now);
      return zones.length === 1
        ? { zone: zones[0] }
        : whichZoneView(zones, now, (label, zone) => shortcut(label, "settings timezone", zone));
    },
  },
  {
    name: "limit",
    label: "Daily limit",
    description: "How many topics a day",
    ask: { question: "How many topics a day, from 1 to 200?", example: "5" },
    valueWords: ({ student }) => `${plural(student.dailyLimit, "topic")} a day`,
    read: (text, example) => ({
      dailyLimit: within(text, example, { what: "The daily limit", lowest: 1, highest: HIGHEST_DAILY_LIMIT }),
    }),
  },
  {
    name: "weekend",
    label: "Weekend limit",
    description: "How many topics on Saturday and Sunday, if not the daily limit",
    ask: { question: "How many topics a day at weekends, or off?", example: "8" },
    valueWords: ({ student: { weekendLimit } }) =>
      weekendLimit === null ? "as on other days" : `${plural(weekendLimit, "topic")} a day`,
    read: (text, example) => {
      if (/^\s*(off|none|no|same|default)\s*$/i.test(text)) return { weekendLimit: null };
      if (text.trim() === "0")
        throw new Refusal("For weekends with no revision, rest on them:", "/settings restdays sat sun");
      return {
        weekendLimit: within(text, example, { what: "The weekend limit", lowest: 1, highest: HIGHEST_DAILY_LIMIT }),
      };
    },
  },
  {
    name: "restdays",
    label: "Rest days",
    description: "Days with no reminder and no plan",
    ask: { question: "Which days do you rest, or none?", example: "sat sun" },
    valueWords: ({ student }) => weekdayWords(student.restDays),
    read: (text, example) => ({ restDays: readWeekdays(text, example) }),
  },
  {
    name: "target",
    label: "Freshness target",
    description: "Below this, a topic counts as at risk",
    ask: { question: "What freshness target, from 50 to 95%?", example: "80" },
    valueWords: ({ student }) => percentWords(student.target),
    read: (text, example) =>
      /^\s*0?[.,]\d/.test(text)
        ? { target: within(text, example, { what: "The target", lowest: 0.5, highest: 0.95, decimals: 2 }) }
        : { target: within(text, example, { what: "The target", lowest: 50, highest: 95 }) / 100 },
  },
  {
    name: "daystart",
    label: "Day starts",
    description: "The hour until which a late night still counts as the day before",
    ask: { question: "At which hour does your day start, 0 to 6?", example: "4" },
    valueWords: ({ dayStartHour }) => timeWords(dayStartHour * 60),
    read: (text, example) => ({
      dayStartHour: within(text.replace(/(:00)? ?(am)?$/i, ""), example, { what: "The hour", lowest: 0, highest: 6 }),
    }),
  },
  {
    name: "rules",
    label: "Rules",
    description: "How marks become review dates",
    ask: { question: "Which rules? Standard suits most people; the others match other tools.", example: "standard" },
    choices: RULE_SET_NAMES,
    valueWords: ({ student }) => student.ruleSet,
    read: (text) => ({ ruleSet: text as RuleSetName }),
  },
  {
    name: "ease",
    label: "Starting ease",
    description: "How fast the gaps between a topic's reviews grow at first",
    ask: { question: "What starting ease, from 1.3 to 4?", example: "2.5" },
    valueWords: ({ student }) => String(student.startingEase / 100),
    read: (text, example) => ({
      startingEase: Math.round(100 * within(text, example, { what: "Ease", lowest: 1.3, highest: 4, decimals: 2 })),
    }),
  },
];

const SHOWN: readonly Shown[] = [{ name: "pass", label: "Pass mark", valueWords: passMarkWords }, ...SETTINGS];

const settingLine = (context: StudentContext, { label, valueWords }: Shown): Line =>
  line`${label}: ${strong(valueWords(context))}`;

function settingCommand(setting: Setting): Command {
  const { name, description, ask, choices } = setting;
  const example = `/settings ${name} ${ask.example}`;
  return defineCommand({
    name,
    description,
    example,
    options: { value: { description: ask.question, isRequired: true, ask, choices } },
    run: ({ context }, { value }) => {
      const read = setting.read(value, example, context);
      if ("lines" in read) return read;
      changeSettings(context, read);
      const isRegraded = (read.ruleSet ?? read.startingEase) !== undefined && context.student.latestMarkDay !== null;
      const note = isRegraded ? " I have worked out your review dates again." : "";
      return { lines: [line`${settingLine(context, setting)}.${note}`], acknowledgement: "Saved." };
    },
  });
}

export const settings: Feature = {
  name: "settings",
  description: "Set your time zone, daily limit, pass mark and more",
  example: "/settings timezone Karachi",
  subcommands: [
    defineCommand({
      name: "show",
      description: "See them all, with buttons to change them",
      example: "/settings show",
      run: ({ context }) => ({
        lines: SHOWN.map((setting) => settingLine(context, setting)),
        buttons: inRows(
          SHOWN.map(({ label, name }) => shortcut(label, `settings ${name}`)),
          2,
        ),
      }),
    }),
    passMarkCommand,
    ...SETTINGS.map(settingCommand),
  ],
  actions: passMarkActions,
};
