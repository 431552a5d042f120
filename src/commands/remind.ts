import { type Line, line, type Reply, say, strong } from "../chat/reply.js";
import { readComingDay } from "../parsing/dates.js";
import { readDurationDays, readTimeOfDay, readWeekdays } from "../parsing/times.js";
import { pauseOn } from "../planning/calendar.js";
import { wallTimeAt } from "../scheduling/study-day.js";
import {
  pauseThrough,
  queueTestReminder,
  remindedAccount,
  resume,
  setReminderDays,
  setReminderTime,
  switchReminders,
} from "../study/reminders.js";
import { calendarOf, type Visit } from "../study/visit.js";
import { type Args, type Command, defineCommand, type Feature, shortcut } from "./define.js";
import { clockWords, dateWords, distanceWords, timeWords, weekdayWords } from "./words.js";

export const REMINDER_TIMES: readonly string[] = ["08:00", "16:00", "18:00", "20:00"];

function statusView(visit: Visit): Reply {
  const { reminderMinute, reminderDays, remindersOn, zone } = visit.student;
  const pause = pauseOn(calendarOf(visit), visit.today);
  const paused: Line[] = pause
    ? [[`You are on a pause through ${dateWords(pause.lastDay, visit.today)}. Forgetting goes on meanwhile.`]]
    : [];
  const resumeButtons = pause ? [shortcut("Resume now", "remind resume")] : [];
  if (reminderMinute === null) {
    return {
      lines: [...paused, ["You have no daily reminder yet. When would suit you?"]],
      buttons: [
        REMINDER_TIMES.map((time) => shortcut(time, "remind at", time)),
        [shortcut("Another time", "remind at"), ...resumeButtons],
      ],
    };
  }
  if (!remindersOn) {
    return {
      lines: [["Reminders are off, for critical topics too."], ...paused],
      buttons: [[shortcut("Turn on", "remind on"), ...resumeButtons]],
    };
  }
  return {
    lines: [
      line`Reminders come at ${strong(timeWords(reminderMinute))} (${visit.zone} time), ${weekdayWords(reminderDays)}, when something is due.`,
      ...paused,
      [nextWords(visit)],
    ],
    buttons: [
      [...resumeButtons, ...(zone === null ? [shortcut("Set my time zone", "settings timezone")] : [])],
      [
        shortcut("Change time", "remind at"),
        shortcut("Send a test", "remind test"),
        shortcut("Turn off", "remind off"),
      ],
    ],
  };
}

function nextWords(visit: Visit): string {
  const { nextReminderAt } = remindedAccount(visit);
  if (nextReminderAt === null) return "None is coming, as each of those days is a rest day.";
  const { day } = wallTimeAt(nextReminderAt, visit.zone);
  const when = day - visit.calendarDay <= 1 ? distanceWords(day, visit.calendarDay) : dateWords(day, visit.today);
  return `Next: ${when} at ${clockWords(nextReminderAt, visit.zone)}.`;
}

/** A subcommand that changes something and then shows where reminders stand. */
function adjusting<const K extends string = never>(
  command: Omit<Command<K>, "run">,
  adjust: (visit: Visit, args: Args<K>) => void,
): Command {
  return defineCommand<K>({
    ...command,
    run: ({ visit }, args) => {
      adjust(visit, args);
      return statusView(visit);
    },
  });
}

const DAYS_EXAMPLE = "/remind days mon-fri";
const PAUSE_EXAMPLE = "/remind pause 14d";

export const remind: Feature = {
  name: "remind",
  description: "Choose when your daily reminder comes",
  example: "/remind at 18:30",
  implied: "at",
  subcommands: [
    defineCommand({
      name: "show",
      description: "See when the next one comes",
      example: "/remind show",
      run: ({ visit }) => statusView(visit),
    }),
    adjusting(
      {
        name: "at",
        description: "Set the time",
        example: "/remind at 18:30",
        options: {
          time: {
            description: "18:30, or 6:30pm",
            isRequired: true,
            ask: { question: "What time shall I remind you?", example: "18:30" },
          },
        },
      },
      (visit, { time }) => setReminderTime(visit, readTimeOfDay(time)),
    ),
    adjusting({ name: "off", description: "Stop all reminders", example: "/remind off", isForLeavers: true }, (visit) =>
      switchReminders(visit, false),
    ),
    adjusting({ name: "on", description: "Start them again", example: "/remind on" }, (visit) =>
      switchReminders(visit, true),
    ),
    adjusting(
      {
        name: "days",
        description: "Choose the days of the week",
        example: DAYS_EXAMPLE,
        options: {
          days: {
            description: "mon-fri, or sat sun, or every day",
            isRequired: true,
            ask: { question: "On which days?", example: "mon-fri" },
          },
        },
      },
      (visit, { days }) => setReminderDays(visit, readWeekdays(days, DAYS_EXAMPLE)),
    ),
    adjusting(
      {
        name: "pause",
        description: "Take a break",
        example: PAUSE_EXAMPLE,
        options: {
          length: {
            description: "14d, 2 weeks, or until 5 Jan",
            isRequired: true,
            ask: { question: "For how long?", example: "14d" },
          },
        },
      },
      (visit, { length }) => {
        const days = readDurationDays(length);
        const backOn =
          days === undefined
            ? readComingDay(length.replace(/^(until|till) /i, ""), visit, PAUSE_EXAMPLE)
            : visit.today + days;
        pauseThrough(visit, backOn - 1);
      },
    ),
    adjusting({ name: "resume", description: "End a pause early", example: "/remind resume" }, resume),
    defineCommand({
      name: "test",
      description: "Check that a reminder reaches you",
      example: "/remind test",
      run: ({ visit, wakeDelivery }) => {
        queueTestReminder(visit);
        wakeDelivery();
        return say(
          "A test reminder is on its way, as a private message. If none comes, send any command and I will say why.",
        );
      },
    }),
  ],
};
