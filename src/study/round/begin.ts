import { present } from "../../core/lists.js";
import { arrangeChoices } from "../../parsing/choices.js";
import type { Question } from "../../parsing/questions.js";
import { pickWording } from "../../parsing/questions.js";
import { isAlarming } from "../../planning/alarm.js";
import { CARDS_IN_A_ROUND } from "../../planning/cards.js";
import type { ListEntry } from "../../planning/today.js";
import { reviewOrder } from "../../planning/today.js";
import { isAvailable, isStarted } from "../../planning/topic.js";
import type { StoredQuestion } from "../../store/questions.js";
import { findQuestionsToAsk } from "../../store/questions.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { topicById } from "../core/records.js";
import { hasQuiz, readQuestions } from "../questions/bank.js";
import { readMissedQuestions } from "../questions/missed.js";
import { shuffled } from "../questions/shuffle.js";
import type { Part } from "../syllabus/parts.js";
import { EVERYTHING, topicsInPart } from "../syllabus/parts.js";
import { cardsToday } from "../today/cards.js";
import { listToday } from "../today/list.js";
import type { AskedQuestion, Round, RoundKind, RoundStep } from "./round.js";
import { findCarriedSteps, keepRound } from "./round.js";

export type ListRoundKind = Extract<RoundKind, "day" | "short" | "cards" | "further" | "quiz">;

const QUESTIONS_A_TOPIC = 5;
const MOST_TOPICS = 10;
/** These are rough guesses at how long a step takes. */
const SECONDS: Record<RoundStep["kind"], number> = { rating: 240, question: 40, missed: 40, card: 30 };
const SHORT_ROUND_SECONDS = 300;

function askQuestion(question: Question, id: number): AskedQuestion {
  return { ...pickWording(question), id, choices: arrangeChoices(question, shuffled) };
}

function questionStep(kind: "question" | "missed", question: StoredQuestion, lastEntryId: number): RoundStep {
  const { id, topicId, lastAsking } = question;
  return { kind, topicId, lastEntryId, question: askQuestion(question, id), wasMissed: Boolean(lastAsking?.missedDay) };
}

/** A card is one step, and a topic either a few of its questions or a rating. */
function stepsFor(context: StudentContext, { topic, reason }: ListEntry<Topic>): RoundStep[] {
  const { id: topicId, lastEntryId, progress } = topic;
  if (topic.kind === "card") {
    const wasMissed = (progress?.missRun ?? 0) > 0 && progress?.lastDay !== context.today;
    return readQuestions(context, topic).map((question) => ({
      kind: "card",
      topicId,
      lastEntryId,
      question: askQuestion(question, question.id),
      wasMissed,
    }));
  }
  // A retry's questions have only just been answered, so it is rated.
  if (reason === "retry" || !hasQuiz(topic)) return [{ kind: "rating", topicId, lastEntryId, reason }];
  const questions = findQuestionsToAsk(dbOf(context), topicId, context.today, 2 * QUESTIONS_A_TOPIC);
  // Someone who answers a few questions a day must reach a mark too.
  const begun = findCarriedSteps(context, topic);
  const unasked = questions.filter(
    ({ id }) => !begun.some((step) => step.kind === "question" && step.question.id === id),
  );
  const [carried, left] = unasked.length > 0 ? [begun, unasked] : [[], questions];
  return [
    ...carried,
    ...left
      .slice(0, QUESTIONS_A_TOPIC - carried.length)
      .map((question) => questionStep("question", question, lastEntryId)),
  ];
}

/** Each inner list gives one mark, or is one missed question. */
type Items = RoundStep[][];

