import type { Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import type { Mark } from "../../scheduling/mark.js";
import { isQuality } from "../../scheduling/mark.js";
import { undoLast } from "../../study/changes/undo.js";
import type { Seen } from "../../study/marks/record.js";
import { recordIfUnchanged } from "../../study/marks/record.js";
import { readLoneMark } from "../../study/marks/scales.js";
import { snooze } from "../../study/reminders/reminders.js";
import { activeTopics } from "../../study/student/records.js";
import { cardFor, nextCard } from "../../study/today/cards.js";
import { dayOverview } from "../../study/today/overview.js";
import { putOffTopics } from "../../study/topics/edit.js";
import { EVERYTHING, partWithKey, readPart } from "../../study/topics/syllabus-parts.js";
import { outdatedView } from "../../views/common.js";
import type { Place } from "../../views/today/buttons.js";
import {
  enterMark,
  putOff,
  rate,
  retry,
  reveal,
  showPlace,
  snoozeReminder,
  startReview,
  undoHere,
} from "../../views/today/buttons.js";
import { dueView } from "../../views/today/due.js";
import type { News } from "../../views/today/entries.js";
import { NO_NEWS } from "../../views/today/entries.js";
import { finishedReminderView, reminderView, snoozedView } from "../../views/today/reminder.js";
import { cardView, putOffNews, ratedNews, reviewEndView } from "../../views/today/review.js";
import { undoneView } from "../../views/undo.js";
import type { CommandCall } from "../define.js";
import { defineCommand, type Feature, onPress } from "../define.js";
import { PART_OPTION } from "../options.js";

const START: Place = { view: "review", skipped: 0, partKey: EVERYTHING.key };

function draw({ context, t }: CommandCall, place: Place, news: News = NO_NEWS): Reply {
  const part = partWithKey(context, place.partKey);
  if (place.view === "due") return dueView(dayOverview(context, part), t, news);
  if (place.view === "reminder") {
    const overview = dayOverview(context);
    return reminderView(overview, "daily", t, news) ?? finishedReminderView(overview, t, news);
  }
  const card = nextCard(context, part, place.skipped, place.view === "extra");
  return card ? cardView(card, place, t, { news }) : reviewEndView(dayOverview(context, part), place, t, news);
}

function record(call: CommandCall, { topicId, lastEntryId, ...place }: Place & Seen, mark: Mark): Reply {
  const receipt = recordIfUnchanged(call.context, { topicId, lastEntryId }, mark);
  return replacing(draw(call, place, ratedNews(receipt, place, call.t)));
}

export const review: Feature = {
  ...defineCommand({
    name: "review",
    description: message("review.description"),
    example: message("review.example"),
    details: [message("review.details.buttons"), message("review.details.subject")],
    options: { subject: PART_OPTION },
    run: (call, { subject }) => draw(call, { ...START, partKey: readPart(activeTopics(call.context), subject).key }),
  }),
  actions: [
    onPress(startReview, (call, { partKey }) => draw(call, { ...START, partKey })),
    onPress(showPlace, (call, place) => replacing(draw(call, place))),
    onPress(rate, (call, { quality, ...pressed }) =>
      isQuality(quality) ? record(call, pressed, { kind: "quality", quality }) : outdatedView(call.t),
    ),
    onPress(enterMark, (call, pressed, answer) =>
      record(call, pressed, readLoneMark(call.context, answer, pressed.topicId)),
    ),
    onPress(putOff, (call, { topicId, ...place }) =>
      replacing(draw(call, place, putOffNews(putOffTopics(call.context, [topicId]), place, call.t))),
    ),
    onPress(reveal, ({ context, t }, { topicId, ...place }) => {
      const card = cardFor(context, partWithKey(context, place.partKey), topicId);
      return card ? replacing(cardView(card, place, t, { showsAnswer: true })) : outdatedView(t);
    }),
    onPress(retry, ({ context, t }, { topicId }) => {
      const card = cardFor(context, EVERYTHING, topicId);
      return card ? cardView(card, START, t) : outdatedView(t);
    }),
    onPress(undoHere, (call, { changeId, ...place }) => {
      const undone = undoLast(call.context, changeId);
      const reply = undoneView(undone, call.t);
      return undone.outcome === "undone"
        ? replacing(draw(call, place, { lines: [...reply.lines], buttons: [] }))
        : reply;
    }),
    onPress(snoozeReminder, ({ context, t }) => snoozedView(snooze(context), context.zone, t)),
  ],
};
