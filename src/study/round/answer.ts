import { message } from "../../core/message.js";
import type { Verdict } from "../../parsing/answers.js";
import { judgeAnswer } from "../../parsing/answers.js";
import { isHardCard } from "../../planning/cards.js";
import { isAvailable, isStarted } from "../../planning/topic.js";
import type { Mark } from "../../scheduling/mark.js";
import { isPass } from "../../scheduling/mark.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { marksAmong } from "../../scheduling/replay.js";
import { qualityOf } from "../../scheduling/rules.js";
import { sittingsOf } from "../../scheduling/sittings.js";
import { historyOf } from "../../store/history.js";
import { findAnswersTo } from "../../store/questions.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { record } from "../core/journal.js";
import { latestStudyDayOf, readTopics } from "../core/records.js";
import { transact, transactWithUndo } from "../core/transact.js";
import type { Receipt } from "../marks/receipt.js";
import { recordMarks } from "../marks/record.js";
import { recordAsking } from "../questions/missed.js";
import { isIn } from "../syllabus/parts.js";
import { earnPoints } from "../today/points.js";
import type { Amended } from "../topics/edit.js";
import { amendTopics, putOffTopics } from "../topics/edit.js";
import type { AskedQuestion, OpenStep, Round, RoundStep, StepAt } from "./round.js";
import { isAnswered, isWithdrawn, openStepAt, saveRound, stepsOfMark } from "./round.js";

export interface Answered {
  round: Round;
  /** A rating, a card and a topic's last question each give one. */
  receipt?: Receipt;
  /** On how many days the card has been missed, if this answer has made it one to do something about. */
  hardCardMisses?: number;
  hasSecondGo?: boolean;
}

const FORGOT: Mark = { kind: "quality", quality: 1 };
const GOOD: Mark = { kind: "quality", quality: 4 };
const DAYS_UNTIL_TAUGHT = 14;
const CARD_REST_DAYS = 30;

/** Two questions with one prompt and no choices cannot be told apart, so the answer of either will do. */
export function judgeTyped(context: StudentContext, topicId: number, question: AskedQuestion, typed: string): Verdict {
  const answers =
    question.choices.length > 0 || question.id === 0 ? [] : findAnswersTo(dbOf(context), topicId, question.prompt);
  const isRightFor = (answer: string): boolean =>
    answer !== question.answer && judgeAnswer(typed, { ...question, answer }) === "right";
  return answers.some(isRightFor) ? "right" : judgeAnswer(typed, question, question.choices);
}

/** Changes a step if it is still the open one, and stores its round. */
function withOpenStep<T>(
  context: StudentContext,
  at: StepAt,
  work: (open: OpenStep) => T,
): (T & { round: Round }) | undefined {
  return transact(context, () => {
    const open = openStepAt(context, at);
    if (!open) return undefined;
    const result = work(open);
    saveRound(context, open.round);
    return { ...result, round: open.round };
  });
}

/** `answer` is whether a question or card was right, or the student's own mark for a topic or card. */
export function answerStep(context: StudentContext, at: StepAt, answer: boolean | Mark): Answered | undefined {
  return withOpenStep(context, at, ({ round, step, topic }) => {
    const isOwnMark = typeof answer !== "boolean";
    const isRight = isOwnMark ? topic && isPass(qualityOf(answer, rulesFor(context.student, topic))) : answer;
    step.outcome = isRight ? "right" : "wrong";
    if (step.kind === "question" || step.kind === "missed")
      recordAsking(context, step.question.id, step.outcome === "right");
    const fellows = stepsOfMark(round, step).filter((other) => other.outcome || !isWithdrawn(context, other));
    const mark = isOwnMark ? answer : markFor(step, fellows);
    if (!mark && topic && round.kind !== "trial") countAsStudyDay(context);
    if (!mark || !topic) return {};
    const receipt = recordMarks(context, [{ topic, mark, day: context.today }], step.kind === "rating");
    const [recorded] = receipt.marks;
    step.entryId = recorded?.entryId;
    if (step.kind !== "card" || isRight || !recorded) return { receipt };
    const hasSecondGo = !step.isSecondGo && !recorded.earlier;
    if (hasSecondGo)
      round.steps.push({
        kind: "card",
        topicId: topic.id,
        lastEntryId: recorded.entryId,
        question: step.question,
        isSecondGo: true,
      });
    return { receipt, hasSecondGo, hardCardMisses: recorded.earlier ? undefined : countMissesIfHard(context, topic) };
  });
}

