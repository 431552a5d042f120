import type { Reply } from "../../chat/reply.js";
import { replacing, say } from "../../chat/reply.js";
import type { PlainCode } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { findLanguage } from "../../parsing/glossary.js";
import { readAskedTimes, readSmallTalk } from "../../parsing/intents.js";
import { isSameName } from "../../parsing/names.js";
import { splitAtArrows } from "../../parsing/questions.js";
import { applyTypedEdit, readTypedQuestion } from "../../parsing/typed-questions.js";
import type { Mark } from "../../scheduling/mark.js";
import { isQuality } from "../../scheduling/mark.js";
import { answerAndReport } from "../../study/courses/taking.js";
import { findMarkInSentence, isPlainlyLog } from "../../study/marks/log-items.js";
import { readLoneMark } from "../../study/marks/scales.js";
import { changeQuestion, questionById } from "../../study/questions/edit.js";
import { findLaterToday, snooze } from "../../study/reminders/reminders.js";
import {
  finishRound,
  judgeTyped,
  leaveStep,
  reopenStep,
  restInRound,
  suspendInRound,
  switchToRating,
} from "../../study/round/answer.js";
import type { AskedQuestion, OpenStep, StepAt } from "../../study/round/round.js";
import { findRound, isAnswered, openStepAt } from "../../study/round/round.js";
import { partWithKey } from "../../study/syllabus/parts.js";
import { undoLast } from "../../study/undo/undo.js";
import {
  editCard,
  enterOwnMark,
  finish,
  leaveOpenStep,
  markOwn,
  pickChoice,
  rate,
  rateInstead,
  restCard,
  showAnswer,
  suspendCard,
  turnSide,
  typeAnswer,
  undoStep,
} from "../../views/round/buttons.js";
import type { Marking } from "../../views/round/feedback.js";
import { explanationView, feedbackOn, showExplanation } from "../../views/round/feedback.js";
import type { News } from "../../views/round/news.js";
import { answeredNews, NO_NEWS, putOffNews, suspendedNews } from "../../views/round/news.js";
import { revealedView, roundGoneView, stepView } from "../../views/round/step.js";
import { notNowView, snoozedView } from "../../views/today/reminder.js";
import { undoButtons, undoneView } from "../../views/undo.js";
import type { CommandCall, Handler } from "../define.js";
import { asRapid, onPress } from "../define.js";
import { drawNewRound, drawRound } from "./draw.js";

/** A second press shows where the round stands, and records nothing. */
function redraw(call: CommandCall, roundId: number): Reply {
  const round = findRound(call.context, roundId);
  return round
    ? replacing(drawRound(call, round, { lines: [call.t("review.alreadyAnswered")], buttons: [] }))
    : roundGoneView(call.t);
}

function record(call: CommandCall, at: StepAt, answer: boolean | Mark, feedback: News = NO_NEWS): Reply {
  const answered = answerAndReport(call.context, at, answer);
  if (!answered) return redraw(call, at.roundId);
  return replacing(drawRound(call, answered.round, answeredNews(answered, at.index, feedback, call.t)));
}

function withQuestion(call: CommandCall, at: StepAt, reply: (question: AskedQuestion, open: OpenStep) => Reply): Reply {
  const open = openStepAt(call.context, at);
  return open && open.step.kind !== "rating" ? reply(open.step.question, open) : redraw(call, at.roundId);
}

function recordMarked(call: CommandCall, at: StepAt, question: AskedQuestion, marking: Marking): Reply {
  return record(call, at, marking.isRight, feedbackOn(question, marking, call.t));
}

function leave(call: CommandCall, at: StepAt, how: "skip" | "later" | "untaught"): Reply {
  const left = leaveStep(call.context, at, how);
  if (!left) return redraw(call, at.roundId);
  const { round, putOff } = left;
  const news = putOffNews(putOff, at, call.t);
  // Other topics have taken the free places, so a round that has not begun is made afresh.
  if (how === "untaught" && (round.kind === "day" || round.kind === "short") && !round.steps.some(isAnswered))
    return replacing(drawNewRound(call, partWithKey(call.context, round.partKey), round.kind, news));
  return replacing(drawRound(call, round, news));
}

