import { z } from "zod";
import type { Line } from "../../chat/reply.js";
import { aside, BLANK, type Button, inRows, line, type Reply, say } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { message } from "../../core/message.js";
import { clip } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import { pathText } from "../../parsing/names.js";
import type { Sides, Question as Wording } from "../../parsing/questions.js";
import { plainSide } from "../../parsing/sides.js";
import type { Topic } from "../../study/core/context.js";
import type { StoredQuestion } from "../../study/questions/bank.js";
import type { QuestionChange, QuestionList } from "../../study/questions/edit.js";
import { type ButtonKind, defineButton, type NumberButton, type Question, whole } from "../buttons.js";
import { andMoreLines } from "../common.js";
import { dropQuestion } from "../marks/questions.js";
import { pageButtons, pageHeading, pickerRows } from "../paging.js";
import { quizTopic } from "../round/buttons.js";
import { undoButtons } from "../undo.js";
import { bothSides, inlineSide, shortSide } from "./sides.js";

export type QuestionVerb = "edit" | "remove";

/** A question id of 0 is the topic's first question. */
type ForQuestion = NumberButton<"topicId" | "questionId">;

export const WHOLE_QUESTION: Question = {
  question: message("question.ask.edit"),
  example: message("question.ask.editExample"),
  isLong: true,
  isQuiz: true,
};
const forQuestion = { topicId: whole, questionId: whole };

export const listQuestions: NumberButton<"topicId" | "page" | "isTurn"> = defineButton("questions", {
  topicId: whole,
  page: whole,
  isTurn: whole,
});
export const pickQuestion: ButtonKind<{ topicId: number; verb: QuestionVerb; page: number }> = defineButton("q-which", {
  topicId: whole,
  verb: z.enum(["edit", "remove"]),
  page: whole,
});
export const addQuestionTo: NumberButton<"topicId"> = defineButton(
  "q-add",
  { topicId: whole },
  { ask: WHOLE_QUESTION },
);
export const editQuestion: ForQuestion = defineButton("q-edit", forQuestion, { ask: WHOLE_QUESTION });
export const explainQuestion: NumberButton<"questionId"> = defineButton(
  "q-explain",
  { questionId: whole },
  {
    ask: {
      question: message("question.ask.explanation"),
      example: message("question.ask.explanationExample"),
      isLong: true,
      isQuiz: true,
    },
  },
);
export const attachToSide: ButtonKind<{ topicId: number; questionId: number; side: keyof Sides }> = defineButton(
  "q-media",
  { ...forQuestion, side: z.enum(["prompt", "answer"]) },
  { ask: { question: message("media.ask"), isFile: true } },
);
export const keepPhoto: ButtonKind<{ caption: string }> = defineButton("q-photo", { caption: z.string() });
export const nameQuestionTopic: NumberButton<"draftId"> = defineButton(
  "q-name",
  { draftId: whole },
  { ask: { question: message("topics.which"), example: message("topics.nameExample"), isFreeText: true } },
);
export const removeQuestion: ForQuestion = defineButton("q-remove", forQuestion);
/** A topic id of 0 makes a new topic. */
export const pickQuestionTopic: NumberButton<"draftId" | "topicId"> = defineButton("q-topic", {
  draftId: whole,
  topicId: whole,
});

const QUESTIONS_PER_PAGE = 10;
const MOST_TOPICS = 30;
const MOST_TOPIC_BUTTONS = 12;

export const questionsButton = (label: string, topicId: number): Button =>
  listQuestions.button(label, { topicId, page: 0, isTurn: 0 });

export const attachButtons = (topicId: number, questionId: number, t: Translator): Button[] =>
  (["prompt", "answer"] as const).map((side) =>
    attachToSide.button(t.text("media.attach", { side }), { topicId, questionId, side }),
  );

export function photoTopicView(topics: readonly Topic[], draftId: number, t: Translator): Reply {
  const expects = nameQuestionTopic.button(t.text("log.typeTopic"), { draftId });
  const picks = topics.map(({ name, id }) => pickQuestionTopic.button(name, { draftId, topicId: id }));
  return {
    lines: [t("media.whichTopic")],
    buttons: [...inRows(picks, 2), [expects, dropQuestion.button(t.text("common.cancel"), {})]],
    expects,
  };
}

export function questionTopicsView(topics: readonly Topic[], t: Translator): Reply {
  if (topics.length === 0) return say(t("question.list.none"));
  const lines = topics
    .slice(0, MOST_TOPICS)
    .map((topic) => line`• ${clip(pathText(topic), 60)} · ${t("question.count", { count: topic.questionCount })}`);
  return {
    lines: [t("question.list.topics"), ...lines, ...andMoreLines(topics.length - MOST_TOPICS, t)],
    buttons: inRows(
      topics.slice(0, MOST_TOPIC_BUTTONS).map(({ name, id }) => questionsButton(name, id)),
      3,
    ),
  };
}

export function questionPage(
  questions: readonly Wording[],
  wanted: number,
): { page: { count: number; index: number }; lines: Line[] } {
  const count = Math.max(Math.ceil(questions.length / QUESTIONS_PER_PAGE), 1);
  const page = { count, index: Math.min(wanted, count - 1) };
  const start = page.index * QUESTIONS_PER_PAGE;
  const lines = questions
    .slice(start, start + QUESTIONS_PER_PAGE)
    .map(
      (question, index) => line`${start + index + 1}. ${bothSides(question, 90)}${question.explanation ? " 💡" : ""}`,
    );
  return { page, lines };
}

