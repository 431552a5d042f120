import { inRows, type Line, line, type Reply, say, strong } from "../chat/reply.js";
import { readPause } from "../parsing/pause.js";
import { readTimeOfDay, readWeekdays } from "../parsing/times.js";
import { pauseOn } from "../planning/calendar.js";
import type { Day } from "../scheduling/day.js";
import { wallTimeAt } from "../scheduling/study-day.js";
import { bookedPauses, bookPause, cancelPause, resume } from "../study/reminders/pauses.js";
import { queueTestReminder, setReminderDays, setReminderTime, switchReminders } from "../study/reminders/reminders.js";
import { remindedAccount } from "../study/reminders/schedule.js";
import type { StudentContext } from "../study/student/context.js";
import { allExams, calendarOf } from "../study/student/records.js";
import { type Args, type Command, defineAction, defineCommand, type Feature, shortcut, whole } from "./define.js";
import { clockWords, dateWords, distanceWords, timeWords, weekdayWords } from "./words.js";

export const REMINDER_TIMES: readonly string[] = ["08:00", "16:00", "18:00", "20:00"];

const MOST_CLASHES = 3;

const cancel = defineAction("unpause", { firstDay: whole });

function statusView(context: StudentContext): Reply {
  const { lines, buttons = [] } = reminderStatusView(context);
  const booked = bookedPauses(context);
  const date = (day: Day): string => dateWords(day, context.today);
  const holidays = booked.map(
    ({ firstDay, lastDay }): Line => [
      `You have a pause booked from ${date(firstDay)} through ${date(lastDay)}. Your plan works round it.`,
    ],
  );
  const cancelButtons = booked.map(({ firstDay }) =>
    cancel.button(booked.length > 1 ? `Cancel ${date(firstDay)}` : "Cancel the pause", { firstDay }),
  );
  const clashes = allExams(context)
    .filter(({ day }) => day > context.today && pauseOn(calendarOf(context), day - 1))
    .slice(0, MOST_CLASHES)
    .map(({ name, day }) => line`⚠️ You are paused on the eve of ${strong(name)}, which is on ${date(day)}.`);
  return {
    lines: [...holidays, ...clashes, ...lines],
    buttons: [...inRows(cancelButtons, booked.length > 6 ? 4 : 2), ...buttons],
  };
}

function reminderStatusView(context: StudentContext): Reply {
  const { reminderMinute, reminderDays, remindersOn, zone } = context.student;
  const pause = pauseOn(calendarOf(context), context.today);
  const paused: Line[] = pause
    ? [[`You are on a pause through ${dateWords(pause.lastDay, context.today)}. Forgetting goes on meanwhile.`]]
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
      line`Reminders come at ${strong(timeWords(reminderMinute))} (${context.zone} time), ${weekdayWords(reminderDays)}, when something is due.`,
      ...paused,
      [nextWords(context)],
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

function nextWords(context: StudentContext): string {
  const { nextReminderAt } = remindedAccount(context);
  if (nextReminderAt === null) return "None is coming, as each of those days is a rest day.";
  const { day } = wallTimeAt(nextReminderAt, context.zone);
  const when = day - context.calendarDay <= 1 ? distanceWords(day, context.calendarDay) : dateWords(day, context.today);
  return `Next: ${when} at ${clockWords(nextReminderAt, context.zone)}.`;
}

/** A subcommand that changes something and then shows where reminders stand. */
function adjusting<const K extends string = never>(
  command: Omit<Command<K>, "run">,
  adjust: (context: StudentContext, args: Args<K>) => void,
): Command {
  return defineCommand<K>({
    ...command,
    run: ({ context }, args) => {
      adjust(context, args);
      return statusView(context);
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
      run: ({ context }) => statusView(context),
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
      (context, { time }) => setReminderTime(context, readTimeOfDay(time)),
    ),
    adjusting(
      { name: "off", description: "Stop all reminders", example: "/remind off", isForLeavers: true },
      (context) => switchReminders(context, false),
    ),
    adjusting({ name: "on", description: "Start them again", example: "/remind on" }, (context) =>
      switchReminders(context, true),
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
      (context, { days }) => setReminderDays(context, readWeekdays(days, DAYS_EXAMPLE)),
    ),
    adjusting(
      {
        name: "pause",
        description: "Take a break now, or book a holiday",
        example: PAUSE_EXAMPLE,
        options: {
          length: {
            description: "14d, until 5 Jan, or 29 March to 9 April",
            isRequired: true,
            ask: { question: "For how long, or between which dates?", example: "14d, or 29 March to 9 April" },
          },
        },
      },
      (context, { length }) => bookPause(context, readPause(length, context)),
    ),
    adjusting({ name: "resume", description: "End a pause early", example: "/remind resume" }, resume),
    defineCommand({
      name: "test",
      description: "Check that a reminder reaches you",
      example: "/remind test",
      run: ({ context, wakeDelivery }) => {
        queueTestReminder(context);
        wakeDelivery();
        return say(
          "A test reminder is on its way, as a private message. If none comes, send any command and I will say why.",
        );
      },
    }),
  ],
  actions: [
    cancel.handle(({ context }, { firstDay }) => {
      cancelPause(context, firstDay);
      return { ...statusView(context), replaces: true };
    }),
  ],
};
