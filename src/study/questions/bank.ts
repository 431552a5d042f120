import { LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import { cardName, identifyByFront } from "../../parsing/cards.js";
import { listChoices } from "../../parsing/choices.js";
import type { Asking, Question } from "../../parsing/questions.js";
import { isSameWording, joinMeanings, pickWording, readQuestion } from "../../parsing/questions.js";
import { isRespelt, pairEditions, pairQuestions } from "../../planning/question-pairs.js";
import type { StoredQuestion } from "../../store/questions.js";
import {
  deleteQuestions,
  findNextPosition,
  findQuestions,
  recountQuestions,
  saveAsking,
  saveQuestion,
} from "../../store/questions.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { betweenStages, record } from "../core/journal.js";
import { loadedTopics, readTopics } from "../core/records.js";
import { editTopic } from "../core/writes.js";

export type { StoredQuestion };

/** One that comes from the student's export or their other account says how it last went. */
export interface IncomingQuestion extends Question {
  lastAsking?: Asking;
}

export interface Correction {
  before: StoredQuestion;
  now: Question;
}

export interface Revision {
  added: readonly IncomingQuestion[];
  corrected: readonly Correction[];
  removed: readonly StoredQuestion[];
}

/** How what comes in bears on what the student has already. */
export type Manner =
  /** Adds what is lacking, and overwrites nothing. */
  | "fills in"
  /** Is more of the same list, so only the very same question is one that is there already. */
  | "continues"
  /** Takes the place of what is there. */
  | "corrects"
  /** Comes from the student themselves, so where the two differ, both are kept. */
  | "joins";

const MOST_PAIRED_IN_A_STAGE = 200;

export function readQuestions(context: StudentContext, topic: Topic): StoredQuestion[] {
  return topic.questionCount > 0 ? findQuestions(dbOf(context), topic.id) : [];
}

/** Returns the ids of those that are added. One that is corrected keeps its id, and so how it last went. */
export function reviseQuestions(
  change: Change,
  topic: Topic,
  { added = [], corrected = [], removed = [] }: Partial<Revision>,
): number[] {
  if (added.length + corrected.length + removed.length === 0) return [];
  const { context } = change;
  const db = dbOf(context);
  const count = topic.questionCount + added.length - removed.length;
  if (count > LIMITS.questions)
    throw new Refusal(message("question.tooMany", { topic: excerpt(topic.name), most: LIMITS.questions }));

  const addedIds: number[] = [];
  loadedTopics.writeThrough(context, () => {
    let position = topic.questionCount > 0 ? findNextPosition(db, topic.id) : 0;
    for (const { before, now } of corrected)
      record(change, {
        kind: "question",
        id: saveQuestion(db, { ...before, ...pickWording(now) }, before.id),
        former: before,
      });
    for (const question of added) {
      const id = saveQuestion(db, { ...question, topicId: topic.id, position: position++ });
      addedIds.push(id);
      record(change, { kind: "question", id });
    }
    for (const former of removed) {
      deleteQuestions(db, [former.id]);
      record(change, { kind: "question", id: former.id, former });
    }
    recountQuestions(db, topic.id);
    const only = count === 1 ? (added[0] ?? findQuestions(db, topic.id)[0]) : undefined;
    topic.questionCount = count;
    topic.onlyQuestion = only ? { prompt: only.prompt, answer: only.answer } : null;
  });
  if (topic.kind === "card" && corrected[0]) followFront(change, topic, corrected[0]);

  return addedIds;
}

/** A card is named after its front, and one that was known by its front is known by the new one from now on. */
function followFront(change: Change, card: Topic, { before, now }: Correction): void {
  const wasKnownByIt = card.ordinal === 0 && card.sourceKey === identifyByFront(before).sourceKey;
  editTopic(change, card, { name: cardName(now.prompt), ...(wasKnownByIt && identifyByFront(now)) });
}

/** Whether a question would be a second one for a card, and not its own again or a correction of that. */
export function isAnotherQuestion(context: StudentContext, card: Topic, question: Question): boolean {
  return pairQuestions(readQuestions(context, card), [question]).size === 0;
}

/** A card is one question, so it must become a topic before it can hold another. */
export function turnIntoTopic(change: Change, card: Topic): void {
  editTopic(change, card, { kind: "topic", sourceKey: null, ordinal: null });
}

/** Adds those that the topic lacks, and applies the others to its own. Whatever comes for a card is taken for its question. */
export function addQuestions(
  change: Change,
  topic: Topic,
  incoming: readonly IncomingQuestion[],
  manner: Manner,
): { addedIds: number[]; corrected: Correction[] } {
  const pair = (): Map<IncomingQuestion, StoredQuestion> =>
    pairWithOwn(topic, readQuestions(change.context, topic), incoming, manner);
  const pairs = topic.questionCount > MOST_PAIRED_IN_A_STAGE ? betweenStages(change, pair) : pair();
  const revision = {
    added: incoming.filter((question) => !pairs.has(question)),
    corrected: [...pairs]
      .map(([question, before]) => ({ before, now: combine(before, question, manner) }))
      .filter(({ before, now }) => !isSameWording(before, now)),
  };
  const addedIds = reviseQuestions(change, topic, revision);
  for (const [{ lastAsking }, own] of pairs)
    if (lastAsking && lastAsking.askedAt > (own.lastAsking?.askedAt ?? 0))
      change.lastWrites.push(() => saveAsking(dbOf(change.context), own.id, lastAsking));
  return { addedIds, corrected: revision.corrected };
}

function pairWithOwn(
  { kind }: Topic,
  own: StoredQuestion[],
  incoming: readonly IncomingQuestion[],
  manner: Manner,
): Map<IncomingQuestion, StoredQuestion> {
  const [first] = own;
  if (!first) return new Map();
  if (kind === "card") return new Map(incoming.map((question) => [question, first]));
  if (manner === "continues") return pairQuestions(own, incoming, isSameWording);
  if (manner === "joins")
    return pairQuestions(own, incoming, (one, other) => one.answer === other.answer || areTyped(one, other));
  // Where a prompt has several typed answers already, one more is another and corrects none of them.
  const isCrowded = incoming.length === 1 && own.filter(({ prompt }) => prompt === incoming[0]?.prompt).length > 1;
  const pairs = pairQuestions(
    own,
    incoming,
    (one, other) => !isCrowded || one.answer === other.answer || !areTyped(one, other),
  );
  // Only a bank that is being imported again can be taken to reword a question. Another may just have a similar one.
  return manner === "corrects" && pairs.size > 0 && 2 * pairs.size >= incoming.length
    ? pairEditions(own, incoming, isRespelt)
    : pairs;
}

function areTyped(one: Question, other: Question): boolean {
  return one.wrongChoices.length + other.wrongChoices.length === 0;
}

function combine(own: Question, given: Question, manner: Manner): Question {
  const [kept, other] = manner === "corrects" ? [given, own] : [own, given];
  const isJoined = manner === "joins" && own.prompt === given.prompt && areTyped(own, given);
  const answer = isJoined ? joinMeanings(own.answer, given.answer) : kept.answer;
  if (other.answer !== answer && !isJoined) {
    // An explanation of another answer would teach that one.
    const rekeyed = kept.wrongChoices.length === 0 && other.wrongChoices.includes(answer);
    return rekeyed ? readQuestion(kept.prompt, answer, listChoices(other), kept.explanation) : kept;
  }
  const { wrongChoices, answerIndex } = kept.wrongChoices.length > 0 ? kept : other;
  return { prompt: kept.prompt, answer, wrongChoices, answerIndex, explanation: kept.explanation ?? other.explanation };
}

function countQuestions(context: StudentContext): number {
  return readTopics(context, "with archived").reduce((sum, { questionCount }) => sum + questionCount, 0);
}

export function checkQuestionCount(context: StudentContext): void {
  if (countQuestions(context) > LIMITS.allQuestions)
    throw new Refusal(message("question.tooManyInAll", { most: LIMITS.allQuestions }));
}

export function hasQuiz({ kind, questionCount }: Topic): boolean {
  return kind === "topic" && questionCount > 0;
}
