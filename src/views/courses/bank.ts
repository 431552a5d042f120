import { z } from "zod";
import type { Button, Line, Reply } from "../../chat/reply.js";
import { aside, BLANK, inRows, line } from "../../chat/reply.js";
import { clip } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import type { CourseQuestion, CourseTopic } from "../../planning/course.js";
import type { Course } from "../../study/courses/reach.js";
import type { CourseEdit } from "../../study/courses/versions.js";
import type { ButtonKind, NumberButton } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";
import { andMoreLines } from "../common.js";
import type { Offer } from "../offers.js";
import { pageButtons, pageHeading } from "../paging.js";
import type { QuestionVerb } from "../questions/list.js";
import { describeLines, pickQuestionView, questionPage, WHOLE_QUESTION } from "../questions/list.js";
import { undoButtons } from "../undo.js";
import { courseName } from "./changes.js";

/** A topic of a course, whose questions its teacher works on. */
export interface Bank {
  course: Course;
  topic: CourseTopic;
}

const place = { courseId: whole, topicId: whole };
const STEPS = ["list", "edit", "remove", "try"] as const;
type Place = Record<keyof typeof place, number>;

export const openBank: ButtonKind<Place & { step: (typeof STEPS)[number]; page: number }> = defineButton("b", {
  ...place,
  step: z.enum(STEPS),
  page: whole,
});
/** With an empty key, it adds a question. */
export const writeBankQuestion: ButtonKind<Place & { key: string }> = defineButton(
  "b-write",
  { ...place, key: z.string() },
  { ask: WHOLE_QUESTION },
);
export const removeBankQuestion: ButtonKind<Place & { key: string }> = defineButton("b-remove", {
  ...place,
  key: z.string(),
});

/** A key may be longer than a button has room for. */
export const shortKey = ({ key = "" }: CourseQuestion): string => key.slice(0, 12);

const placeOf = ({ course, topic }: Bank): Place => ({ courseId: course.id, topicId: topic.id });

const bankButton = (label: string, bank: Bank, step: (typeof STEPS)[number] = "list", page = 0): Button =>
  openBank.button(label, { ...placeOf(bank), step, page });

const addButton = (bank: Bank, t: Translator): Button =>
  writeBankQuestion.button(t.text("question.button.add"), { ...placeOf(bank), key: "" });

export function bankView(bank: Bank, wanted: number, t: Translator): Reply {
  const { name, questions = [] } = bank.topic;
  const { page, lines } = questionPage(questions, wanted);
  const actions = [
    bankButton(t.text("question.button.edit"), bank, "edit"),
    bankButton(t.text("question.button.remove"), bank, "remove"),
    bankButton(t.text("course.bank.try"), bank, "try"),
  ];
  const topic = `${courseName(bank.course, t)} > ${name}`;
  return {
    lines: [pageHeading(t("question.list.heading", { topic, count: questions.length }), page, t), ...lines],
    buttons: [
      pageButtons(page, (label, to) => bankButton(label, bank, "list", to), t),
      [addButton(bank, t), ...(questions.length > 0 ? actions : [])],
    ],
  };
}

export function whichBankQuestionView(bank: Bank, verb: QuestionVerb, page: number, t: Translator): Reply {
  const kind = verb === "edit" ? writeBankQuestion : removeBankQuestion;
  return pickQuestionView(
    bank.topic.questions ?? [],
    verb,
    page,
    {
      buttonFor: (label, question) => kind.button(label, { ...placeOf(bank), key: shortKey(question) }),
      turnTo: (label, to) => bankButton(label, bank, verb, to),
    },
    t,
  );
}

export function askForBankEditView(bank: Bank, question: CourseQuestion, t: Translator): Reply {
  const expects = writeBankQuestion.button(t.text("question.button.edit"), {
    ...placeOf(bank),
    key: shortKey(question),
  });
  return { lines: [...describeLines(question, 500, t), BLANK, t("question.ask.edit")], expects };
}

export function bankChangedView(
  bank: Bank,
  verb: QuestionVerb | "add",
  question: CourseQuestion,
  edit: CourseEdit,
  t: Translator,
): Reply {
  if (edit.changeId === undefined) return { ...aside(t("course.unchanged")), audience: "private" };
  const count = edit.content.topics.find(({ id }) => id === bank.topic.id)?.questions?.length ?? 0;
  return {
    lines: [
      t("question.done", { verb, topic: `${courseName(bank.course, t)} > ${bank.topic.name}`, count }),
      ...describeLines(question, 300, t),
      ...(edit.followerCount > 0 ? [t("course.followersTold", { count: edit.followerCount })] : []),
    ],
    buttons: [[...undoButtons(edit.changeId, t), addButton(bank, t)]],
  };
}

export function whichBankView(banks: Bank[], heading: Line, t: Translator): Reply {
  const label = ({ course, topic }: Bank): string => `${courseName(course, t)} > ${topic.name}`;
  const lines = banks
    .slice(0, 30)
    .map(
      (bank) => line`• ${clip(label(bank), 60)} · ${t("question.count", { count: bank.topic.questions?.length ?? 0 })}`,
    );
  return {
    lines: [heading, ...lines, ...andMoreLines(banks.length - lines.length, t)],
    buttons: inRows(
      banks.slice(0, 12).map((bank) => bankButton(label(bank), bank)),
      3,
    ),
  };
}

export const shareQuestion: NumberButton<"courseId" | "topicId" | "questionId"> = defineButton("b-share", {
  ...place,
  questionId: whole,
});

export function sharingOffer(bank: Bank, questionId: number, t: Translator): Offer {
  return {
    line: t("course.open.offer"),
    buttons: [shareQuestion.button(t.text("course.open.share"), { ...placeOf(bank), questionId })],
  };
}
