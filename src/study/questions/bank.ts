import { createHash } from "node:crypto";
import { LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import {
  asFirstQuestion,
  cardKeyOf,
  cardName,
  firstQuestionOf,
  type Question,
  wordNoteKey,
} from "../../parsing/questions.js";
import { bankOf, saveBank } from "../../store/banks.js";
import type { TopicDetails } from "../../store/topics.js";
import { type Change, editTopic } from "../changes/change.js";
import type { StudentContext, Topic } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { ordinaryTopics } from "../student/records.js";

/** Short enough for a button, and the same while the prompt is. */
export function questionKey({ prompt }: Pick<Question, "prompt">): string {
  return createHash("sha1").update(prompt).digest("base64url").slice(0, 8);
}

export function questionsOf(context: StudentContext, topic: Topic): Question[] {
  return [...firstQuestionOf(topic), ...(topic.bankSize > 0 ? bankOf(dbOf(context), topic.id).questions : [])];
}

/** A card is one whole question, so with any other number it becomes an ordinary topic. */
export function setQuestions(change: Change, topic: Topic, [first, ...questions]: readonly Question[]): void {
  const db = dbOf(change.context);
  if (questions.length >= LIMITS.questions)
    throw new Refusal(message("question.tooMany", { topic: excerpt(topic.name), most: LIMITS.questions }));
  if (topic.bankSize + questions.length > 0) {
    change.reversal.formerBanks.push({ topicId: topic.id, questions: bankOf(db, topic.id).questions });
    saveBank(db, { topicId: topic.id, questions });
  }
  const card = first?.answer && questions.length === 0 ? withFront(topic, first.prompt) : { cardKey: null };
  editTopic(change, topic, { ...asFirstQuestion(first), bankSize: questions.length, ...card });
}

/** A card that is known by its front is known by the new one from now on. */
function withFront({ cardKey, prompt }: Topic, front: string): Partial<TopicDetails> {
  if (!cardKey) return {};
  const isKnownByFront = cardKey === cardKeyOf(wordNoteKey(prompt ?? ""), 0);
  return { name: cardName(front), cardKey: isKnownByFront ? cardKeyOf(wordNoteKey(front), 0) : cardKey };
}

/** Returns how many were new or changed. With `corrects`, one with a prompt that the topic has takes that one's place. */
export function addQuestions(change: Change, topic: Topic, added: readonly Question[], corrects: boolean): number {
  const questions = questionsOf(change.context, topic);
  const changed = added.filter((question) => {
    const index = questions.findIndex(({ prompt }) => prompt === question.prompt);
    const own = questions[index];
    if (!own) return questions.push(question);
    const answer =
      corrects || !own.answer ? (question.answer ?? own.answer) : joinedAnswers(own.answer, question.answer);
    const wrongChoices =
      question.wrongChoices.length > 0 && (corrects || own.wrongChoices.length === 0)
        ? question.wrongChoices
        : own.wrongChoices;
    questions[index] = { ...own, answer, wrongChoices };
    return answer !== own.answer || wrongChoices.join() !== own.wrongChoices.join();
  });
  if (changed.length > 0) setQuestions(change, topic, questions);
  return changed.length;
}

export function hasMeanings(answer: string, other: string): boolean {
  return other.split("; ").every((meaning) => answer.split("; ").includes(meaning));
}

function joinedAnswers(own: string, other: string | null): string {
  return other && !hasMeanings(own, other) ? `${own}; ${other}` : own;
}

export function checkQuestionCount(context: StudentContext): void {
  if (ordinaryTopics(context).reduce((sum, { bankSize }) => sum + bankSize, 0) > LIMITS.allQuestions)
    throw new Refusal(message("question.tooManyInAll", { most: LIMITS.allQuestions }));
}

/** Whether a quiz may have something to ask. A note with no answer is only a prompt. */
export function hasQuiz({ answer, bankSize, cardKey }: Topic): boolean {
  return cardKey === null && (answer !== null || bankSize > 0);
}
