import { say } from "../chat/reply.js";
import { message } from "../core/message.js";
import { tidy } from "../core/text.js";
import { cardsLeft } from "../planning/cards.js";
import type { StudentContext } from "../study/core/context.js";
import { coursesInReach } from "../study/courses/reach.js";
import { replaceMark } from "../study/marks/edit.js";
import {
  answerWithChoice,
  answerWithMark,
  answerWithTicked,
  answerWithTopic,
  cancelPendingLog,
  logItems,
  tickPaperTopic,
} from "../study/marks/log.js";
import type { LogItem } from "../study/marks/log-items.js";
import { readPieces } from "../study/marks/log-items.js";
import { readLogOrPaper } from "../study/marks/paper-items.js";
import { addUpParts } from "../study/marks/parts.js";
import { suggestTopics, topicsNamed } from "../study/syllabus/find.js";
import { dayOverview } from "../study/today/overview.js";
import { amendTopics } from "../study/topics/edit.js";
import type { Situation } from "../views/help.js";
import { notUnderstoodView } from "../views/help.js";
import {
  answerMark,
  answerTopic,
  cancelLog,
  chooseAnswer,
  dropQuestion,
  logCancelledView,
  logResultView,
  logTicked,
  plainText,
  questionDroppedView,
  tickTopic,
} from "../views/marks/questions.js";
import { addedUpView, addUp, amendedView, knewAlready, replaceEarlier } from "../views/marks/receipt.js";
import type { Args } from "./define.js";
import { defineCommand, type Feature, onPress } from "./define.js";
import { offerStarters } from "./starters/starters.js";

function itemsOf(context: StudentContext, { topic, mark, date }: Args<"topic" | "mark" | "date">): LogItem[] {
  if (mark) return [readPieces(context, { topic: tidy(topic), mark, date })];
  const items = readLogOrPaper(context, topic);
  if (!date) return items;
  const { day, isDayDoubtful } = readPieces(context, { topic: "", mark: "", date });
  return items.map((item) => ({ ...item, day, isDayDoubtful }));
}

function readSituation(context: StudentContext): Situation {
  const { topicCount, cardCount, required, cards } = dayOverview(context);
  const isTeacher = coursesInReach(context, "teacher", undefined).length > 0;
  return { hasTopics: topicCount + cardCount > 0, hasWork: required.length + cardsLeft(cards) > 0, isTeacher };
}

export const log: Feature = {
  ...defineCommand({
    name: "log",
    description: message("log.description"),
    example: message("log.example"),
    work: "light",
    details: [
      message("log.details.marks"),
      message("log.details.several"),
      message("log.details.earlier"),
      message("log.details.path"),
      message("log.details.paper"),
    ],
    options: {
      topic: { description: message("log.option.topic"), isRequired: true, suggest: suggestTopics },
      mark: { description: message("log.option.mark") },
      date: { description: message("log.option.date") },
    },
    takesMarks: true,
    fromText: (topic) => ({ topic }),
    run: ({ context, t }, args) => logResultView(logItems(context, itemsOf(context, args)), t),
  }),
  actions: [
    onPress(plainText, (call, _, text) => {
      const { context, t } = call;
      const items = readLogOrPaper(context, text);
      const isMeantAsLog = items.some(
        (item) => item.mark || item.isStudied || topicsNamed(context, item.text).length > 0,
      );
      if (isMeantAsLog) return logResultView(logItems(context, items), t);
      if (context.message?.isEdit) return say(t("log.edit.noMark"));
      return offerStarters(call, text) ?? notUnderstoodView(readSituation(context), t);
    }),
    onPress(dropQuestion, ({ t }) => questionDroppedView(t)),
    onPress(chooseAnswer, ({ context, t }, { draftId, choice }) =>
      logResultView(answerWithChoice(context, draftId, choice), t),
    ),
    onPress(answerMark, ({ context, t }, { draftId }, answer) =>
      logResultView(answerWithMark(context, draftId, answer), t),
    ),
    onPress(answerTopic, ({ context, t }, { draftId }, answer) =>
      logResultView(answerWithTopic(context, draftId, answer), t),
    ),
    onPress(logTicked, ({ context, t }, { draftId }) => logResultView(answerWithTicked(context, draftId), t)),
    onPress(tickTopic, ({ context, t }, { draftId, page, topicId, isTicked }) =>
      logResultView(tickPaperTopic(context, draftId, topicId, isTicked === 1), t, page),
    ),
    onPress(cancelLog, ({ context, t }, { draftId }) => logCancelledView(cancelPendingLog(context, draftId), t)),
    onPress(replaceEarlier, ({ context, t }, { entryId, keptEntryId }) =>
      amendedView(replaceMark(context, entryId, keptEntryId), message("log.replaced"), t),
    ),
    onPress(addUp, ({ context, t }, parts) => addedUpView(addUpParts(context, parts), t)),
    onPress(knewAlready, ({ context, t }, { topicId }) =>
      amendedView(amendTopics(context, [topicId], { isKnown: true }, "known"), message("log.noted"), t),
    ),
  ],
};
