import type { Button, Line, Reply } from "../../chat/reply.js";
import { BLANK, MOST_IN_A_ROW, replacing, strong } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import type { PlainCode } from "../../core/message.js";
import type { Translator } from "../../language/translator.js";
import { partName } from "../../parsing/names.js";
import type { Reason } from "../../planning/today.js";
import { RATINGS } from "../../scheduling/mark.js";
import type { AskedQuestion, OpenStep, StepAt } from "../../study/round/round.js";
import { topicName } from "../common.js";
import { askForQuestions } from "../questions/prompt.js";
import { choiceParts, sideLines } from "../questions/sides.js";
import { noteLine } from "../standing.js";
import { entryLine } from "../today/entries.js";
import {
  enterOwnMark,
  finish,
  leaveOpenStep,
  markOwn,
  pickChoice,
  rate,
  rateInstead,
  showAnswer,
  startRound,
  typeAnswer,
} from "./buttons.js";
import type { Attempt } from "./feedback.js";
import { revealAnswer, verdictButtons } from "./feedback.js";
import type { News } from "./news.js";
import { underNews } from "./news.js";

/** A step before it is laid out, as a reminder has room for fewer buttons. */
export interface StepParts {
  lines: Line[];
  answers: Button[][];
  /** These are the other ways to deal with it, most needed first. */
  aids: Button[];
  expects: Button;
}

const BAR_LENGTH = 5;
const PROMPTS: Partial<Record<Reason, PlainCode>> = {
  new: "review.prompt.new",
  refresher: "review.prompt.refresher",
  retry: "review.prompt.retry",
  "spot check": "review.prompt.spotCheck",
};

/** `▰▰▱▱▱ 4 of 10`. Second goes come after the finish line, and do not move it. */
function progressWords({ round: { steps }, step, index }: OpenStep, t: Translator): string {
  if (step.kind === "card" && step.isSecondGo) return t.text("round.secondGo");
  const count = steps.filter((other) => other.kind !== "card" || !other.isSecondGo).length;
  const filled = Math.round((BAR_LENGTH * index) / count);
  const bar = "▰".repeat(filled) + "▱".repeat(BAR_LENGTH - filled);
  return count > 1 ? `${bar} ${t.text("round.position", { number: index + 1, count })}` : "";
}

function headingLines(open: OpenStep, t: Translator): Line[] {
  const { round, step, topic, isFirstOfTopic } = open;
  const progress = progressWords(open, t);
  const under = (heading: Line, ...rest: Line[]): Line[] => [...(progress ? [[progress]] : []), heading, ...rest];
  const name = topic ? topicName(topic, open) : (round.name ?? "");
  const noteLines = (longest: number): Line[] =>
    topic?.note ? [t("topic.note", { prompt: noteLine(topic.note, longest) })] : [];
  switch (step.kind) {
    case "rating":
      return under(
        topic ? entryLine({ topic, reason: step.reason }, open, t) : [],
        ...noteLines(1_000),
        t(PROMPTS[step.reason] ?? "review.prompt"),
      );
    case "card": {
      const facts = [t.text("card.heading", { isNew: String(!topic?.progress) }), topic && partName(topic)];
      return under([facts.filter(Boolean).join(" · ")], ...sideLines(step.question.prompt));
    }
    case "missed":
      return under(t("round.missedBefore", { topic: name }), ...sideLines(step.question.prompt));
    case "question":
      return under(
        [strong(name)],
        ...(isFirstOfTopic && !round.testId ? noteLines(120) : []),
        ...sideLines(step.question.prompt),
      );
  }
}

function ratingButtons({ roundId, index }: StepAt, t: Translator): Button[] {
  return RATINGS.map(([, quality]) => rate.button(t.text("mark.rating", { quality }), { roundId, index, quality }));
}

function leavingButtons({ roundId, index, round, step, topic, isFirstOfTopic }: OpenStep, t: Translator): Button[] {
  if (!topic || round.kind === "class") return [];
  const at = { roundId, index };
  const isListed = round.kind !== "named";
  const isNew = !topic.progress && topic.kind === "topic";
  return present([
    isListed &&
      isNew &&
      isFirstOfTopic &&
      step.kind !== "missed" &&
      leaveOpenStep.button(t.text("round.untaught"), { ...at, how: "untaught" }),
    isListed && step.kind !== "card" && leaveOpenStep.button(t.text("review.skip"), { ...at, how: "skip" }),
    isListed &&
      !isNew &&
      (step.kind === "rating" || step.kind === "card") &&
      leaveOpenStep.button(t.text("review.later"), { ...at, how: "later" }),
    step.kind === "question" && isFirstOfTopic && rateInstead.button(t.text("quiz.rateMyself"), at),
  ]);
}

export function buildStep(open: OpenStep, t: Translator): StepParts {
  const { roundId, index, round, step } = open;
  const at = { roundId, index };
  const [heading, leaving] = [headingLines(open, t), leavingButtons(open, t)];
  if (step.kind === "rating") {
    const expects = enterOwnMark.button(t.text("log.enterMark"), at);
    return { lines: heading, answers: [ratingButtons(at, t)], aids: [expects, ...leaving], expects };
  }
  const { lines, rows } = choiceParts(step.question.choices, (label, choice) =>
    pickChoice.button(label, { ...at, choice }),
  );
  const expects = typeAnswer.button(t.text("quiz.type"), at);
  const reveal = showAnswer.button(t.text(round.testId ? "course.quiz.pass" : "review.showAnswer"), at);
  return rows.length > 0
    ? { lines: [...heading, ...lines], answers: rows, aids: [reveal, ...leaving], expects }
    : { lines: heading, answers: [[reveal, expects]], aids: leaving, expects };
}

export function stepView(open: OpenStep, news: News, t: Translator): Reply {
  const { lines, answers, aids, expects } = buildStep(open, t);
  const stop = finish.button(t.text("round.finish"), { roundId: open.roundId });
  return {
    lines: underNews(news, lines),
    buttons: [...answers, aids, [...news.buttons.slice(0, MOST_IN_A_ROW - 1), stop]],
    expects,
  };
}

/** An `attempt` was not marked right, so the student has the last word on it. A card that was only turned over is rated. */
export function revealedView(
  open: OpenStep,
  question: AskedQuestion,
  attempt: Attempt | undefined,
  t: Translator,
): Reply {
  const { roundId, index, step, topic } = open;
  const { lines, buttons } = revealAnswer(question, attempt, t);
  const isCard = step.kind === "card";
  const verdicts =
    isCard && !attempt
      ? ratingButtons(open, t)
      : verdictButtons(
          attempt,
          (label, isRight) => markOwn.button(label, { roundId, index, isRight: Number(isRight) }),
          t,
        );
  const note = isCard && topic?.note ? [t("topic.note", { prompt: noteLine(topic.note, 200) })] : [];
  return replacing({ lines: [...headingLines(open, t), BLANK, ...lines, ...note], buttons: [verdicts, buttons] });
}

/** `key` is that of the topic or part that has no questions. */
export function noQuizView(t: Translator, key = ""): Reply {
  return { lines: [t("quiz.none")], buttons: [[askForQuestions.button(t.text("prompt.button"), { key })]] };
}

export function roundGoneView(t: Translator): Reply {
  return {
    lines: [t("round.gone")],
    buttons: [[startRound.button(t.text("round.start"), { kind: "day", partKey: "" })]],
  };
}