function stop(call: CommandCall, roundId: number): Reply {
  const round = findRound(call.context, roundId);
  if (round) finishRound(call.context, round);
  return round ? replacing(drawRound(call, round)) : roundGoneView(call.t);
}

/** Thanks or "later" under a reminder is meant for the reminder. Taken as a wrong answer, it would give the right one away. */
function answerSmallTalk({ context, t }: CommandCall, typed: string, isNoAnswer = true): Reply | undefined {
  const talk = context.account.isQuestionUnprompted && readSmallTalk(typed, findLanguage(context.student.language));
  if (talk === "postponement") return notNowView(t);
  return talk && isNoAnswer ? { ...say(t("reminder.acknowledged")), isFootnote: true } : undefined;
}

/** A time typed under a reminder asks for it again then, unless the question may be answered with a figure. */
function snoozeIfTime({ context, t }: CommandCall, typed: string, question?: AskedQuestion): Reply | undefined {
  const mayBeAnswer = question && [question.answer, ...question.wrongChoices].some((text) => /\d/.test(text));
  const minutes = context.account.isQuestionUnprompted && !mayBeAnswer ? readAskedTimes(typed) : [];
  if (minutes.length === 0) return undefined;
  const until = findLaterToday(context, minutes);
  return until ? { ...snoozedView(snooze(context, until), context.zone, t), isFootnote: true } : notNowView(t);
}

/** A student may type a button's words in place of pressing it. */
function pressByName(call: CommandCall, { roundId, index, round }: OpenStep, typed: string): Reply | undefined {
  const says = (code: PlainCode): boolean =>
    call.t
      .text(code)
      .split(", ")
      .some((words) => isSameName(words, typed.trim().replace(/[.!]+$/, "")));
  if (says("round.typed.finish")) return stop(call, roundId);
  if (round.kind === "class" || round.kind === "trial") return undefined;
  const how = says("round.typed.skip")
    ? "skip"
    : says("review.later")
      ? "later"
      : says("round.untaught")
        ? "untaught"
        : undefined;
  return how && leave(call, { roundId, index }, how);
}

function recordTypedMark(call: CommandCall, at: StepAt, typed: string): Reply {
  const { context, t } = call;
  const open = openStepAt(context, at);
  if (open?.step.kind !== "rating") return redraw(call, at.roundId);
  const mark = attempt(() => readLoneMark(context, findMarkInSentence(context, typed) ?? typed, open.step.topicId));
  if (!(mark instanceof Refusal)) return record(call, at, mark);
  const talk = answerSmallTalk(call, typed) ?? snoozeIfTime(call, typed);
  if (talk) return talk;
  // A figure was meant as a mark, or is another topic's, which is then logged.
  if (/\d/.test(typed) || isPlainlyLog(context, typed, false)) throw mark;
  return (
    pressByName(call, open, typed) ??
    replacing(drawRound(call, open.round, { lines: [t("round.howToAnswer")], buttons: [] }))
  );
}

