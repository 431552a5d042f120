// A teacher works on a course's questions with the commands that a student has for their own.

import { randomInt } from "node:crypto";
import type { Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { tidy } from "../../core/text.js";
import { nameKey } from "../../parsing/names.js";
import type { Question } from "../../parsing/questions.js";
import { isSameWording, pickWording, splitAtArrows } from "../../parsing/questions.js";
import type { TypedQuestion } from "../../parsing/typed-questions.js";
import { applyTypedEdit, buildQuestion, readTypedQuestion } from "../../parsing/typed-questions.js";
import type { CourseQuestion } from "../../planning/course.js";
import { onlyAdditions } from "../../planning/course-questions.js";
import type { StudentContext } from "../../study/core/context.js";
import { findCourseTopic } from "../../study/courses/edits.js";
import { coursesInReach, findFollowing } from "../../study/courses/reach.js";
import type { CourseEdit } from "../../study/courses/versions.js";
import { courseContent, editCourse } from "../../study/courses/versions.js";
import type { QuestionChange } from "../../study/questions/edit.js";
import { questionById } from "../../study/questions/edit.js";
import { beginGivenRound } from "../../study/round/begin.js";
import { topicsNamed } from "../../study/syllabus/find.js";
import { outdatedView } from "../../views/common.js";
import type { Bank } from "../../views/courses/bank.js";
import {
  bankChangedView,
  bankView,
  openBank,
  removeBankQuestion,
  shareQuestion,
  sharingOffer,
  shortKey,
  whichBankQuestionView,
  whichBankView,
  writeBankQuestion,
} from "../../views/courses/bank.js";
import { courseEditedView } from "../../views/courses/edited.js";
import type { Offer } from "../../views/offers.js";
import { noQuizView } from "../../views/round/step.js";
import type { CommandCall, Handler } from "../define.js";
import { onPress } from "../define.js";
import { drawRound } from "../round/draw.js";

const QUESTIONS_A_TRY = 10;

/** Those of the teacher's topics that have questions. */
export function listBanks(context: StudentContext): Bank[] {
  return coursesInReach(context, "teacher", undefined).flatMap((course) =>
    courseContent(context, course).topics.flatMap((topic) =>
      topic.kind !== "card" && topic.questions?.length ? { course, topic } : [],
    ),
  );
}

/** A topic of the caller's own comes first, unless it is their copy of the course's or the course is named before it. */
export function findBanks(context: StudentContext, name: string): Bank[] {
  const courses = coursesInReach(context, "teacher", undefined);
  const ownIds = courses.length > 0 ? topicsNamed(context, name).map(({ id }) => id) : [];
  return courses.flatMap((course) => {
    const [first = "", ...rest] = name.split(">");
    const isNamed = rest.length > 0 && nameKey(tidy(first)) === nameKey(course.label ?? course.name);
    const topic = attempt(() => findCourseTopic(courseContent(context, course), isNamed ? rest.join(">") : name));
    if (topic instanceof Refusal) return [];
    const copyId = findFollowing(context, course.id)?.topicIds[topic.id];
    return ownIds.every((id) => id === copyId) ? { course, topic } : [];
  });
}

/** Undefined when the name is of no course's topic, and so is the caller's own. */
export function onBank({ context, t }: CommandCall, name: string, act: (bank: Bank) => Reply): Reply | undefined {
  const banks = findBanks(context, name);
  return banks.length > 1 ? whichBankView(banks, t("course.which"), t) : banks[0] && act(banks[0]);
}

function revise(
  { context }: CommandCall,
  { course, topic }: Bank,
  edit: (questions: CourseQuestion[]) => CourseQuestion[],
): CourseEdit {
  return editCourse(context, course.id, (content) => ({
    ...content,
    topics: content.topics.map((each) =>
      each.id === topic.id ? { ...each, questions: edit(each.questions ?? []) } : each,
    ),
  }));
}

export function addToBank(call: CommandCall, bank: Bank, question: Question): Reply {
  if (bank.topic.kind === "card") throw new Refusal(message("question.isCard"));
  const edit = revise(call, bank, (questions) =>
    questions.some((other) => isSameWording(other, question)) ? questions : [...questions, question],
  );
  return bankChangedView(bank, "add", question, edit, call.t);
}

/** With nothing `typed`, removes it. */
export function changeInBank(call: CommandCall, bank: Bank, former: CourseQuestion, typed?: TypedQuestion): Reply {
  if (!typed && bank.topic.kind === "card") throw new Refusal(message("question.isCard"));
  const now = typed && { ...applyTypedEdit(former, typed), key: former.key };
  const edit = revise(call, bank, (questions) =>
    questions.flatMap((other) => (other.key === former.key ? (now ?? []) : other)),
  );
  return bankChangedView(bank, now ? "edit" : "remove", now ?? former, edit, call.t);
}

export function tryBank({ context, t }: CommandCall, { topic: { name, questions = [] } }: Bank): Reply {
  const start = randomInt(Math.max(questions.length - QUESTIONS_A_TRY, 0) + 1);
  const asked = questions.slice(start, start + QUESTIONS_A_TRY);
  const round = beginGivenRound(context, { kind: "trial", name, topicId: 0 }, asked);
  return round ? drawRound({ context, t }, round) : noQuizView(t);
}

function onPressedBank(
  call: CommandCall,
  at: { courseId: number; topicId: number; key?: string },
  act: (bank: Bank, question?: CourseQuestion) => Reply,
): Reply {
  const course = coursesInReach(call.context, "teacher", undefined).find(({ id }) => id === at.courseId);
  const topic = course && courseContent(call.context, course).topics.find(({ id }) => id === at.topicId);
  const question = topic?.questions?.find((each) => shortKey(each) === at.key);
  return topic && (question || !at.key) ? act({ course, topic }, question) : outdatedView(call.t);
}

/** A follower's question is their own, until they choose to give it to an open course that has its topic. */
export function offerToOpenCourse({ context, t }: CommandCall, added: QuestionChange | undefined): Offer | undefined {
  for (const course of added?.verb === "add" ? coursesInReach(context, "contributor", undefined) : []) {
    const topicIds = findFollowing(context, course.id)?.topicIds ?? {};
    const topic = courseContent(context, course).topics.find(({ id }) => topicIds[id] === added?.topic.id);
    if (added && topic) return sharingOffer({ course, topic }, added.question.id, t);
  }
  return undefined;
}

export const bankActions: readonly Handler[] = [
  onPress(openBank, (call, { step, page, ...at }) =>
    onPressedBank(call, at, (bank) => {
      if (step === "try") return tryBank(call, bank);
      return step === "list"
        ? { ...bankView(bank, page, call.t), replaces: page > 0 }
        : replacing(whichBankQuestionView(bank, step, page, call.t));
    }),
  ),
  onPress(writeBankQuestion, (call, at, text) =>
    onPressedBank(call, at, (bank, former) => {
      const typed = readTypedQuestion(splitAtArrows(text));
      return former ? changeInBank(call, bank, former, typed) : addToBank(call, bank, buildQuestion(typed));
    }),
  ),
  onPress(shareQuestion, ({ context, t }, { courseId, topicId, questionId }) => {
    const course = coursesInReach(context, "contributor", undefined).find(({ id }) => id === courseId);
    const question = questionById(context, questionId);
    if (!course || !question) return outdatedView(t);
    const edit = editCourse(context, courseId, (content) => {
      const topics = content.topics.map((topic) =>
        topic.id === topicId ? { ...topic, questions: [pickWording(question)] } : topic,
      );
      return onlyAdditions(content, { ...content, topics });
    });
    return { ...courseEditedView(edit, t), audience: "private" };
  }),
  onPress(removeBankQuestion, (call, at) =>
    onPressedBank(call, at, (bank, former) =>
      former ? replacing(changeInBank(call, bank, former)) : outdatedView(call.t),
    ),
  ),
];