/** `withheldCount` of its questions are in a class quiz that the student has yet to take. */
export function questionListView(
  { topic, questions }: QuestionList,
  withheldCount: number,
  wanted: number,
  t: Translator,
): Reply {
  const topicId = topic.id;
  const { page, lines } = questionPage(questions, wanted);
  if (withheldCount > 0) lines.push(t("question.list.withheld", { count: withheldCount }));
  const verbs = questions.length > 0 ? (["edit", "remove"] as const) : [];
  return {
    lines: [pageHeading(t("question.list.heading", { topic: topic.name, count: questions.length }), page, t), ...lines],
    buttons: [
      pageButtons(page, (label, to) => listQuestions.button(label, { topicId, page: to, isTurn: 1 }), t),
      [
        addQuestionTo.button(t.text("question.button.add"), { topicId }),
        ...verbs.map((verb) =>
          pickQuestion.button(t.text(verb === "edit" ? "question.button.edit" : "question.button.remove"), {
            topicId,
            verb,
            page: 0,
          }),
        ),
      ],
      questions.length > 0 ? [quizTopic.button(t.text("quiz.button"), { topicId })] : [],
    ],
  };
}

export function whichQuestionView(
  { topic: { id: topicId }, questions }: QuestionList,
  verb: QuestionVerb,
  page: number,
  t: Translator,
): Reply {
  const kind = verb === "edit" ? editQuestion : removeQuestion;
  return pickQuestionView(
    questions,
    verb,
    page,
    {
      buttonFor: (label, { id }) => kind.button(label, { topicId, questionId: id }),
      turnTo: (label, to) => pickQuestion.button(label, { topicId, verb, page: to }),
    },
    t,
  );
}

/** This serves a student's own questions and a course's, whose buttons differ. */
export function pickQuestionView<Q extends Pick<Wording, "prompt">>(
  questions: readonly Q[],
  verb: QuestionVerb,
  page: number,
  {
    buttonFor,
    turnTo,
  }: { buttonFor: (label: string, question: Q) => Button; turnTo: (label: string, page: number) => Button },
  t: Translator,
): Reply {
  const numbered = ([index, question]: [number, Q]): Button =>
    buttonFor(`${index + 1}. ${plainSide(question.prompt)}`, question);
  return {
    lines: [t(verb === "edit" ? "question.edit.which" : "question.remove.which")],
    buttons: pickerRows([...questions.entries()], page, { buttonFor: numbered, turnTo }, t),
  };
}

export function describeLines(question: Wording, longest: number, t: Translator): Line[] {
  const { wrongChoices, explanation } = question;
  const choices = t.list(wrongChoices.map((choice) => shortSide(choice, 60)));
  const sides = present([question.prompt, question.answer || undefined]).map((side) => inlineSide(side, longest));
  return [
    sides.length > 1 ? line`${sides[0] ?? ""} → ${sides[1] ?? ""}` : sides.flat(),
    ...(wrongChoices.length > 0 ? [t("question.wrongChoices", { choices })] : []),
    ...(explanation ? [line`💡 ${shortSide(explanation, longest)}`] : []),
  ];
}

export function askForEditView(question: StoredQuestion, t: Translator): Reply {
  const expects = editQuestion.button(t.text("question.button.edit"), {
    topicId: question.topicId,
    questionId: question.id,
  });
  return { lines: [...describeLines(question, 500, t), BLANK, t("question.ask.edit")], expects };
}

/** A card is one question, so it takes another only if the student says that it is to become a topic. */
export function cardOrTopicView(card: Topic, draftId: number, t: Translator): Reply {
  const pick = (label: string, topicId: number): Button => pickQuestionTopic.button(label, { draftId, topicId });
  return {
    lines: [t("question.card.ask", { card: bothSides(card.onlyQuestion, 60) })],
    buttons: [[pick(t.text("question.card.join"), card.id), pick(t.text("question.card.apart"), 0)]],
  };
}

export function questionChangedView(change: QuestionChange | undefined, t: Translator): Reply {
  if (!change) return { ...aside(t("topics.unchanged")), audience: "private" };
  const { verb, topic, question, changeId } = change;
  const { id: topicId, kind, questionCount: count } = topic;
  const explain = t.text(question.explanation ? "question.button.reexplain" : "question.button.explain");
  return {
    lines: [
      kind === "card" ? t("question.done.card") : t("question.done", { verb, topic: pathText(topic), count }),
      ...describeLines(question, 300, t),
    ],
    buttons: [
      [
        ...undoButtons(changeId, t),
        ...(kind === "card" ? [] : [addQuestionTo.button(t.text("question.button.add"), { topicId })]),
        ...(kind === "card" || count === 0 ? [] : [quizTopic.button(t.text("quiz.button"), { topicId })]),
      ],
      verb === "remove" ? [] : [explainQuestion.button(explain, { questionId: question.id })],
      verb === "remove" ? [] : attachButtons(topicId, question.id, t),
    ],
    acknowledgement: t.text("topics.done"),
  };
}
