import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { asciiNumerals, excerpt, tidy } from "../../core/text.js";
import type { TopicPath } from "../../parsing/names.js";
import { nameKey } from "../../parsing/names.js";
import type { Question } from "../../parsing/questions.js";
import { isSameWording } from "../../parsing/questions.js";
import type { StoredQuestion } from "../../store/questions.js";
import { findQuestion } from "../../store/questions.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { topicById } from "../core/records.js";
import { transactWithUndo } from "../core/transact.js";
import { distinctName } from "../syllabus/find.js";
import { createTopicIndex } from "../syllabus/topic-index.js";
import {
  addQuestions,
  checkQuestionCount,
  isAnotherQuestion,
  readQuestions,
  reviseQuestions,
  turnIntoTopic,
} from "./bank.js";

export interface QuestionList {
  topic: Topic;
  questions: StoredQuestion[];
}

export interface QuestionChange {
  verb: "add" | "edit" | "remove";
  topic: Topic;
  /** As it now stands, or as it stood before it was removed. */
  question: StoredQuestion;
  changeId?: number;
}

export function questionList(context: StudentContext, topicId: number): QuestionList | undefined {
  const topic = topicById(context, topicId);
  return topic && { topic, questions: readQuestions(context, topic) };
}

export function questionById(context: StudentContext, id: number): StoredQuestion | undefined {
  return findQuestion(dbOf(context), context.student.id, id);
}

/** By its number in the list, or by words that only it holds. No text will do where there is only one. */
export function pickNamedQuestion<T extends Question>(
  { topic, questions }: { topic: { name: string }; questions: T[] },
  text: string,
): T | undefined {
  const plain = asciiNumerals(tidy(text)).replace(/^#/, "");
  const numbered = /^\d+$/.test(plain) ? questions[Number(plain) - 1] : undefined;
  if (numbered) return numbered;
  const key = nameKey(plain);
  const holding = /^\d{1,3}$/.test(plain) ? [] : questions.filter(({ prompt }) => nameKey(tidy(prompt)).includes(key));
  const whole = holding.filter(({ prompt }) => nameKey(tidy(prompt)) === key);
  const [found, another] = whole.length > 0 ? whole : holding;
  if (found) return another ? undefined : found;
  throw new Refusal(message("question.unknown", { topic: topic.name, text: excerpt(text), count: questions.length }));
}

function finish(
  change: Change,
  topic: Topic,
  verb: QuestionChange["verb"],
  question: StoredQuestion,
): QuestionChange & { undoLabel: Message } {
  const undoLabel = message("undo.label.question", { verb, topic: distinctName(change.context, topic) });
  return { verb, topic, question: questionById(change.context, question.id) ?? question, undoLabel };
}

/**
 * A path makes the topic if there is none, and a card that is given a second question becomes a topic. Undefined when
 * the topic has gone, or has that very question.
 */
export function addQuestion(
  context: StudentContext,
  target: number | TopicPath,
  question: Question,
): QuestionChange | undefined {
  return transactWithUndo(context, (change) => {
    const topic = typeof target === "number" ? topicById(context, target) : createTopicIndex(change).findOrAdd(target);
    if (!topic) return undefined;
    if (topic.kind === "card" && isAnotherQuestion(context, topic, question)) turnIntoTopic(change, topic);
    const {
      addedIds: [addedId = 0],
      corrected: [correction],
    } = addQuestions(change, topic, [question], "corrects");
    if (correction) return finish(change, topic, "edit", correction.before);
    const added = questionById(context, addedId);
    checkQuestionCount(context);
    return added && finish(change, topic, "add", added);
  });
}

/** With no `edit`, removes it. Undefined once it has gone, or when the edit changes nothing. */
export function changeQuestion(
  context: StudentContext,
  questionId: number,
  edit?: (former: Question) => Question,
): QuestionChange | undefined {
  return transactWithUndo(context, (change) => {
    const before = questionById(context, questionId);
    const topic = before && topicById(context, before.topicId);
    if (!topic) return undefined;
    if (!edit) {
      if (topic.kind === "card") throw new Refusal(message("question.isCard"));
      reviseQuestions(change, topic, { removed: [before] });
      return finish(change, topic, "remove", before);
    }
    const now = edit(before);
    if (isSameWording(before, now)) return undefined;
    const isTwin = (other: StoredQuestion): boolean =>
      other.id !== questionId && isSameWording({ ...other, explanation: now.explanation }, now);
    if (readQuestions(context, topic).some(isTwin)) throw new Refusal(message("question.clash"));
    reviseQuestions(change, topic, { corrected: [{ before, now }] });
    return finish(change, topic, "edit", before);
  });
}
