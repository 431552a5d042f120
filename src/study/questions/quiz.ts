import { randomInt } from "node:crypto";
import { judgeAnswer, type Verdict } from "../../parsing/answers.js";
import type { Question } from "../../parsing/questions.js";
import { reviewOrder } from "../../planning/today.js";
import { bankOf, saveBank } from "../../store/banks.js";
import { transact } from "../changes/transact.js";
import { draftsOf } from "../conversation/drafts.js";
import type { Receipt } from "../marks/receipt.js";
import { recordMarks } from "../marks/record.js";
import type { StudentContext, Topic } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { topicById } from "../student/records.js";
import { listToday } from "../today/list.js";
import { EVERYTHING, type Part, topicsInPart } from "../topics/syllabus-parts.js";
import { hasQuiz, questionKey, questionsOf } from "./bank.js";

export interface QuizQuestion extends Question {
  answer: string;
  /** The answer among the wrong ones, shuffled. Empty where it is to be typed. */
  choices: string[];
}

/** One topic's quiz. It is a draft, so a button holds only its id and how far it had got. */
export interface Quiz<Then> {
  topicId: number;
  questions: QuizQuestion[];
  results: boolean[];
  /** What follows it, which only the caller understands. */
  afterwards: Then;
}

export interface QuizAt {
  quizId: number;
  /** How many questions had been answered. */
  step: number;
}

export interface OpenQuestion<Then> extends QuizAt {
  topic: Topic;
  question: QuizQuestion;
  count: number;
  afterwards: Then;
}

export interface Answered<Then> {
  question: QuizQuestion;
  isRight: boolean;
  afterwards: Then;
  /** One of the two. */
  next?: OpenQuestion<Then>;
  receipt?: Receipt;
}

const QUESTIONS_A_TOPIC = 5;
const MOST_TOPICS = 10;

const quizzes = draftsOf<Quiz<unknown>>("quiz", 8);

/** Today's topics that have questions. A named part goes on to its others, and with none due, the soonest will do. */
export function topicsToQuiz(context: StudentContext, part: Part): Topic[] {
  const listed = reviewOrder(listToday(context, part), false)
    .map(({ topic }) => topic)
    .filter(hasQuiz);
  const rank = ({ progress }: Topic): number =>
    progress ? (progress.lastDay === context.today ? Infinity : progress.dueDay) : context.today;
  const others = topicsInPart(context, part)
    .filter((topic) => hasQuiz(topic) && !listed.includes(topic) && (topic.notBeforeDay ?? 0) <= context.today)
    .sort((a, b) => rank(a) - rank(b) || a.lastEntryId - b.lastEntryId);
  const otherCount = part !== EVERYTHING ? MOST_TOPICS : listed.length > 0 ? 0 : 1;
  return [...listed, ...others.slice(0, otherCount)].slice(0, MOST_TOPICS);
}

export function shuffled<T>(items: readonly T[]): T[] {
  const rest = [...items];
  return items.flatMap(() => rest.splice(randomInt(rest.length), 1));
}

/** Those last wrong come first, and then the longest unasked. Undefined for a topic with nothing to ask. */
export function startQuiz<Then>(
  context: StudentContext,
  topic: Topic,
  afterwards: Then,
): OpenQuestion<Then> | undefined {
  const { askings } = bankOf(dbOf(context), topic.id);
  const questions = questionsOf(context, topic)
    .flatMap(({ answer, ...question }) =>
      answer ? { ...question, answer, asking: askings[questionKey(question)] } : [],
    )
    .sort(
      (a, b) =>
        Number(b.asking?.wasWrong ?? 0) - Number(a.asking?.wasWrong ?? 0) || (a.asking?.at ?? 0) - (b.asking?.at ?? 0),
    )
    .slice(0, QUESTIONS_A_TOPIC)
    .map(({ asking: _, ...question }) => ({
      ...question,
      choices: question.wrongChoices.length > 0 ? shuffled([question.answer, ...question.wrongChoices]) : [],
    }));
  if (questions.length === 0) return undefined;
  const quizId = quizzes.keep(context, { topicId: topic.id, questions, results: [], afterwards });
  return openQuestionAt(context, { quizId, step: 0 });
}

/** Undefined once that question has been answered, or its quiz or topic has gone. */
export function openQuestionAt<Then>(context: StudentContext, at: QuizAt): OpenQuestion<Then> | undefined {
  const quiz = quizzes.find(context, at.quizId)?.content as Quiz<Then> | undefined;
  const question = quiz?.results.length === at.step ? quiz.questions[at.step] : undefined;
  const topic = quiz && topicById(context, quiz.topicId);
  return (
    quiz &&
    question &&
    topic && {
      quizId: at.quizId,
      step: at.step,
      topic,
      question,
      count: quiz.questions.length,
      afterwards: quiz.afterwards,
    }
  );
}

export function judgeTyped(
  context: StudentContext,
  { topic, question }: Pick<OpenQuestion<unknown>, "topic" | "question">,
  typed: string,
): Verdict {
  const others = questionsOf(context, topic).flatMap(({ answer }) =>
    answer && answer !== question.answer ? answer : [],
  );
  return judgeAnswer(typed, question, others);
}

/** After the last question, the score is recorded as one test mark. */
export function answerQuestion<Then>(
  context: StudentContext,
  at: QuizAt,
  isRight: boolean,
): Answered<Then> | undefined {
  return transact(context, () => {
    const open = openQuestionAt<Then>(context, at);
    const quiz = quizzes.find(context, at.quizId)?.content;
    if (!open || !quiz) return undefined;
    const { topic, question, count, afterwards } = open;
    noteAsked(context, topic, question, isRight);
    const results = [...quiz.results, isRight];
    if (results.length < count) {
      quizzes.revise(context, at.quizId, { ...quiz, results });
      return { question, isRight, afterwards, next: openQuestionAt<Then>(context, { ...at, step: results.length }) };
    }
    quizzes.take(context, at.quizId);
    const mark = { kind: "score", score: results.filter(Boolean).length, outOf: count } as const;
    return {
      question,
      isRight,
      afterwards,
      receipt: recordMarks(context, [{ topic, mark, day: context.today }], false),
    };
  });
}

/** False when it had ended already. */
export function stopQuiz(context: StudentContext, quizId: number): boolean {
  return quizzes.take(context, quizId) !== undefined;
}

function noteAsked(context: StudentContext, topic: Topic, question: Question, isRight: boolean): void {
  const { askings } = bankOf(dbOf(context), topic.id);
  const keys = new Set(questionsOf(context, topic).map(questionKey));
  // The clock may stand still or go back, and the order must not.
  const at = Math.max(context.now, ...Object.values(askings).map((asking) => asking.at + 1));
  const kept = Object.entries(askings).filter(([key]) => keys.has(key));
  saveBank(dbOf(context), {
    topicId: topic.id,
    askings: { ...Object.fromEntries(kept), [questionKey(question)]: { at, wasWrong: !isRight } },
  });
}
