import type { Button, Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { readPath } from "../../parsing/names.js";
import type { Question } from "../../parsing/questions.js";
import { splitAtArrows } from "../../parsing/questions.js";
import { buildQuestion, readTypedQuestion } from "../../parsing/typed-questions.js";
import { draftsOf } from "../../study/conversation/drafts.js";
import { topicById } from "../../study/core/records.js";
import { isAnotherQuestion } from "../../study/questions/bank.js";
import { addQuestion } from "../../study/questions/edit.js";
import { topicsNamed } from "../../study/syllabus/find.js";
import { lookUpPart, lookUpTopic } from "../../study/syllabus/look-up.js";
import { outdatedView } from "../../views/common.js";
import { withOffers } from "../../views/offers.js";
import { addQuestionTo, cardOrTopicView, pickQuestionTopic, questionChangedView } from "../../views/questions/list.js";
import { whichTopicView } from "../../views/topics/list.js";
import { offerToOpenCourse } from "../courses/bank.js";
import type { CommandCall, Handler } from "../define.js";
import { onPress } from "../define.js";

/** A question that waits to be told which topic was meant. */
const pendingQuestions = draftsOf<{ name: string; question: Question }>("question");

export function addToTopic(call: CommandCall, topicId: number, question: Question): Reply {
  const { context, t } = call;
  const topic = topicById(context, topicId);
  if (topic?.kind !== "card" || !isAnotherQuestion(context, topic, question)) {
    const added = addQuestion(context, topicId, question);
    return withOffers(questionChangedView(added, t), offerToOpenCourse(call, added));
  }
  return cardOrTopicView(topic, pendingQuestions.keep(context, { name: topic.name, question }), t);
}

/** A name that is no topic's, and resembles none, makes a topic. */
export function addToNamed(call: CommandCall, name: string, question: Question): Reply {
  const { context, t } = call;
  const addToNew = (): Reply => questionChangedView(addQuestion(context, readPath(name), question), t);
  const found = attempt(() => lookUpTopic(context, name));
  if (found instanceof Refusal) {
    if (lookUpPart(context, name).length > 0) throw found;
    return addToNew();
  }
  // A card is also found by its back, which is no name for it.
  if (found.kind === "found")
    return topicsNamed(context, name).length > 0 ? addToTopic(call, found.topic.id, question) : addToNew();
  const topics = found.topics.filter(({ kind }) => kind === "topic");
  if (topics.length === 0) return addToNew();

  const draftId = pendingQuestions.keep(context, { name, question });
  const pick = (label: string, topicId: number): Button => pickQuestionTopic.button(label, { draftId, topicId });
  const asked = whichTopicView({ ...found, topics }, (label, { id }) => pick(label, id), t);
  const asNew = found.areExact ? [] : [pick(t.text("log.choice.newTopic", { name }), 0)];
  return { ...asked, buttons: [...(asked.buttons ?? []), asNew] };
}

export const addActions: readonly Handler[] = [
  onPress(addQuestionTo, (call, { topicId }, text) =>
    addToTopic(call, topicId, buildQuestion(readTypedQuestion(splitAtArrows(text)))),
  ),
  onPress(pickQuestionTopic, ({ context, t }, { draftId, topicId }) => {
    const pending = pendingQuestions.find(context, draftId)?.content;
    if (!pending) return outdatedView(t);
    const added = addQuestion(context, topicId || readPath(pending.name), pending.question);
    pendingQuestions.take(context, draftId);
    return replacing(questionChangedView(added, t));
  }),
];
