import type { Reply } from "../chat/reply.js";
import type { Request } from "../chat/request.js";
import { message } from "../core/message.js";
import { optionInEnglish } from "../parsing/glossary.js";
import { readTimeOfDay } from "../parsing/times.js";
import { readZones } from "../parsing/zones.js";
import { COURSE_WORD, courseAtCode } from "../study/courses/links.js";
import { setReminderTime, switchReminders } from "../study/reminders/reminders.js";
import { changeSettings } from "../study/settings/settings.js";
import { withOffers } from "../views/offers.js";
import { eveningOffer } from "../views/reminder-status.js";
import {
  allSetView,
  askPassMarkView,
  askTimeView,
  NO_REMINDERS,
  pickPassMark,
  pickTime,
  pickZone,
  typeTime,
  typeZone,
  welcomeView,
} from "../views/start.js";
import { whichZoneView } from "../views/zone.js";
import { follow } from "./courses/following.js";
import { takeDeferredReply } from "./deferred-reply.js";
import type { CommandCall } from "./define.js";
import { defineCommand, type Feature, onPress, withWork } from "./define.js";

const wordOf = ({ input }: Request): string => (input.kind === "line" ? input.text : "");

function afterZone({ context, t }: CommandCall, place: string): Reply {
  const { zones, isSure } = readZones(place, context.now);
  if (!isSure) return whichZoneView(zones, context.now, (label, zone) => pickZone.button(label, { zone }), t);
  changeSettings(context, { zone: zones[0] });
  return askTimeView(context.zone, t);
}

function afterTime({ context, t }: CommandCall, time: string): Reply {
  const minute = [NO_REMINDERS, "off"].includes(optionInEnglish(time)) ? undefined : readTimeOfDay(time);
  if (minute === undefined) switchReminders(context, false);
  else setReminderTime(context, minute);
  return withOffers(
    askPassMarkView(minute, t),
    eveningOffer(time, (label, evening) => pickTime.button(label, { time: evening }), t),
  );
}

export const start: Feature = {
  ...defineCommand({
    name: "start",
    description: message("start.description"),
    example: message("start.example"),
    work: ({ request }) => (wordOf(request).startsWith(COURSE_WORD) ? "heavy" : "light"),
    run: (call) => {
      const { context, t, request } = call;
      const word = wordOf(request);
      const course = word.startsWith(COURSE_WORD) && courseAtCode(context, word);
      if (course) return follow(call, course, true);
      return takeDeferredReply(context, word) ?? welcomeView(context.now, context.zone, t);
    },
  }),
  actions: [
    onPress(pickZone, (call, { zone }) => afterZone(call, zone)),
    onPress(typeZone, (call, _, place) => afterZone(call, place)),
    onPress(pickTime, (call, { time }) => afterTime(call, time)),
    onPress(typeTime, (call, _, time) => afterTime(call, time)),
    ...withWork("history", [
      onPress(pickPassMark, ({ context, t }, { passMark }) => {
        changeSettings(context, { passMark });
        return allSetView(t);
      }),
    ]),
  ],
};
