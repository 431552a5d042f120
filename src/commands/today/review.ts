import type { Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { topicsToBeAsked } from "../../planning/today.js";
import { isQuality } from "../../scheduling/mark.js";
import { topicById } from "../../study/core/records.js";
import { readLoneMark } from "../../study/marks/scales.js";
import { hasQuiz, readQuestions } from "../../study/questions/bank.js";
import { snooze } from "../../study/reminders/reminders.js";
import { openCard } from "../../study/review/cards.js";
import { startMissedQuestions, startQuiz } from "../../study/review/quiz.js";
import { stepFor } from "../../study/review/review.js";
import type { Part } from "../../study/syllabus/parts.js";
import { partWithKey, readActivePart } from "../../study/syllabus/parts.js";
import { listToday } from "../../study/today/list.js";
import { putOffTopics } from "../../study/topics/edit.js";
import { undoLast } from "../../study/undo/undo.js";
import { outdatedView } from "../../views/common.js";
import { cardBackView, cardFrontView } from "../../views/questions/cards.js";
import type { AfterQuiz } from "../../views/questions/quiz.js";
import { questionView } from "../../views/questions/quiz.js";
import type { Place } from "../../views/today/buttons.js";
import {
  enterMark,
  putOff,
  rate,
  rateUnasked,
  retry,
  reveal,
  showPlace,
  snoozeReminder,
  startReview,
  undoHere,
} from "../../views/today/buttons.js";
import { NO_NEWS } from "../../views/today/entries.js";
import { snoozedView } from "../../views/today/reminder.js";
import { putOffNews, stepView } from "../../views/today/review.js";
import { undoneView } from "../../views/undo.js";
import type { CommandCall } from "../define.js";
import { asRapid, defineCommand, type Feature, onPress } from "../define.js";
import { PART_OPTION } from "../options.js";
import { cardActions, record } from "./cards.js";
import { draw, START } from "./draw.js";

/** A topic or a card, to be rated whether or not it is on today's list. */
function showOne({ context, t }: CommandCall, topicId: number, place: Place, showsAnswer: boolean): Reply {
  const card = openCard(context, topicId);
  if (card) return replacing(showsAnswer ? cardBackView(card, place, undefined, t) : cardFrontView(card, place, t));
  const step = stepFor(context, partWithKey(context, place.partKey), topicId);
  if (!step) return outdatedView(t);
  const [shown] = showsAnswer && step.topic.onlyQuestion ? readQuestions(context, step.topic) : [];
  return replacing(stepView(step, place, t, NO_NEWS, shown));
}

/** A review opens with the questions that were missed on earlier days. */
function begin(call: CommandCall, part: Part): Reply {
  const { context, t } = call;
  const place = { ...START, partKey: part.key };
  const missed = startMissedQuestions<AfterQuiz>(context, part, topicsToBeAsked(listToday(context, part)), { place });
  return missed ? questionView(missed, t) : draw(call, place);
}

export const review: Feature = {
  ...defineCommand({
    name: "review",
    description: message("review.description"),
    example: message("review.example"),
    work: "light",
    details: [message("review.details.buttons"), message("review.details.subject")],
    options: { subject: PART_OPTION },
    run: (call, { subject }) => begin(call, readActivePart(call.context, subject)),
  }),
  actions: [
    onPress(startReview, (call, { partKey }) => begin(call, partWithKey(call.context, partKey))),
    onPress(showPlace, (call, place) => replacing(draw(call, place))),
    asRapid(
      onPress(rate, (call, { quality, ...pressed }) =>
        isQuality(quality) ? record(call, pressed, { kind: "quality", quality }) : outdatedView(call.t),
      ),
    ),
    onPress(enterMark, (call, pressed, answer) =>
      record(call, pressed, readLoneMark(call.context, answer, pressed.topicId)),
    ),
    onPress(putOff, (call, { topicId, ...place }) =>
      replacing(draw(call, place, putOffNews(putOffTopics(call.context, [topicId]), place, call.t))),
    ),
    asRapid(onPress(reveal, (call, { topicId, ...place }) => showOne(call, topicId, place, true))),
    onPress(rateUnasked, (call, { topicId, ...place }) => showOne(call, topicId, place, false)),
    onPress(retry, (call, { topicId }) => {
      const topic = topicById(call.context, topicId);
      const quiz = topic && hasQuiz(topic) && startQuiz<AfterQuiz>(call.context, topic, { place: START });
      return quiz ? questionView(quiz, call.t) : { ...showOne(call, topicId, START, false), replaces: false };
    }),
    ...cardActions,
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
