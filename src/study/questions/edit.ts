import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { asciiNumerals, excerpt, tidy } from "../../core/text.js";
import { nameKey, type TopicPath } from "../../parsing/names.js";
import type { Question } from "../../parsing/questions.js";
import { type Change, saveUndoStep } from "../changes/change.js";
import { transact } from "../changes/transact.js";
import type { StudentContext, Topic } from "../student/context.js";
import { activeTopics, topicById } from "../student/records.js";
import { basicsOf } from "../topics/basics.js";
import { type Amended, topicsLabel } from "../topics/edit.js";
import { createTopicIndex } from "../topics/topic-index.js";
import { addQuestions, checkQuestionCount, questionKey, questionsOf, setQuestions } from "./bank.js";

export interface KeyedQuestion extends Question {
  key: string;
}

export interface QuestionList {
  topic: Topic;
  questions: KeyedQuestion[];
}

export interface QuestionChange extends QuestionList {
  verb: "add" | "edit" | "remove";
  question: Question;
  changeId: number;
}

export function questionList(context: StudentContext, topicId: number): QuestionList | undefined {
  const topic = topicById(context, topicId);
  return (
    topic && {
      topic,
      questions: questionsOf(context, topic).map((question) => ({ ...question, key: questionKey(question) })),
    }
  );
}

export function topicsWithQuestions(context: StudentContext): Topic[] {
  return activeTopics(context).filter(({ prompt }) => prompt !== null);
}

/** By its number in the list, or by words that only it holds. No text will do where there is only one. */
export function findQuestion({ topic, questions }: QuestionList, text: string): KeyedQuestion | undefined {
  const plain = asciiNumerals(tidy(text)).replace(/^#/, "");
  const key = nameKey(plain);
  const holding = questions.filter(({ prompt }) => nameKey(tidy(prompt)).includes(key));
  const found = /^\d{1,3}$/.test(plain)
    ? questions[Number(plain) - 1]
    : (holding.find(({ prompt }) => nameKey(tidy(prompt)) === key) ?? (holding.length === 1 ? holding[0] : undefined));
  if (found || (holding.length > 1 && !/^\d+$/.test(plain))) return found;
  throw new Refusal(message("question.unknown", { topic: topic.name, text: excerpt(text), count: questions.length }));
}

function changed(change: Change, topic: Topic, verb: QuestionChange["verb"], question: Question): QuestionChange {
  const changeId = saveUndoStep(change, message("undo.label.question", { verb, topic: topic.name }));
  return { questions: [], ...questionList(change.context, topic.id), topic, verb, question, changeId };
}

/** A path makes the topic if there is none. Undefined when the topic has gone, or has that very question. */
export function addQuestion(
  context: StudentContext,
  target: number | TopicPath,
  question: Question,
): QuestionChange | undefined {
  return transact(context, (change) => {
    const topic = typeof target === "number" ? topicById(context, target) : createTopicIndex(change).findOrAdd(target);
    const isKnown = topic && questionsOf(context, topic).some(({ prompt }) => prompt === question.prompt);
    if (!topic || addQuestions(change, topic, [question], true) === 0) return undefined;
    checkQuestionCount(context);
    return changed(change, topic, isKnown ? "edit" : "add", question);
  });
}

/** With no `edit`, removes it. Undefined once it has gone. */
export function changeQuestion(
  context: StudentContext,
  topicId: number,
  key: string,
  edit?: (former: Question) => Question,
): QuestionChange | undefined {
  return transact(context, (change) => {
    const topic = topicById(context, topicId);
    const questions = topic ? questionsOf(context, topic) : [];
    const index = questions.findIndex((question) => questionKey(question) === key);
    const former = questions[index];
    if (!topic || !former) return undefined;
    if (topic.cardKey && !edit) throw new Refusal(message("question.isCard"));
    const edited = edit ? [edit(former)] : [];
    if (questions.some(({ prompt }, other) => other !== index && prompt === edited[0]?.prompt))
      throw new Refusal(message("question.clash"));
    setQuestions(change, topic, questions.toSpliced(index, 1, ...edited));
    return changed(change, topic, edit ? "edit" : "remove", edited[0] ?? former);
  });
}

/**
 * Sets a topic's first question, or with none, removes it. One that belongs to a quiz moves down instead of being replaced.
 * Undefined when that changes nothing.
 */
export function setNote(
  context: StudentContext,
  topicId: number,
  note: Question | undefined,
): (Amended & { isCleared: boolean; replaced?: string }) | undefined {
  return transact(context, (change) => {
    const topic = topicById(context, topicId);
    if (!topic || (topic.prompt === (note?.prompt ?? null) && topic.answer === (note?.answer ?? null)))
      return undefined;
    const isInQuiz = note && topic.answer !== null && (topic.bankSize > 0 || topic.wrongChoices !== null);
    const replaced = (!isInQuiz && topic.prompt !== note?.prompt && topic.prompt) || undefined;
    const rest = questionsOf(context, topic)
      .slice(isInQuiz ? 0 : 1)
      .filter(({ prompt }) => prompt !== note?.prompt);
    setQuestions(change, topic, note ? [note, ...rest] : rest);
    const changeId = saveUndoStep(change, topicsLabel("note", [topic]));
    return { ...basicsOf(context), topic, count: 1, changeId, isCleared: !note, replaced };
  });
}
