import { randomInt } from "node:crypto";
import { judgeAnswer, type Verdict } from "../../parsing/answers.js";
import { arrangeChoices } from "../../parsing/choices.js";
import type { Question } from "../../parsing/questions.js";
import { pickWording } from "../../parsing/questions.js";
import { reviewOrder } from "../../planning/today.js";
import type { StoredQuestion } from "../../store/questions.js";
import { findAnswersTo, findQuestion, findQuestionsToAsk } from "../../store/questions.js";
import { draftsOf } from "../conversation/drafts.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { topicById } from "../core/records.js";
import { transact } from "../core/transact.js";
import type { Receipt } from "../marks/receipt.js";
import { recordMarks } from "../marks/record.js";
import { hasQuiz } from "../questions/bank.js";
import { readMissedQuestions, recordAsking } from "../questions/missed.js";
import { EVERYTHING, type Part, topicsInPart } from "../syllabus/parts.js";
import { listToday } from "../today/list.js";

export interface QuizQuestion extends Question {
  id: number;
  topicId: number;
  /** The answer among the wrong ones, in the order in which they are shown. Empty where it is to be typed. */
  choices: string[];
}

type QuizTopic = Pick<Topic, "id" | "name" | "note">;

/** A quiz is a draft, so a button holds only its id and how far it had got. */
export interface Quiz<Then> {
  questions: QuizQuestion[];
  /** It asks missed questions again, from any topics. They are no fair sample of a topic, so it gives no mark. */
  isOfMissed?: boolean;
  /** Its questions are a course's, and not rows of the student's. With a topic id of 0 it is a teacher's try, and gives no mark. */
  given?: QuizTopic;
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
  topic: QuizTopic;
  question: QuizQuestion;
  count: number;
  isOfMissed: boolean;
  afterwards: Then;
}

export interface Answered<Then> {
  question: QuizQuestion;
  afterwards: Then;
  /** Whether each so far was right. */
  results: boolean[];
  next?: OpenQuestion<Then>;
  /** A topic's quiz has one once it is over. */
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

function shuffled<T>(items: readonly T[]): T[] {
  const rest = [...items];
  return items.flatMap(() => rest.splice(randomInt(rest.length), 1));
}

function begin<Then>(
  context: StudentContext,
  stored: StoredQuestion[],
  details: Pick<Quiz<Then>, "isOfMissed" | "afterwards">,
): OpenQuestion<Then> | undefined {
  if (stored.length === 0) return undefined;
  const questions = stored.map((question) => ({
    ...pickWording(question),
    id: question.id,
    topicId: question.topicId,
    choices: arrangeChoices(question, shuffled),
  }));
  return openQuestionAt(context, { quizId: quizzes.keep(context, { ...details, questions, results: [] }), step: 0 });
}

/** Undefined for a topic with nothing to ask. */
export function startQuiz<Then>(
  context: StudentContext,
  topic: Topic,
  afterwards: Then,
): OpenQuestion<Then> | undefined {
  return begin(context, findQuestionsToAsk(dbOf(context), topic.id, context.today, QUESTIONS_A_TOPIC), { afterwards });
}

/** `results` are those of the questions that have been answered already. */
export function startGivenQuiz<Then>(
  context: StudentContext,
  { id, name }: Pick<Topic, "id" | "name">,
  asked: readonly Question[],
  afterwards: Then,
  results: boolean[] = [],
): OpenQuestion<Then> | undefined {
  const questions = asked.map((one) => ({
    ...pickWording(one),
    id: 0,
    topicId: id,
    choices: arrangeChoices(one, shuffled),
  }));
  const quizId = quizzes.keep(context, { given: { id, name, note: null }, questions, results, afterwards });
  return openQuestionAt(context, { quizId, step: results.length });
}

/** Undefined when there are none, leaving aside those of the topics that are `coming`. */
export function startMissedQuestions<Then>(
  context: StudentContext,
  part: Part,
  coming: readonly Topic[],
  afterwards: Then,
): OpenQuestion<Then> | undefined {
  return begin(context, readMissedQuestions(context, part, coming), { isOfMissed: true, afterwards });
}

/** Undefined once that question has been answered, or its quiz or topic has gone. */
export function openQuestionAt<Then>(context: StudentContext, at: QuizAt): OpenQuestion<Then> | undefined {
  const quiz = quizzes.find(context, at.quizId)?.content as Quiz<Then> | undefined;
  const asked = quiz?.results.length === at.step ? quiz.questions[at.step] : undefined;
  const question = asked && withCorrections(context, asked);
  const topic = question && (quiz?.given?.id === 0 ? quiz.given : topicById(context, question.topicId));
  return (
    quiz &&
    question &&
    topic && {
      quizId: at.quizId,
      step: at.step,
      topic,
      question,
      count: quiz.questions.length,
      isOfMissed: quiz.isOfMissed ?? false,
      afterwards: quiz.afterwards,
    }
  );
}

/** A key may be corrected while a quiz is open. The choices stay as they are shown, as the buttons go by their places. */
function withCorrections(context: StudentContext, asked: QuizQuestion): QuizQuestion {
  const stored = findQuestion(dbOf(context), context.student.id, asked.id);
  const isStillAsked =
    stored?.prompt === asked.prompt && (asked.choices.length === 0 || asked.choices.includes(stored.answer));
  return isStillAsked ? { ...asked, ...pickWording(stored) } : asked;
}

/** Two questions with one prompt and no choices cannot be told apart, so the answer of either will do. */
export function judgeTyped(context: StudentContext, question: QuizQuestion, typed: string): Verdict {
  const answers =
    question.choices.length > 0 || question.id === 0
      ? []
      : findAnswersTo(dbOf(context), question.topicId, question.prompt);
  const isRightFor = (answer: string): boolean =>
    answer !== question.answer && judgeAnswer(typed, { ...question, answer }) === "right";
  return answers.some(isRightFor) ? "right" : judgeAnswer(typed, question, question.choices);
}

/** After the last question of a topic's quiz, the score is recorded as one test mark. */
export function answerQuestion<Then>(
  context: StudentContext,
  at: QuizAt,
  isRight: boolean,
): Answered<Then> | undefined {
  return transact(context, () => {
    const open = openQuestionAt<Then>(context, at);
    const quiz = quizzes.find(context, at.quizId)?.content;
    if (!open || !quiz) return undefined;
    const { question, count, afterwards } = open;
    recordAsking(context, question.id, isRight);
    const results = [...quiz.results, isRight];
    const answered = { question, afterwards, results };
    if (results.length < count) {
      quizzes.revise(context, at.quizId, { ...quiz, results });
      return { ...answered, next: openQuestionAt<Then>(context, { ...at, step: results.length }) };
    }
    quizzes.take(context, at.quizId);
    const topic = topicById(context, question.topicId);
    if (quiz.isOfMissed || !topic) return answered;
    const mark = { kind: "score", score: results.filter(Boolean).length, outOf: count } as const;
    return { ...answered, receipt: recordMarks(context, [{ topic, mark, day: context.today }], false) };
  });
}

/** False when it had ended already. */
export function stopQuiz(context: StudentContext, quizId: number): boolean {
  return quizzes.take(context, quizId) !== undefined;
}
