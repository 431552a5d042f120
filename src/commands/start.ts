import { z } from "zod";
import { BLANK, command, line, type Reply, strong } from "../chat/reply.js";
import { readTimeOfDay } from "../parsing/times.js";
import { readZones } from "../parsing/zones.js";
import { setReminderTime, switchReminders } from "../study/reminders/reminders.js";
import type { StudentContext } from "../study/student/context.js";
import { changeSettings } from "../study/student/settings.js";
import { takeDeferredReply } from "./deferred-reply.js";
import { defineAction, defineCommand, type Feature, shortcut } from "./define.js";
import { REMINDER_TIMES } from "./remind.js";
import { clockWords, timeWords } from "./words.js";
import { whichZoneView, ZONE_FIELD } from "./zone.js";

const pickZone = defineAction("zone", { zone: z.string() });
const typeZone = defineAction("city", {}, { ask: ZONE_FIELD });
const pickTime = defineAction("time", { time: z.string() });
const typeTime = defineAction("hour", {}, { ask: { question: "What time shall I remind you?", example: "18:30" } });
const pickPassMark = defineAction("pass", { passMark: z.coerce.number().int().min(40).max(90) });

const NO_REMINDERS = "none";

function welcomeView({ now, zone }: StudentContext): Reply {
  return {
    lines: [
      line`${strong("I am Ebbing.")} I tell you what to revise before you forget it.`,
      line`Give me the marks you already get: ${command("/log acids 17/20")}`,
      ["I work out when each topic will fade, and remind you on that day."],
      BLANK,
      line`Three quick questions. Is it ${strong(clockWords(now, zone))} where you are?`,
    ],
    buttons: [[pickZone.button("Yes", { zone }), typeZone.button("No, set my city", {})]],
  };
}

function afterZone(context: StudentContext, place: string): Reply {
  const zones = readZones(place, context.now);
  if (zones.length > 1) return whichZoneView(zones, context.now, (label, zone) => pickZone.button(label, { zone }));
  changeSettings(context, { zone: zones[0] });
  return {
    lines: [
      [`You are on ${context.zone} time. When shall I send your daily reminder? It comes only if something is due.`],
    ],
    buttons: [
      REMINDER_TIMES.map((time) => pickTime.button(time, { time })),
      [typeTime.button("Another time", {}), pickTime.button("No reminders", { time: NO_REMINDERS })],
    ],
    replaces: true,
  };
}

function afterTime(context: StudentContext, time: string): Reply {
  const minute = time === NO_REMINDERS ? undefined : readTimeOfDay(time);
  if (minute === undefined) switchReminders(context, false);
  else setReminderTime(context, minute);
  const chosen = minute === undefined ? "No reminders." : `Reminders at ${timeWords(minute)}.`;
  return {
    lines: [[`${chosen} Last one: what is a good mark in your courses? Below it, a topic comes back sooner.`]],
    buttons: [[50, 60, 70, 80].map((passMark) => pickPassMark.button(`${passMark}%`, { passMark }))],
    replaces: true,
  };
}

function afterPassMark(context: StudentContext, passMark: number): Reply {
  changeSettings(context, { passMark });
  return {
    lines: [
      line`${strong("You are all set.")} Log your first mark: ${command("/log acids 17/20")}`,
      ["Or add your topics now, and I will bring them in a few at a time."],
    ],
    buttons: [[shortcut("Add topics", "topics add"), shortcut("What else can you do?", "help")]],
    replaces: true,
  };
}

export const start: Feature = {
  ...defineCommand({
    name: "start",
    description: "Set up in three taps",
    example: "/start",
    run: ({ context, request: { input } }) =>
      (input.kind === "line" && takeDeferredReply(context, input.text)) || welcomeView(context),
  }),
  actions: [
    pickZone.handle(({ context }, { zone }) => afterZone(context, zone)),
    typeZone.handle(({ context }, _, place) => afterZone(context, place)),
    pickTime.handle(({ context }, { time }) => afterTime(context, time)),
    typeTime.handle(({ context }, _, time) => afterTime(context, time)),
    pickPassMark.handle(({ context }, { passMark }) => afterPassMark(context, passMark)),
  ],
};