/** A student who stops half-way through a topic has no mark for it yet, and must not lose their streak for that. */
function countAsStudyDay(context: StudentContext): void {
  if (latestStudyDayOf(context)?.day === context.today) return;
  transactWithUndo(context, (change) => {
    const earned = earnPoints(context, []);
    if (earned) record(change, earned);
    return { undoLabel: message("undo.label.firstAnswer") };
  });
}

function markFor(step: RoundStep, fellows: RoundStep[]): Mark | undefined {
  if (step.kind === "card") return step.outcome === "right" ? GOOD : FORGOT;
  if (step.kind !== "question" || !fellows.every(isAnswered)) return undefined;
  return { kind: "score", score: fellows.filter(({ outcome }) => outcome === "right").length, outOf: fellows.length };
}

function countMissesIfHard(context: StudentContext, card: Topic): number | undefined {
  const sittings = sittingsOf(marksAmong(historyOf(dbOf(context), card.id)), () => rulesFor(context.student, card));
  const count = sittings.filter(({ passed }) => !passed).length;
  return isHardCard(count) ? count : undefined;
}

function skip(steps: RoundStep[]): void {
  for (const step of steps) step.outcome ??= "skipped";
}

/** `later` puts the topic off for a week. `untaught` puts off the rest of its section too, as a class takes it in order. */
export function leaveStep(
  context: StudentContext,
  at: StepAt,
  how: "skip" | "later" | "untaught",
): { round: Round; putOff?: Amended } | undefined {
  return withOpenStep(context, at, ({ round, step, topic }) => {
    skip(stepsOfMark(round, step));
    if (how === "skip" || !topic) return {};
    if (how === "later") return { putOff: putOffTopics(context, [topic.id]) };
    const isLaterInSection = (other: Topic): boolean =>
      topic.section !== "" &&
      isIn({ ...topic, key: "" }, other) &&
      other.id > topic.id &&
      !isStarted(other) &&
      isAvailable(other, context.today);
    const ids = [topic, ...readTopics(context).filter(isLaterInSection)].map(({ id }) => id);
    skip(round.steps.filter(({ topicId }) => ids.includes(topicId)));
    return { putOff: putOffTopics(context, ids, context.today + DAYS_UNTIL_TAUGHT) };
  });
}

/** Rests a card that keeps being missed, without its second go. */
export function restInRound(context: StudentContext, round: Round, cardId: number): Amended | undefined {
  return transact(context, () => {
    skip(round.steps.filter(({ topicId }) => topicId === cardId));
    saveRound(context, round);
    return putOffTopics(context, [cardId], context.today + CARD_REST_DAYS);
  });
}

/** Archives a card, which is what Anki calls suspending it. */
export function suspendInRound(context: StudentContext, round: Round, cardId: number): Amended | undefined {
  return transact(context, () => {
    skip(round.steps.filter(({ topicId }) => topicId === cardId));
    saveRound(context, round);
    return amendTopics(context, [cardId], { isArchived: true }, "archive");
  });
}

/** Puts a rating in the place of a topic's questions. */
export function switchToRating(context: StudentContext, at: StepAt): Round | undefined {
  return withOpenStep(context, at, ({ round, step, topic, isFirstOfTopic }) => {
    if (step.kind !== "question" || !isFirstOfTopic || round.testId || !topic) return {};
    const { topicId, lastEntryId } = step;
    round.steps.splice(at.index, stepsOfMark(round, step).length, {
      kind: "rating",
      topicId,
      lastEntryId,
      reason: topic.progress ? "due" : "new",
    });
    return {};
  })?.round;
}

/** Ends the round where it stands. */
export function finishRound(context: StudentContext, round: Round): void {
  skip(round.steps);
  saveRound(context, round);
}

/** Asks a step again, after what it stored has been undone. */
export function reopenStep(context: StudentContext, round: Round, index: number): void {
  const step = round.steps[index];
  if (!step) return;
  round.steps = round.steps.filter(
    (other, place) => place <= index || other.kind !== "card" || other.topicId !== step.topicId,
  );
  // Putting a topic off may have skipped the rest of its section too.
  const skipped =
    step.outcome === "skipped" ? round.steps.slice(index).filter(({ outcome }) => outcome === "skipped") : [];
  for (const own of [...stepsOfMark(round, step), ...skipped])
    Object.assign(own, { outcome: undefined, entryId: undefined, isCarried: false });
  saveRound(context, round);
}
