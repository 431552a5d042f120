import { aside, BLANK, type Button, type Line, MOST_IN_A_ROW, type Reply, replacing, say } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { Receipt } from "../../study/marks/receipt.js";
import type { OpenQuestion, QuizAt } from "../../study/review/quiz.js";
import { defineButton, type NumberButton, whole } from "../buttons.js";
import { whatsDueButton } from "../common.js";
import { recordedLine } from "../marks/receipt.js";
import { struggleOffers } from "../marks/struggle.js";
import { reminderOffer, withOffers } from "../offers.js";
import { noteLine, pointsLines } from "../standing.js";
import { type Place, rateUnasked, showPlace } from "../today/buttons.js";
import { type News, NO_NEWS, underNews } from "../today/entries.js";
import { undoButtons } from "../undo.js";
import type { Attempt } from "./feedback.js";
import { revealAnswer, verdictButtons } from "./feedback.js";
import { ANSWER_QUESTION, choiceParts, sideLines } from "./sides.js";

/** A quiz leads back into the review that it is part of, or on to other topics. */
export type AfterQuiz = ({ place: Place; topicIds?: undefined } | { place?: undefined; topicIds: number[] }) & {
  /** The class quiz that it is. */
  testId?: number;
  /** A teacher is trying their own questions. */
  isTrial?: boolean;
};

type At<K extends string = never> = NumberButton<keyof QuizAt | K>;

const at = { quizId: whole, step: whole };

export const quizTopic: NumberButton<"topicId"> = defineButton("quiz", { topicId: whole });
export const pickChoice: At<"choice"> = defineButton("q-pick", { ...at, choice: whole });
export const typeAnswer: At = defineButton("q-type", at, { ask: ANSWER_QUESTION });
export const showAnswer: At = defineButton("q-show", at);
export const markOwn: At<"isRight"> = defineButton("q-own", { ...at, isRight: whole });
export const leaveQuiz: NumberButton<"quizId"> = defineButton("q-stop", { quizId: whole });

function headingLines({ topic, question, step, count, isOfMissed }: OpenQuestion<AfterQuiz>, t: Translator): Line[] {
  const heading = t(isOfMissed ? "quiz.missed.heading" : "quiz.heading", {
    topic: topic.name,
    number: step + 1,
    count,
  });
  const note = topic.note && step === 0 && !isOfMissed ? [t("topic.note", { prompt: noteLine(topic.note, 120) })] : [];
  return [heading, ...note, ...sideLines(question.prompt)];
}

function exitButtons(open: OpenQuestion<AfterQuiz>, t: Translator): Button[] {
  const {
    quizId,
    step,
    topic,
    afterwards: { place },
  } = open;
  if (!place) return [leaveQuiz.button(t.text("quiz.stop"), { quizId })];
  if (open.isOfMissed) return [showPlace.button(t.text("review.skip"), place)];
  return [
    ...(step === 0 ? [rateUnasked.button(t.text("quiz.rateMyself"), { ...place, topicId: topic.id })] : []),
    showPlace.button(t.text("review.skip"), { ...place, skipped: place.skipped + 1 }),
  ];
}

export function questionView(open: OpenQuestion<AfterQuiz>, t: Translator, news: News = NO_NEWS): Reply {
  const { quizId, step, question } = open;
  const { lines, rows } = choiceParts(question.choices, (label, choice) =>
    pickChoice.button(label, { quizId, step, choice }),
  );
  const expects = typeAnswer.button(t.text("quiz.type"), { quizId, step });
  return {
    lines: underNews(news, [...headingLines(open, t), ...lines]),
    buttons: [
      ...rows,
      [
        ...(rows.length > 0 ? [] : [expects]),
        showAnswer.button(t.text(open.afterwards.testId ? "course.quiz.pass" : "review.showAnswer"), { quizId, step }),
      ],
      [...exitButtons(open, t), ...news.buttons].slice(0, MOST_IN_A_ROW),
    ],
    expects,
  };
}

/** An `attempt` was not marked right, so the student has the last word on it. */
export function revealedView(open: OpenQuestion<AfterQuiz>, attempt: Attempt | undefined, t: Translator): Reply {
  const { quizId, step, question } = open;
  const { lines, buttons } = revealAnswer(question, attempt, t);
  const verdicts = verdictButtons(
    attempt,
    (label, isRight) => markOwn.button(label, { quizId, step, isRight: Number(isRight) }),
    t,
  );
  return replacing({ lines: [...headingLines(open, t), BLANK, ...lines], buttons: [verdicts, buttons] });
}

/** What is said when the missed questions have been gone through. */
export function missedNews(results: readonly boolean[], t: Translator): News {
  const right = results.filter(Boolean).length;
  return {
    lines: [t("quiz.missed.result", { right, count: results.length, left: results.length - right })],
    buttons: [],
  };
}

export function missedEndView({ lines, buttons }: News, t: Translator): Reply {
  return { lines, buttons: [[...buttons, whatsDueButton(t)]] };
}

/** `feedback` is on the last question. */
export function quizEndView(feedback: News, receipt: Receipt, t: Translator): Reply {
  const { marks, points, changeId } = receipt;
  const again = marks.map(({ topic }) => quizTopic.button(t.text("quiz.again"), { topicId: topic.id }));
  const reply = {
    lines: [
      ...feedback.lines,
      BLANK,
      ...marks.map((recorded) => recordedLine(recorded, receipt, t)),
      ...(points ? pointsLines(points, t) : []),
    ],
    buttons: [[...feedback.buttons, ...again, ...undoButtons(changeId, t), whatsDueButton(t)]],
  };
  return withOffers(
    reply,
    receipt.isFirstEver && receipt.advice && reminderOffer(receipt.advice, t),
    ...struggleOffers(receipt, t),
  );
}

export const noQuizView = (t: Translator): Reply => say(t("quiz.none"));
export const quizClosedView = (t: Translator): Reply => aside(t("quiz.closed"));
export const quizStoppedView = (t: Translator): Reply => replacing(say(t("quiz.stopped")));

export function trialEndView({ lines }: News, results: readonly boolean[], t: Translator): Reply {
  return {
    lines: [...lines, BLANK, t("course.bank.tried", { right: results.filter(Boolean).length, count: results.length })],
  };
}
