import { message } from "../core/message.js";
import { clip, tidy } from "../core/text.js";
import type { StudentContext } from "../study/core/context.js";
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
import { readLogMessage, readOwnTalk } from "../study/marks/log-message.js";
import { addUpParts } from "../study/marks/parts.js";
import { suggestTopics } from "../study/syllabus/find.js";
import { amendTopics } from "../study/topics/edit.js";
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
  sayYesOrNo,
  tickTopic,
} from "../views/marks/questions.js";
import { addedUpView, addUp, amendedView, knewAlready, replaceEarlier } from "../views/marks/receipt.js";
import { deleteTopic } from "../views/topics/buttons.js";
import type { Args } from "./define.js";
import { defineCommand, type Feature, onPress } from "./define.js";
import { answerPlainText } from "./plain-text.js";
import { EDITS } from "./topics/edits.js";

function itemsOf(context: StudentContext, { topic, mark, date }: Args<"topic" | "mark" | "date">): LogItem[] {
  if (mark) return [readPieces(context, { topic: tidy(topic), mark, date })];
  const items = readLogMessage(context, topic, true);
  if (!date) return items;
  const { day, isDayDoubtful } = readPieces(context, { topic: "", mark: "", date });
  return items.map((item) => ({ ...item, day, isDayDoubtful }));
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
    onPress(plainText, (call, _, text) => answerPlainText(call, text)),
    onPress(sayYesOrNo, (call, { draftId }, text) => {
      const { context, t } = call;
      const { says } = readOwnTalk(context, clip(text, 40));
      if (says("yes")) return logResultView(answerWithChoice(context, draftId, 0), t);
      return says("no") ? logCancelledView(cancelPendingLog(context, draftId), t) : answerPlainText(call, text);
    }),
    onPress(deleteTopic, (call, { topicId }) => EDITS.delete.apply(call, [topicId], [])),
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
