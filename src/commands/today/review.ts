import { aside, line, type Reply, say } from "../../chat/reply.js";
import type { Entry } from "../../planning/today.js";
import { isQuality, type Mark } from "../../scheduling/mark.js";
import { amendTopic } from "../../study/edit-topics.js";
import { readLoneMark } from "../../study/log-reading.js";
import { recordIfUnchanged, type Seen } from "../../study/record.js";
import { snooze } from "../../study/reminders.js";
import { EVERYTHING, partWithKey, readPart } from "../../study/syllabus-parts.js";
import { listToday } from "../../study/today.js";
import { undoLast } from "../../study/undo.js";
import { activeTopics, type Topic, topicsById, type Visit } from "../../study/visit.js";
import { defineCommand, type Feature, OUTDATED } from "../define.js";
import { recordedLine } from "../log/receipt.js";
import { struggleOffers } from "../log/struggle.js";
import { PART_OPTION } from "../part-option.js";
import { undoneView } from "../undo.js";
import { clockWords, dateWords, topicSpan } from "../words.js";
import {
  enterMark,
  type Place,
  putOff,
  rate,
  retry,
  reveal,
  show,
  snoozeReminder,
  startReview,
  undoHere,
} from "./actions.js";
import { dueView } from "./due-view.js";
import { type News, NO_NEWS } from "./entries.js";
import { finishedReminderView, reminderView } from "./reminder-view.js";
import { cardView, reviewView } from "./review-view.js";

const START: Place = { view: "review", skipped: 0, partKey: EVERYTHING.key };
const PUT_OFF_DAYS = 7;

function redraw(visit: Visit, { view, skipped, partKey }: Place, news: News = NO_NEWS): Reply {
  const draw = (): Reply => {
    if (view === "due") return dueView(visit, partWithKey(visit, partKey), news);
    if (view === "reminder") return reminderView(visit, "daily", news) ?? finishedReminderView(visit, news);
    return reviewView(visit, { view, skipped, partKey }, news);
  };
  return { ...draw(), replaces: true };
}

function record(visit: Visit, args: Place & Seen, mark: Mark): Reply {
  const receipt = recordIfUnchanged(visit, args, mark);
  if (!receipt) return redraw(visit, args, { lines: [["That one was already answered."]], buttons: [] });
  const offers = struggleOffers(visit, receipt);
  return redraw(visit, args, {
    lines: [
      ...receipt.marks.map((recorded) => line`✓ ${recordedLine(visit, recorded, false)}`),
      ...offers.map((offer) => offer.line),
    ],
    buttons: [
      undoHere.button("Undo", { ...args, changeId: receipt.changeId }),
      ...offers.flatMap(({ buttons }) => buttons),
    ],
  });
}

/** A topic's entry on today's list. One that has left the list can still be tried again. */
function entryFor(visit: Visit, topicId: number, { partKey }: Place): Entry<Topic> | undefined {
  const { required, waiting, retries, optional } = listToday(visit, partWithKey(visit, partKey));
  const topic = topicsById(visit).get(topicId);
  return (
    [...required, ...waiting, ...retries, ...optional].find((entry) => entry.topic === topic) ??
    (topic && { topic, reason: "retry" })
  );
}

export const review: Feature = {
  ...defineCommand({
    name: "review",
    description: "Go through today's list, one topic at a time",
    example: "/review",
    details: [
      "Skip leaves a topic for now, and Later puts it off for a week. What you miss comes round again at the end.",
      "Add a subject or section to go through only that: /review Biology",
    ],
    options: { subject: PART_OPTION },
    run: ({ visit }, { subject }) =>
      reviewView(visit, { ...START, partKey: readPart(activeTopics(visit), subject).key }),
  }),
  actions: [
    startReview.handle(({ visit }, { partKey }) => reviewView(visit, { ...START, partKey })),
    show.handle(({ visit }, place) => redraw(visit, place)),
    rate.handle(({ visit }, { quality, ...args }) =>
      isQuality(quality) ? record(visit, args, { kind: "quality", quality }) : OUTDATED,
    ),
    enterMark.handle(({ visit }, args, answer) => record(visit, args, readLoneMark(visit, answer))),
    putOff.handle(({ visit }, { topicId, ...place }) => {
      const notBeforeDay = visit.today + PUT_OFF_DAYS;
      const amended = amendTopic(visit, topicId, { notBeforeDay }, "putting off");
      if (!amended) return redraw(visit, place);
      return redraw(visit, place, {
        lines: [line`${topicSpan(visit, amended.topic)} is put off until ${dateWords(notBeforeDay, visit.today)}.`],
        buttons: [undoHere.button("Undo", { ...place, changeId: amended.changeId })],
      });
    }),
    reveal.handle(({ visit }, { topicId, ...place }) => {
      const entry = entryFor(visit, topicId, place);
      return entry ? { ...cardView(visit, entry, place, { showsAnswer: true }), replaces: true } : OUTDATED;
    }),
    retry.handle(({ visit }, { topicId }) => {
      const entry = entryFor(visit, topicId, START);
      return entry ? cardView(visit, entry, START, {}) : OUTDATED;
    }),
    undoHere.handle(({ visit }, { changeId, ...place }) => {
      const undone = undoLast(visit, changeId);
      const reply = undoneView(undone);
      return undone.outcome === "undone" ? redraw(visit, place, { lines: [...reply.lines], buttons: [] }) : reply;
    }),
    snoozeReminder.handle(({ visit }) =>
      visit.student.remindersOn
        ? say(`Snoozed. I will remind you again at ${clockWords(snooze(visit), visit.zone)}.`)
        : aside("Your reminders are off, so there is nothing to snooze."),
    ),
  ],
};