/** The first of these that holds anything: today's work, today's misses, what is optional, and what is past the limits. */
function pickItems(context: StudentContext, part: Part, kind: ListRoundKind): Items {
  const list = listToday(context, part);
  const cards = cardsToday(context, part);
  const ofTopics = (entries: ListEntry<Topic>[]): Items =>
    kind === "cards" ? [] : entries.slice(0, MOST_TOPICS).map((entry) => stepsFor(context, entry));
  const ofCards = (ids: number[]): Items =>
    present(ids.slice(0, CARDS_IN_A_ROUND).map((id) => topicById(context, id))).map((topic) =>
      stepsFor(context, { topic, reason: "due" }),
    );
  const ofMissed = (coming: ListEntry<Topic>[]): Items =>
    kind === "cards"
      ? []
      : readMissedQuestions(
          context,
          part,
          coming.map(({ topic }) => topic),
        ).map((question) => [questionStep("missed", question, 0)]);
  const isCritical = ({ topic }: ListEntry<Topic>): boolean =>
    isStarted(topic) && isAlarming(topic, context.student, context.today);
  const quizzed = kind === "quiz" ? pickForQuiz(context, part) : [];
  const tiers: (() => Items)[] =
    kind === "quiz"
      ? [() => [...ofMissed(quizzed), ...ofTopics(quizzed)], () => pickItems(context, part, "cards")]
      : [
          () => {
            const listed = list.required.slice(0, MOST_TOPICS);
            return [
              ...ofTopics(listed.filter(isCritical)),
              ...ofMissed(list.required),
              ...ofTopics(listed.filter((entry) => !isCritical(entry))),
              ...ofCards([...cards.due, ...cards.fresh]),
            ];
          },
          () => [...ofTopics(list.retries), ...ofCards(cards.retries)],
          () => ofTopics(list.optional),
          () =>
            kind === "further" || kind === "cards"
              ? [...ofTopics(list.waiting.slice(0, context.student.dailyLimit)), ...ofCards(cards.extra)]
              : [],
        ];
  for (const tier of tiers) {
    const items = tier();
    if (items.length > 0) return items;
  }
  return [];
}

/** Today's topics that have questions. A named part goes on to its others, and with none due, the soonest will do. */
function pickForQuiz(context: StudentContext, part: Part): ListEntry<Topic>[] {
  const listed = reviewOrder(listToday(context, part))
    .map(({ topic }) => topic)
    .filter(hasQuiz);
  const rank = ({ progress }: Topic): number =>
    progress ? (progress.lastDay === context.today ? Infinity : progress.dueDay) : context.today;
  const others = topicsInPart(context, part)
    .filter((topic) => hasQuiz(topic) && !listed.includes(topic) && isAvailable(topic, context.today))
    .sort((a, b) => rank(a) - rank(b) || a.lastEntryId - b.lastEntryId);
  const otherCount = part !== EVERYTHING ? MOST_TOPICS : listed.length > 0 ? 0 : 1;
  return [...listed, ...others.slice(0, otherCount)].slice(0, MOST_TOPICS).map((topic) => ({ topic, reason: "due" }));
}

/** Whatever fits, in order. A topic that must be studied first takes longer, so it is taken only if nothing else is there. */
function cutShort(items: Items): Items {
  const mustBeStudied = ([step]: RoundStep[]): boolean => step?.kind === "rating" && step.reason === "new";
  let secondsLeft = SHORT_ROUND_SECONDS;
  const fitting = items.filter((steps) => {
    if (mustBeStudied(steps) || countSeconds(steps) > secondsLeft) return false;
    secondsLeft -= countSeconds(steps);
    return true;
  });
  return fitting.length > 0 ? fitting : items.slice(0, 1);
}

const countSeconds = (steps: RoundStep[]): number =>
  steps.reduce((sum, { kind, outcome }) => sum + (outcome ? 0 : SECONDS[kind]), 0);

export const isLong = ({ steps }: Round): boolean => countSeconds(steps) > SHORT_ROUND_SECONDS;

/** Undefined when there is nothing to ask. It starts `turn` items in, and comes round to the first ones last. */
export function beginRound(context: StudentContext, part: Part, kind: ListRoundKind, turn = 0): Round | undefined {
  const picked = pickItems(context, part, kind);
  const items = [...picked.slice(turn % picked.length), ...picked.slice(0, turn % picked.length)];
  return keepRound(context, { kind, partKey: part.key, steps: (kind === "short" ? cutShort(items) : items).flat() });
}

/** One topic or card, whether or not it is on today's list. */
export function beginNamedRound(context: StudentContext, topic: Topic): Round | undefined {
  const steps = stepsFor(context, { topic, reason: hasQuiz(topic) ? "due" : "retry" });
  return keepRound(context, { kind: "named", partKey: EVERYTHING.key, steps });
}

/** A course's questions. `answers` says how those went that have been answered already. */
export function beginGivenRound(
  context: StudentContext,
  { topicId, ...details }: Pick<Round, "kind" | "testId" | "name"> & { topicId: number },
  questions: readonly Question[],
  answers: readonly (boolean | null)[] = [],
): Round | undefined {
  const steps = questions.map(
    (question, index): RoundStep => ({
      kind: "question",
      topicId,
      lastEntryId: 0,
      question: askQuestion(question, 0),
      outcome: index >= answers.length ? undefined : answers[index] ? "right" : "wrong",
    }),
  );
  return keepRound(context, { ...details, partKey: EVERYTHING.key, steps });
}
