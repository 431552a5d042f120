import { aside, line, type Reply, say } from "../../chat/reply.js";
import type { ListEntry } from "../../planning/today.js";
import { isQuality, type Mark } from "../../scheduling/mark.js";
import { undoLast } from "../../study/changes/undo.js";
import { readLoneMark } from "../../study/marks/log-items.js";
import { recordIfUnchanged, type Seen } from "../../study/marks/record.js";
import { snooze } from "../../study/reminders/reminders.js";
import type { StudentContext, Topic } from "../../study/student/context.js";
import { activeTopics, topicsById } from "../../study/student/records.js";
import { listToday } from "../../study/today/list.js";
import { amendTopic } from "../../study/topics/edit.js";
import { EVERYTHING, partWithKey, readPart } from "../../study/topics/syllabus-parts.js";
import { undoneView } from "../../views/undo.js";
import { defineCommand, type Feature, OUTDATED } from "../define.js";
import { recordedLine } from "../log/receipt.js";
import { struggleOffers } from "../log/struggle.js";
import { PART_OPTION } from "../part-option.js";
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

function redraw(context: StudentContext, { view, skipped, partKey }: Place, news: News = NO_NEWS): Reply {
  const draw = (): Reply => {
    if (view === "due") return dueView(context, partWithKey(context, partKey), news);
    if (view === "reminder") return reminderView(context, "daily", news) ?? finishedReminderView(context, news);
    return reviewView(context, { view, skipped, partKey }, news);
  };
  return { ...draw(), replaces: true };
}

function record(context: StudentContext, args: Place & Seen, mark: Mark): Reply {
  const receipt = recordIfUnchanged(context, args, mark);
  if (!receipt) return redraw(context, args, { lines: [["That one was already answered."]], buttons: [] });
  const offers = struggleOffers(context, receipt);
  return redraw(context, args, {
    lines: [
      ...receipt.marks.map((recorded) => line`✓ ${recordedLine(context, recorded, false)}`),
      ...offers.map((offer) => offer.line),
    ],
    buttons: [
      undoHere.button("Undo", { ...args, changeId: receipt.changeId }),
      ...offers.flatMap(({ buttons }) => buttons),
    ],
  });
}

/** A topic's entry on today's list. One that has left the list can still be tried again. */
function entryFor(context: StudentContext, topicId: number, { partKey }: Place): ListEntry<Topic> | undefined {
  const { required, waiting, retries, optional } = listToday(context, partWithKey(context, partKey));
  const topic = topicsById(context).get(topicId);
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
    run: ({ context }, { subject }) =>
      reviewView(context, { ...START, partKey: readPart(activeTopics(context), subject).key }),
  }),
  actions: [
    startReview.handle(({ context }, { partKey }) => reviewView(context, { ...START, partKey })),
    show.handle(({ context }, place) => redraw(context, place)),
    rate.handle(({ context }, { quality, ...args }) =>
      isQuality(quality) ? record(context, args, { kind: "quality", quality }) : OUTDATED,
    ),
    enterMark.handle(({ context }, args, answer) => record(context, args, readLoneMark(context, answer))),
    putOff.handle(({ context }, { topicId, ...place }) => {
      const notBeforeDay = context.today + PUT_OFF_DAYS;
      const amended = amendTopic(context, topicId, { notBeforeDay }, "later");
      if (!amended) return redraw(context, place);
      return redraw(context, place, {
        lines: [line`${topicSpan(context, amended.topic)} is put off until ${dateWords(notBeforeDay, context.today)}.`],
        buttons: [undoHere.button("Undo", { ...place, changeId: amended.changeId })],
      });
    }),
    reveal.handle(({ context }, { topicId, ...place }) => {
      const entry = entryFor(context, topicId, place);
      return entry ? { ...cardView(context, entry, place, { showsAnswer: true }), replaces: true } : OUTDATED;
    }),
    retry.handle(({ context }, { topicId }) => {
      const entry = entryFor(context, topicId, START);
      return entry ? cardView(context, entry, START, {}) : OUTDATED;
    }),
    undoHere.handle(({ context, t }, { changeId, ...place }) => {
      const undone = undoLast(context, changeId);
      const reply = undoneView(undone, t);
      return undone.outcome === "undone" ? redraw(context, place, { lines: [...reply.lines], buttons: [] }) : reply;
    }),
    snoozeReminder.handle(({ context }) =>
      context.student.remindersOn
        ? say(`Snoozed. I will remind you again at ${clockWords(snooze(context), context.zone)}.`)
        : aside("Your reminders are off, so there is nothing to snooze."),
    ),
  ],
};
