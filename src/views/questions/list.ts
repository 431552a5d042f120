import { z } from "zod";
import { pageOf } from "../../chat/paging.js";
import { aside, type Button, inRows, line, type Reply, say, strong } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { clip, tidy } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import { pathText } from "../../parsing/names.js";
import type { QuestionChange, QuestionList } from "../../study/questions/edit.js";
import type { Topic } from "../../study/student/context.js";
import { type ButtonKind, defineButton, type NumberButton, type Question, whole } from "../buttons.js";
import { andMoreLines } from "../common.js";
import { pageButtons, pageHeading, pickerRows } from "../paging.js";
import { undoButtons } from "../undo.js";
import { quizTopic } from "./quiz.js";
import { bothSides } from "./sides.js";

export type QuestionVerb = "edit" | "remove";

/** An empty key is a topic's first question. */
type ForQuestion = ButtonKind<{ topicId: number; key: string }>;

const WHOLE_QUESTION: Question = {
  question: message("question.ask.edit"),
  example: message("question.ask.editExample"),
  isLong: true,
  isQuiz: true,
};
const forQuestion = { topicId: whole, key: z.string() };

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

export function questionTopicsView(topics: readonly Topic[], t: Translator): Reply {
  if (topics.length === 0) return say(t("question.list.none"));
  const lines = topics
    .slice(0, MOST_TOPICS)
    .map((topic) => line`• ${clip(pathText(topic), 60)} · ${t("question.count", { count: topic.bankSize + 1 })}`);
  return {
    lines: [t("question.list.topics"), ...lines, ...andMoreLines(topics.length - MOST_TOPICS, t)],
    buttons: inRows(
      topics.slice(0, MOST_TOPIC_BUTTONS).map(({ name, id }) => questionsButton(name, id)),
      3,
    ),
  };
}

export function questionListView({ topic, questions }: QuestionList, wanted: number, t: Translator): Reply {
  const topicId = topic.id;
  const page = pageOf([...questions.entries()], wanted, QUESTIONS_PER_PAGE, ([index, question]) => [
    line`${index + 1}. ${bothSides(question)}`,
  ]);
  const verbs = questions.length > 0 ? (["edit", "remove"] as const) : [];
  return {
    lines: [
      pageHeading(t("question.list.heading", { topic: topic.name, count: questions.length }), page, t),
      ...page.lines,
    ],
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
      questions.some(({ answer }) => answer) ? [quizTopic.button(t.text("quiz.button"), { topicId })] : [],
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
  return {
    lines: [t(verb === "edit" ? "question.edit.which" : "question.remove.which")],
    buttons: pickerRows(
      [...questions.entries()],
      page,
      {
        buttonFor: ([index, { prompt, key }]) => kind.button(`${index + 1}. ${tidy(prompt)}`, { topicId, key }),
        turnTo: (label, to) => pickQuestion.button(label, { topicId, verb, page: to }),
      },
      t,
    ),
  };
}

export function askForEditView(topicId: number, question: QuestionList["questions"][number], t: Translator): Reply {
  const expects = editQuestion.button(t.text("question.button.edit"), { topicId, key: question.key });
  return { lines: [[strong(bothSides(question, 500))], t("question.ask.edit")], expects };
}

export function questionChangedView(change: QuestionChange | undefined, t: Translator): Reply {
  if (!change) return { ...aside(t("topics.unchanged")), audience: "private" };
  const { verb, topic, questions, question, changeId } = change;
  const choices = t.list(question.wrongChoices.map((choice) => clip(tidy(choice), 60)));
  return {
    lines: [
      topic.cardKey
        ? t("question.done.card")
        : t("question.done", { verb, topic: pathText(topic), count: questions.length }),
      [bothSides(question, 300)],
      ...(question.wrongChoices.length > 0 ? [t("question.wrongChoices", { choices })] : []),
    ],
    buttons: [
      [
        ...undoButtons(changeId, t),
        ...(topic.cardKey ? [] : [addQuestionTo.button(t.text("question.button.add"), { topicId: topic.id })]),
        ...(topic.cardKey || questions.length === 0
          ? []
          : [quizTopic.button(t.text("quiz.button"), { topicId: topic.id })]),
      ],
    ],
    acknowledgement: t.text("topics.done"),
  };
}