/** These are the buttons of an open step. */
export const answerActions: readonly Handler[] = [
  onPress(rate, (call, { quality, ...at }) => {
    const { kind } = openStepAt(call.context, at)?.step ?? {};
    return isQuality(quality) && (kind === "rating" || kind === "card")
      ? record(call, at, { kind: "quality", quality })
      : redraw(call, at.roundId);
  }),
  onPress(enterOwnMark, recordTypedMark),
  onPress(pickChoice, (call, { choice, ...at }) =>
    withQuestion(call, at, (question) =>
      recordMarked(call, at, question, { isRight: question.choices[choice] === question.answer }),
    ),
  ),
  {
    ...onPress(typeAnswer, (call, at, typed) =>
      withQuestion(call, at, (question, open) => {
        const verdict = judgeTyped(call.context, open.step.topicId, question, typed);
        const talk =
          verdict === "right"
            ? undefined
            : (answerSmallTalk(call, typed, verdict === "wrong") ??
              snoozeIfTime(call, typed, question) ??
              pressByName(call, open, typed));
        if (talk) return talk;
        if (verdict === "unmarked" && open.round.testId && question.choices.length > 0)
          return stepView(open, { lines: [call.t("course.quiz.tapChoice")], buttons: [] }, call.t);
        // In a class quiz the student has the last word only on an answer that was nearly right.
        return verdict === "right" || (verdict === "wrong" && open.round.testId)
          ? recordMarked(call, at, question, { isRight: verdict === "right" })
          : revealedView(open, question, { typed, verdict }, call.t);
      }),
    ),
    isRightAnswer: (context, { roundId, index, answer = "" }) => {
      const step = openStepAt(context, { roundId: Number(roundId), index: Number(index) })?.step;
      return (
        step !== undefined &&
        step.kind !== "rating" &&
        judgeTyped(context, step.topicId, step.question, answer) === "right"
      );
    },
  } satisfies Handler,
  onPress(showAnswer, (call, at) =>
    withQuestion(call, at, (question, open) =>
      open.round.testId
        ? recordMarked(call, at, question, { isRight: false })
        : revealedView(open, question, undefined, call.t),
    ),
  ),
  onPress(markOwn, (call, { isRight, ...at }) =>
    withQuestion(call, at, (question) =>
      recordMarked(call, at, question, { isRight: isRight === 1, wasRevealed: true }),
    ),
  ),
  onPress(turnSide, (call, { page, isBack, ...at }) =>
    withQuestion(call, at, (question, open) =>
      // A class quiz shows its answer only once it has been given one.
      isBack && !open.round.testId
        ? revealedView(open, question, undefined, call.t, page)
        : replacing(stepView(open, NO_NEWS, call.t, page)),
    ),
  ),
  onPress(editCard, (call, at, text) =>
    withQuestion(call, at, ({ id }, { round }) => {
      const edited = changeQuestion(call.context, id, (former) =>
        applyTypedEdit(former, readTypedQuestion(splitAtArrows(text))),
      );
      const lines = [call.t(edited ? "common.saved" : "topics.unchanged")];
      return replacing(drawRound(call, round, { lines, buttons: undoButtons(edited?.changeId, call.t) }));
    }),
  ),
  onPress(suspendCard, (call, at) =>
    withQuestion(call, at, (_, { round, step }) => {
      const suspended = suspendInRound(call.context, round, step.topicId);
      return replacing(drawRound(call, round, suspendedNews(suspended, at, call.t)));
    }),
  ),
  onPress(showExplanation, ({ context, t }, { questionId }) => explanationView(questionById(context, questionId), t)),
  onPress(rateInstead, (call, at) => {
    const round = switchToRating(call.context, at);
    return round ? replacing(drawRound(call, round)) : redraw(call, at.roundId);
  }),
  onPress(leaveOpenStep, (call, { how, ...at }) => leave(call, at, how)),
  onPress(restCard, (call, { topicId, ...at }) => {
    const round = findRound(call.context, at.roundId);
    if (!round) return roundGoneView(call.t);
    const rested = restInRound(call.context, round, topicId);
    return replacing(
      drawRound(call, round, { ...putOffNews(rested, at, call.t), buttons: undoButtons(rested?.changeId, call.t) }),
    );
  }),
  onPress(finish, (call, { roundId }) => stop(call, roundId)),
  onPress(undoStep, (call, { changeId, roundId, index }) => {
    const { context, t } = call;
    const undone = undoLast(context, changeId);
    const [reply, round] = [undoneView(undone, t), findRound(context, roundId)];
    if (undone.outcome !== "undone" || !round) return reply;
    reopenStep(context, round, index);
    return replacing(drawRound(call, round, { lines: [...reply.lines], buttons: [] }));
  }),
].map(asRapid);
