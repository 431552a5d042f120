import type { Button, Line, Reply } from "../../chat/reply.js";
import { inRows, replacing, SILENCE, say } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { message } from "../../core/message.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { TypedMark } from "../../parsing/marks.js";
import { encodeMark, percentOf } from "../../scheduling/mark.js";
import type { LogQuestion, LogResult, PaperQuestion } from "../../study/marks/log.js";
import type { NumberButton, Question } from "../buttons.js";
import { defineButton, shortcut, whole } from "../buttons.js";
import { markWords, questionClosedView } from "../common.js";
import type { Offer } from "../offers.js";
import { withOffers } from "../offers.js";
import { pageButtons, ticked } from "../paging.js";
import { MARK_QUESTION } from "../round/buttons.js";
import { receiptView } from "./receipt.js";

type ForDraft<K extends string = never> = NumberButton<"draftId" | K>;

const draft = { draftId: whole };
const TOPICS_PER_PAGE = 9;

export const TOPIC_QUESTION: Question = {
  question: message("topics.which"),
  example: message("topics.nameExample"),
  isFreeText: true,
};

export const chooseAnswer: ForDraft<"choice"> = defineButton("choose", { ...draft, choice: whole });
export const cancelLog: ForDraft = defineButton("unlog", draft);
export const tickTopic: ForDraft<"page" | "topicId" | "isTicked"> = defineButton("tick", {
  ...draft,
  page: whole,
  topicId: whole,
  isTicked: whole,
});
export const logTicked: ForDraft = defineButton("ticked", draft);
export const answerMark: ForDraft = defineButton("mark", draft, { ask: MARK_QUESTION });
export const answerTopic: ForDraft = defineButton("name", draft, { ask: TOPIC_QUESTION });
/** Never drawn: it takes a typed yes or no. */
export const sayYesOrNo: ForDraft = defineButton("yes-no", draft, { ask: MARK_QUESTION });
/** Never drawn: a message that answers no question counts as pressing it, so `acids 17/20` needs no `/log`. */
export const plainText: NumberButton = defineButton("text", {}, { ask: MARK_QUESTION });

/** Saying `cancel` to an open question counts as pressing it. */
export const dropQuestion: NumberButton = defineButton("unask", {});

export function questionDroppedView(t: Translator): Reply {
  return say(t("log.questionDropped"));
}

/** `page` is of a paper's topics. */
export function logResultView(result: LogResult, t: Translator, page = 0): Reply {
  if (result.kind === "closed") return questionClosedView(t);
  if (result.kind === "unchanged") return result.isEdit ? SILENCE : say(t("log.correction.same"));
  if (result.kind === "recorded") {
    const receipt = withOffers(receiptView(result.receipt, t), scaleOffer(result.scaleOffer, t));
    return result.isCorrection ? { ...receipt, lines: [t("log.edit.corrected"), ...receipt.lines] } : receipt;
  }
  const reply = result.kind === "paper" ? paperView(result, page, t) : questionView(result, t);
  return { ...reply, replaces: true, acknowledgement: t.text("log.haveQuestion") };
}

export function logCancelledView(wasOpen: boolean, t: Translator): Reply {
  return wasOpen ? replacing(say(t("log.cancelled"))) : questionClosedView(t);
}

function scaleOffer(scale: number | undefined, t: Translator): Offer | undefined {
  if (!scale) return undefined;
  return {
    line: t("log.scaleOffer", { scale }),
    buttons: [shortcut(t.text("log.scaleOffer.accept", { scale }), "settings scale", scale)],
  };
}

function choiceButtons({ choices, draftId }: LogQuestion | PaperQuestion, t: Translator): Button[] {
  return choices.map((label, choice) => chooseAnswer.button(t.textOf(label), { draftId, choice }));
}

