// A round is a fixed list of steps, kept as a draft, so a button holds only the round's id and the step's number.

import type { Question } from "../../parsing/questions.js";
import { pickWording } from "../../parsing/questions.js";
import type { Reason } from "../../planning/today.js";
import { isAvailable } from "../../planning/topic.js";
import { DAY_MS } from "../../scheduling/day.js";
import { findQuestion } from "../../store/questions.js";
import { draftsOf } from "../conversation/drafts.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { topicById } from "../core/records.js";
import type { Basics } from "../syllabus/basics.js";
import { basicsOf } from "../syllabus/basics.js";

/**
 * `day` is today's list, `short` five minutes of it and `cards` its cards. `further` goes on past the limits once the list
 * is done. `quiz` keeps to topics with questions, and `named` to one topic. A teacher sets `class`, and tries it in `trial`.
 */
export type RoundKind = "day" | "short" | "cards" | "further" | "quiz" | "named" | "class" | "trial";

/** The id is 0 for a course's question, which is no row of the student's. */
export interface AskedQuestion extends Question {
  id: number;
  /** The answer among the wrong ones, in the order in which they are shown. Empty where it is to be typed. */
  choices: string[];
}

export type RoundStep = {
  topicId: number;
  /** A step is passed over once its topic has been marked some other way. */
  lastEntryId: number;
  outcome?: "right" | "wrong" | "skipped";
  /** This is the mark that the step recorded. */
  entryId?: number;
  /** It was answered in an earlier round, which stopped before its topic had a mark. */
  isCarried?: boolean;
} & (
  | { kind: "rating"; reason: Reason }
  /** A topic's questions stand together, and the last of them records their score as one test mark. */
  | { kind: "question"; question: AskedQuestion; wasMissed?: boolean }
  /** A question that was missed before is no fair sample of its topic, so it gives no mark. */
  | { kind: "missed"; question: AskedQuestion; wasMissed?: boolean }
  | { kind: "card"; question: AskedQuestion; wasMissed?: boolean; isSecondGo?: boolean }
);

export interface Round {
  id: number;
  kind: RoundKind;
  partKey: string;
  steps: RoundStep[];
  testId?: number;
  /** A trial has no topic of the student's to take a name from. */
  name?: string;
}

export interface StepAt {
  roundId: number;
  index: number;
}

export interface OpenStep extends StepAt, Basics {
  round: Round;
  step: RoundStep;
  /** Absent in a trial. */
  topic?: Topic;
  /** None of its topic's questions has been answered yet. */
  isFirstOfTopic: boolean;
}

/** A reminder may be answered days later. */
const rounds = draftsOf<Omit<Round, "id">>("round", 4, 8 * DAY_MS);

/** Undefined when there is nothing to ask. */
export function keepRound(context: StudentContext, round: Omit<Round, "id">): Round | undefined {
  return round.steps.length > 0 ? { id: rounds.keep(context, round), ...round } : undefined;
}

export function saveRound(context: StudentContext, { id, ...round }: Round): void {
  rounds.revise(context, id, round);
}

export function findRound(context: StudentContext, id: number): Round | undefined {
  const draft = rounds.find(context, id);
  return draft && { id, ...draft.content };
}

/** The questions that were answered for a topic's next mark, in whichever of the latest rounds got furthest with it. */
export function findCarriedSteps(context: StudentContext, { id, lastEntryId }: Topic): RoundStep[] {
  const begun = rounds
    .all(context)
    .filter(({ testId }) => !testId)
    .map(({ steps }) =>
      steps.filter(
        (step) =>
          step.kind === "question" && step.topicId === id && step.lastEntryId === lastEntryId && isAnswered(step),
      ),
    );
  const [furthest = []] = begun
    .filter((steps) => !steps.some(({ entryId }) => entryId))
    .sort((a, b) => b.length - a.length);
  return furthest.map((step) => ({ ...step, isCarried: true }));
}

export const isAnswered = ({ outcome }: RoundStep): boolean => outcome === "right" || outcome === "wrong";

/** The steps that give one mark between them. */
export function stepsOfMark({ steps }: Round, step: RoundStep): RoundStep[] {
  return step.kind === "question"
    ? steps.filter(({ kind, topicId }) => kind === "question" && topicId === step.topicId)
    : [step];
}

/** A question goes when it is removed, and while a class quiz is asking it. */
export function isWithdrawn(context: StudentContext, step: RoundStep): boolean {
  return (
    step.kind !== "rating" &&
    step.question.id !== 0 &&
    !findQuestion(dbOf(context), context.student.id, step.question.id)
  );
}

function isStillToDo(context: StudentContext, round: Round, step: RoundStep): boolean {
  if (step.outcome) return false;
  if (round.kind === "trial") return true;
  const topic = topicById(context, step.topicId);
  if (!topic || round.kind === "class") return topic !== undefined;
  if (round.kind !== "named" && (topic.isArchived || !isAvailable(topic, context.today))) return false;
  return (step.kind === "missed" || topic.lastEntryId === step.lastEntryId) && !isWithdrawn(context, step);
}

/** Undefined once the round is over. */
export function openNextStep(context: StudentContext, round: Round): OpenStep | undefined {
  const index = round.steps.findIndex((step) => isStillToDo(context, round, step));
  const step = round.steps[index];
  if (!step) return undefined;
  const topic = topicById(context, step.topicId);
  if (step.kind !== "rating") step.question = withCorrections(context, step.question);
  return {
    ...basicsOf(context),
    roundId: round.id,
    index,
    round,
    step,
    topic,
    isFirstOfTopic: stepsOfMark(round, step)[0] === step,
  };
}

/** Undefined once that step has been answered, or its round has gone. */
export function openStepAt(context: StudentContext, { roundId, index }: StepAt): OpenStep | undefined {
  const round = findRound(context, roundId);
  const open = round && openNextStep(context, round);
  return open?.index === index ? open : undefined;
}

/** A key may be corrected while a round is open. The choices stay as they are shown, as the buttons go by their places. */
function withCorrections(context: StudentContext, asked: AskedQuestion): AskedQuestion {
  const stored = findQuestion(dbOf(context), context.student.id, asked.id);
  if (!stored) return asked;
  const { id, choices } = asked;
  const isStillAsked =
    choices.length === 0
      ? stored.wrongChoices.length === 0
      : stored.prompt === asked.prompt && choices.includes(stored.answer);
  return isStillAsked ? { ...pickWording(stored), id, choices } : asked;
}
