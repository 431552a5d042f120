import { replacing } from "../chat/reply.js";
import { message } from "../core/message.js";
import { readPause } from "../parsing/pause.js";
import { readTimeOfDay, readWeekdays } from "../parsing/times.js";
import type { StudentContext } from "../study/core/context.js";
import { bookPause, cancelPause, resume } from "../study/reminders/pauses.js";
import {
  isBounced,
  noteActivity,
  queueTestReminder,
  setReminderTime,
  switchReminders,
} from "../study/reminders/reminders.js";
import { reminderStatusOf } from "../study/reminders/status.js";
import { changeSettings } from "../study/settings/settings.js";
import { shortcut } from "../views/buttons.js";
import { withOffers } from "../views/offers.js";
import {
  cancelBookedPause,
  eveningOffer,
  reminderStatusView,
  TIME_QUESTION,
  testQueuedView,
} from "../views/reminder-status.js";
import type { Args } from "./define.js";
import { type Command, defineCommand, type Feature, onPress } from "./define.js";
import type { RequestStep } from "./step.js";
import { isPrivate, keepBooks, withNote } from "./step.js";

/** A subcommand that may change something, and then shows where reminders stand. */
function showingStatus<const K extends string = never>(
  command: Omit<Command<K>, "run">,
  adjust?: (context: StudentContext, args: Args<K>) => void,
): Command {
  return defineCommand<K>({
    ...command,
    run: ({ context, t }, args) => {
      adjust?.(context, args);
      return reminderStatusView(reminderStatusOf(context), t);
    },
  });
}

export const remind: Feature = {
  name: "remind",
  description: message("remind.description"),
  example: message("remind.at.example"),
  work: "light",
  implied: "at",
  subcommands: [
    showingStatus({
      name: "show",
      description: message("remind.show.description"),
      example: message("remind.show.example"),
    }),
    defineCommand({
      name: "at",
      description: message("remind.at.description"),
      example: message("remind.at.example"),
      options: { time: { description: message("remind.at.option"), isRequired: true, ask: TIME_QUESTION } },
      run: ({ context, t }, { time }) => {
        setReminderTime(context, readTimeOfDay(time));
        const offer = eveningOffer(time, (label, evening) => shortcut(label, "remind at", evening), t);
        return withOffers(reminderStatusView(reminderStatusOf(context), t), offer);
      },
    }),
    showingStatus(
      {
        name: "off",
        description: message("remind.off.description"),
        example: message("remind.off.example"),
        isForLeavers: true,
      },
      (context) => switchReminders(context, false),
    ),
    showingStatus(
      { name: "on", description: message("remind.on.description"), example: message("remind.on.example") },
      (context) => switchReminders(context, true),
    ),
    showingStatus(
      {
        name: "days",
        description: message("remind.days.description"),
        example: message("remind.days.example"),
        options: {
          days: {
            description: message("remind.days.option"),
            isRequired: true,
            ask: { question: message("remind.days.question"), example: message("remind.days.answer") },
          },
        },
      },
      (context, { days }) =>
        changeSettings(context, { reminderDays: readWeekdays(days, message("remind.days.example")) }),
    ),
    showingStatus(
      {
        name: "pause",
        description: message("remind.pause.description"),
        example: message("remind.pause.example"),
        options: {
          length: {
            description: message("remind.pause.option"),
            isRequired: true,
            ask: { question: message("remind.pause.question"), example: message("remind.pause.answer") },
          },
        },
      },
      (context, { length }) => bookPause(context, readPause(length, context)),
    ),
    showingStatus(
      { name: "resume", description: message("remind.resume.description"), example: message("remind.resume.example") },
      resume,
    ),
    defineCommand({
      name: "test",
      description: message("remind.test.description"),
      example: message("remind.test.example"),
      run: ({ context, t, wakeDelivery }) => {
        queueTestReminder(context);
        wakeDelivery();
        return testQueuedView(t);
      },
    }),
  ],
  actions: [
    onPress(cancelBookedPause, ({ context, t }, { firstDay }) => {
      cancelPause(context, firstDay);
      return replacing(reminderStatusView(reminderStatusOf(context), t));
    }),
  ],
};

/** Any command restores reminders and keeps a streak's free days. Advice on a bounce waits for a private reply. */
export const noteSignOfLife: RequestStep = async (exchange, next) => {
  const { context, t } = exchange;
  const advice = await keepBooks(exchange, () =>
    isPrivate(exchange) || !isBounced(context) ? noteActivity(context) : undefined,
  );
  const reply = await next();
  return advice ? { ...withNote(reply, t.of(advice)), audience: "private" } : reply;
};
