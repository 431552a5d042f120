import type { Reply } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { dateWords } from "../../language/dates.js";
import { readPastDay } from "../../parsing/dates.js";
import { changeMark, deleteMark, markDetails, markList } from "../../study/marks/edit.js";
import { readLoneMark } from "../../study/marks/scales.js";
import { lookUpTopic } from "../../study/syllabus/look-up.js";
import { topicPage } from "../../study/topics/details.js";
import { markWords, outdatedView } from "../../views/common.js";
import { openTopic } from "../../views/topics/buttons.js";
import { whichTopicView } from "../../views/topics/list.js";
import {
  listMarks,
  markChangedView,
  markDetailsView,
  markListView,
  newMarkDay,
  newMarkValue,
  openMark,
  removeMark,
} from "../../views/topics/marks.js";
import { showTopicDetails, topicDetailsView, topicPageView } from "../../views/topics/page.js";
import type { CommandCall } from "../define.js";
import { defineCommand, type Feature, onPress } from "../define.js";
import { TOPIC_OPTION } from "../options.js";

function pageReply({ context, t }: CommandCall, topicId: number): Reply | Promise<Reply> {
  const page = topicPage(context, topicId);
  return page ? topicPageView(page, t) : outdatedView(t);
}

export const topic: Feature = {
  ...defineCommand({
    name: "topic",
    description: message("topic.description"),
    example: message("topic.example"),
    details: [message("common.freshness")],
    options: { name: TOPIC_OPTION },
    run: (call, { name }) => {
      const found = lookUpTopic(call.context, name);
      if (found.kind === "found") return pageReply(call, found.topic.id);
      return whichTopicView(found, (label, { id }) => openTopic.button(label, { topicId: id }), call.t);
    },
  }),
  actions: [
    onPress(openTopic, (call, { topicId }) => pageReply(call, topicId)),
    onPress(showTopicDetails, ({ context, t }, { topicId }) => {
      const page = topicPage(context, topicId);
      return page ? topicDetailsView(page, t) : outdatedView(t);
    }),
    onPress(listMarks, ({ context, t }, { topicId, page, isTurn }) => {
      const list = markList(context, topicId);
      return list ? { ...markListView(list, page, t), replaces: isTurn === 1 } : outdatedView(t);
    }),
    onPress(openMark, ({ context, t }, { entryId }) => {
      const details = markDetails(context, entryId);
      return details ? markDetailsView(details, t) : outdatedView(t);
    }),
    onPress(newMarkValue, ({ context, t }, { entryId }, answer) => {
      const mark = readLoneMark(context, answer, markDetails(context, entryId)?.topic.id);
      const what = message("marks.changed", { mark: markWords(mark, t) });
      return markChangedView(changeMark(context, entryId, { mark }), what, t);
    }),
    onPress(newMarkDay, ({ context, t }, { entryId }, answer) => {
      const { day } = readPastDay(answer, context);
      const what = message("marks.moved", { date: dateWords(day, context.today, t) });
      return markChangedView(changeMark(context, entryId, { day }), what, t);
    }),
    onPress(removeMark, ({ context, t }, { entryId }) =>
      markChangedView(deleteMark(context, entryId), message("marks.deleted"), t),
    ),
  ],
};
