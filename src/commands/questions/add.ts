import type { Button, Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import type { Attachment } from "../../chat/request.js";
import { message } from "../../core/message.js";
import { attempt, Refusal, refusal } from "../../core/refusal.js";
import { incomingCard, readTypedCards } from "../../formats/import/cards.js";
import { optionInEnglish } from "../../parsing/glossary.js";
import { mayHoldScore } from "../../parsing/marks.js";
import { readPath } from "../../parsing/names.js";
import type { Question } from "../../parsing/questions.js";
import { pickWording, readPrompt, splitAtArrows } from "../../parsing/questions.js";
import { tidySide, withoutMedia } from "../../parsing/sides.js";
import type { TypedQuestion } from "../../parsing/typed-questions.js";
import { buildQuestion, readTypedQuestion } from "../../parsing/typed-questions.js";
import { draftsOf } from "../../study/conversation/drafts.js";
import { topicById } from "../../study/core/records.js";
import type { IncomingTopic } from "../../study/import/bundle.js";
import { addCards } from "../../study/import/cards.js";
import { isAnotherQuestion } from "../../study/questions/bank.js";
import { addQuestion, changeQuestion, questionList } from "../../study/questions/edit.js";
import { isMediaGone } from "../../study/questions/media.js";
import { likelyTopics, topicsNamed } from "../../study/syllabus/find.js";
import { lookUpPart, lookUpTopic } from "../../study/syllabus/look-up.js";
import { outdatedView } from "../../views/common.js";
import { withOffers } from "../../views/offers.js";
import {
  addQuestionTo,
  attachToSide,
  cardOrTopicView,
  keepPhoto,
  nameQuestionTopic,
  photoTopicView,
  pickQuestionTopic,
  questionChangedView,
} from "../../views/questions/list.js";
import { cardsAddedView, whichTopicView } from "../../views/topics/list.js";
import { addToBank, offerToOpenCourse, onBank } from "../courses/bank.js";
import type { CommandCall, Handler } from "../define.js";
import { onPress } from "../define.js";
import { keepAttachment } from "../media.js";
import { withNote } from "../step.js";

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
  // A photo that has waited days for its topic has been cleared away.
  if (isMediaGone(context, question.prompt)) return outdatedView(t);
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

const TOPICS_TO_OFFER = 6;

/** A picture with no words is a problem that went wrong, so it comes back as a missed question does. */
export async function addWithMedia(
  call: CommandCall,
  file: Attachment,
  name: string,
  typed: TypedQuestion,
): Promise<Reply> {
  const { context, t } = call;
  const prompt = `${typed.prompt}\n${await keepAttachment(call, file)}`;
  const lastAsking =
    typed.prompt || typed.answer ? undefined : { askedAt: context.now, wasWrong: true, missedDay: context.today };
  const question = { ...(typed.answer ? buildQuestion({ ...typed, prompt }) : readPrompt(prompt)), lastAsking };
  const reply = name.trim()
    ? (onBank(call, name, (bank) => addToBank(call, bank, pickWording(question))) ?? addToNamed(call, name, question))
    : photoTopicView(likelyTopics(context, "", TOPICS_TO_OFFER), pendingQuestions.keep(context, { name, question }), t);
  return file.isOfAlbum ? withNote(reply, t("media.oneAtATime")) : reply;
}

function withMediaOnFront(card: IncomingTopic, tag: string): IncomingTopic {
  const [question] = card.questions ?? [];
  return question ? incomingCard(card, { ...question, prompt: `${question.prompt}\n${tag}` }) : card;
}

export const addActions: readonly Handler[] = [
  {
    ...onPress(keepPhoto, async (call, { caption }) => {
      const [name = "", ...sides] = splitAtArrows(caption);
      const { file } = call.request;
      const cards = file && sides.length === 0 && !mayHoldScore(caption) ? readTypedCards(caption) : undefined;
      if (file && cards) {
        const tag = await keepAttachment(call, file);
        return cardsAddedView(
          addCards(
            call.context,
            cards.map((card) => withMediaOnFront(card, tag)),
          ),
          call.t,
        );
      }
      // A caption may be any remark, so it makes no topic.
      const isTopic = !(attempt(() => lookUpTopic(call.context, name)) instanceof Refusal) || sides.length > 0;
      return file ? addWithMedia(call, file, isTopic ? name : "", readTypedQuestion(sides)) : outdatedView(call.t);
    }),
    file: message("media.option"),
  },
  onPress(nameQuestionTopic, (call, { draftId }, name) => {
    const pending = pendingQuestions.find(call.context, draftId)?.content;
    return pending ? addToNamed(call, name, pending.question) : outdatedView(call.t);
  }),
  {
    ...onPress(attachToSide, async (call, { topicId, questionId, side }, typed) => {
      const { context, request, t } = call;
      if (!request.file && !/^(none|off|clear|-)$/.test(optionInEnglish(typed))) throw refusal("media.ask");
      const tag = request.file && (await keepAttachment(call, request.file));
      const id = questionId || (questionList(context, topicId)?.questions[0]?.id ?? 0);
      const revise = (former: Question): Question => {
        const text = tag
          ? former[side].includes(tag)
            ? former[side]
            : `${former[side]}\n${tag}`
          : withoutMedia(former[side]);
        // Among choices, a picture on the right one alone would give it away.
        if (side === "answer" && former.wrongChoices.length > 0)
          return {
            ...former,
            explanation:
              tidySide(tag ? `${former.explanation ?? ""}\n${tag}` : withoutMedia(former.explanation ?? "")) ||
              undefined,
          };
        const [prompt, answer] = side === "prompt" ? [text, former.answer] : [former.prompt, text];
        return { ...former, ...readPrompt(prompt, answer), wrongChoices: former.wrongChoices };
      };
      return questionChangedView(changeQuestion(context, id, revise), t);
    }),
    file: message("media.option"),
  },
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