function questionView(question: LogQuestion, t: Translator): Reply {
  const { draftId, doubt } = question;
  const expects =
    doubt.about === "no mark" || doubt.about === "range"
      ? answerMark.button(t.text("log.enterMark"), { draftId })
      : doubt.about === "no topic"
        ? answerTopic.button(t.text("log.typeTopic"), { draftId })
        : undefined;
  const isYesOrNo = question.choices[0]?.code === "common.yes";
  const buttons = choiceButtons(question, t);
  if (isYesOrNo) {
    const [yes, ...others] = buttons;
    return {
      lines: [questionLine(question, t)],
      buttons: [present([yes, cancelLog.button(t.text("common.no"), { draftId })]), ...inRows(others, 2)],
      expects: sayYesOrNo.button(t.text("common.yes"), { draftId }),
    };
  }
  const perRow = buttons.every(({ label }) => label.length <= 8) ? 4 : 2;
  return {
    lines: [questionLine(question, t)],
    buttons: [...inRows(buttons, perRow), present([expects, cancelLog.button(t.text("common.cancel"), { draftId })])],
    expects,
  };
}

function questionLine({ doubt, name, isKnown, item, today }: LogQuestion, t: Translator): Line {
  const propose = (topic: string, isNew: boolean, mark: TypedMark | undefined = item.mark): Line => {
    if (!mark) return t("log.ask.add", { name: topic });
    const facts = {
      name: topic,
      mark: mark.kind === "score" ? t.decimals(encodeMark(mark)) : typedMarkWords(mark, t),
      isNew: String(isNew),
    };
    if (item.corrects) return t("log.ask.correct", facts);
    return item.day === today
      ? t("log.ask.guess", facts)
      : t("log.ask.guessOn", { ...facts, date: dateWords(item.day, today, t) });
  };
  switch (doubt.about) {
    case "no topic":
      return t(doubt.candidates.length > 0 ? "log.ask.pickTopic" : "log.ask.topic");
    case "which topic":
      return t("log.ask.whichTopic", { name });
    case "near miss":
      return doubt.candidates[0] && doubt.candidates.length === 1 && item.mark
        ? propose(doubt.candidates[0].name, false)
        : t("log.ask.nearMiss", { name });
    case "new topic":
    case "longer name":
      return propose(name, true);
    case "guess":
      return propose(name, !isKnown, doubt.mark);
    case "no mark":
      return t(item.topicId === "paper" ? "paper.ask.mark" : "log.ask.mark", { name });
    case "paper":
      return t("paper.ask", { name: doubt.asPaper.text });
    case "scale":
      return t("log.ask.scale", { name, value: doubt.value });
    case "range":
      return t(percentOf(doubt.mark) < 0 ? "log.ask.belowZero" : "log.ask.overFull", {
        name,
        mark: encodeMark(doubt.mark),
      });
    case "day":
      return t("log.ask.day", { name, date: dateWords(item.day, today, t), days: today - item.day });
  }
}

function typedMarkWords(mark: TypedMark, t: Translator): string {
  if (mark.kind === "named grade") return mark.name.toUpperCase();
  return mark.kind === "number" ? String(mark.value) : markWords(mark, t);
}

function paperView(question: PaperQuestion, page: number, t: Translator): Reply {
  const { draftId, topics, item } = question;
  const toggles = topics
    .slice(page * TOPICS_PER_PAGE, (page + 1) * TOPICS_PER_PAGE)
    .map(({ id, name = t.text("log.paper.deleted"), isTicked }) =>
      tickTopic.button(ticked(name, isTicked), { draftId, page, topicId: id, isTicked: Number(!isTicked) }),
    );
  const count = topics.filter(({ isTicked }) => isTicked).length;
  const pages = { index: page, count: Math.ceil(topics.length / TOPICS_PER_PAGE) };
  const { text: name, mark } = item;
  const code = item.topicId === "paper" || item.isPart ? "paper.ask.topics" : "log.paper.withMark";
  return {
    lines: [mark ? t(code, { name, mark: typedMarkWords(mark, t) }) : t("log.paper", { name })],
    buttons: [
      ...inRows(toggles, 3),
      pageButtons(pages, (label, to) => tickTopic.button(label, { draftId, page: to, topicId: 0, isTicked: 0 }), t),
      [
        ...(count > 0 ? [logTicked.button(t.text("log.paper.logThese", { count }), { draftId })] : []),
        ...choiceButtons(question, t),
        cancelLog.button(t.text("common.cancel"), { draftId }),
      ],
    ],
  };
}
