import { message } from "../../core/message.js";
import { snooze } from "../../study/reminders/reminders.js";
import { partWithKey, readActivePart } from "../../study/syllabus/parts.js";
import { dayOverview } from "../../study/today/overview.js";
import { acceptSmallerDay } from "../../study/today/smaller-day.js";
import { startRound, takeSmallerDay } from "../../views/round/buttons.js";
import { smallerDayView } from "../../views/round/news.js";
import { notNowView, putOffReminder, snoozedView, snoozeReminder } from "../../views/today/reminder.js";
import type { Feature } from "../define.js";
import { defineCommand, onPress } from "../define.js";
import { PART_OPTION, splitChoice } from "../options.js";
import { answerActions } from "./answers.js";
import { drawNewRound } from "./draw.js";

export const review: Feature = {
  ...defineCommand({
    name: "review",
    description: message("review.description"),
    example: message("review.example"),
    work: "light",
    details: [message("review.details.buttons"), message("review.details.subject")],
    options: { subject: PART_OPTION, length: { description: message("review.option.length"), choices: ["short"] } },
    fromText: (text) => {
      const [length, subject] = splitChoice(text.replace(/\b5 ?min(ute)?s?\b/i, "short"), ["short"]);
      return { subject, length };
    },
    run: (call, { subject, length }) =>
      drawNewRound(call, readActivePart(call.context, subject), length ? "short" : "day"),
  }),
  actions: [
    onPress(startRound, (call, { kind, partKey }) => drawNewRound(call, partWithKey(call.context, partKey), kind)),
    ...answerActions,
    onPress(takeSmallerDay, ({ context, t }, { formerLimit }) =>
      smallerDayView(acceptSmallerDay(context, formerLimit), dayOverview(context), t),
    ),
    onPress(putOffReminder, ({ t }) => notNowView(t)),
    onPress(snoozeReminder, ({ context, t }) => snoozedView(snooze(context), context.zone, t)),
  ],
};
