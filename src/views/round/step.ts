import type { Page } from "../../chat/paging.js";
import type { Button, Line, Reply } from "../../chat/reply.js";
import { BLANK, MOST_IN_A_ROW, replacing, strong } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import type { PlainCode } from "../../core/message.js";
import type { Translator } from "../../language/translator.js";
import { partName } from "../../parsing/names.js";
import { findMediaHashes, findMediaTags, GAP } from "../../parsing/sides.js";
import type { Reason } from "../../planning/today.js";
import { RATINGS } from "../../scheduling/mark.js";
import type { AskedQuestion, OpenStep, StepAt } from "../../study/round/round.js";
import { barText, topicName } from "../common.js";
import { pageButtons } from "../paging.js";
import { askForQuestions } from "../questions/prompt.js";
import { answerLines, choiceParts, pageOfSide, sideLines } from "../questions/sides.js";
import { noteLine } from "../standing.js";
import { entryLine } from "../today/entries.js";
import {
  editCard,
  enterOwnMark,
  finish,
  leaveOpenStep,
  markOwn,
  pickChoice,
  rate,
  rateInstead,
  showAnswer,
  startRound,
  suspendCard,
  turnSide,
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
  const bar = barText(index / count);
  return count > 1 ? `${bar} ${t.text("round.position", { number: index + 1, count })}` : "";
}

function headingLines(open: OpenStep, prompt: Line[], t: Translator): Line[] {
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
      return under([facts.filter(Boolean).join(" · ")], ...prompt);
    }
    case "missed":
      return under(t("round.missedBefore", { topic: name }), ...prompt);
    case "question":
      return under([strong(name)], ...(isFirstOfTopic && !round.testId ? noteLines(120) : []), ...prompt);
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

function turningButtons({ roundId, index }: StepAt, page: Page, isBack: number, t: Translator): Button[] {
  return pageButtons(page, (label, to) => turnSide.button(label, { roundId, index, page: to, isBack }), t);
}

const pageLines = ({ lines, index, count }: Page, t: Translator): Line[] =>
  count > 1 ? [...lines, t("card.page", { page: index + 1, count })] : lines;

/** A card that was only turned over is rated, and anything else is marked right or wrong. */
function ownVerdictButtons(open: OpenStep, attempt: Attempt | undefined, t: Translator): Button[] {
  const { roundId, index, step } = open;
  return step.kind === "card" && !attempt
    ? ratingButtons(open, t)
    : verdictButtons(
        attempt,
        (label, isRight) => markOwn.button(label, { roundId, index, isRight: Number(isRight) }),
        t,
      );
}

function cardButtons({ roundId, index, step }: OpenStep, t: Translator): Button[] {
  const at = { roundId, index };
  return step.kind === "card"
    ? [editCard.button(t.text("card.edit"), at), suspendCard.button(t.text("card.suspend"), at)]
    : [];
}

export function buildStep(open: OpenStep, t: Translator, wantedPage = 0): StepParts {
  const { roundId, index, round, step } = open;
  const at = { roundId, index };
  const page = pageOfSide(step.kind === "rating" ? [] : sideLines(step.question.prompt), wantedPage);
  const [heading, leaving] = [headingLines(open, pageLines(page, t), t), leavingButtons(open, t)];
  const turning = turningButtons(at, page, 0, t);
  if (step.kind === "rating") {
    const expects = enterOwnMark.button(t.text("log.enterMark"), at);
    return { lines: heading, answers: [ratingButtons(at, t)], aids: [expects, ...leaving], expects };
  }
  const { lines, rows } = choiceParts(step.question.choices, (label, choice) =>
    pickChoice.button(label, { ...at, choice }),
  );
  const expects = typeAnswer.button(t.text("quiz.type"), at);
  const reveal = showAnswer.button(t.text(round.testId ? "course.quiz.pass" : "review.showAnswer"), at);
  const aids = (...buttons: Button[]): Button[] => [...turning, ...buttons].slice(0, MOST_IN_A_ROW);
  if (!step.question.answer)
    return {
      lines: [...heading, t("card.prompt")],
      answers: [ownVerdictButtons(open, undefined, t)],
      aids: aids(...leaving, ...cardButtons(open, t)),
      expects,
    };
  return rows.length > 0
    ? { lines: [...heading, ...lines], answers: rows, aids: aids(reveal, ...leaving), expects }
    : { lines: heading, answers: [[reveal, expects]], aids: aids(...leaving), expects };
}

export function stepView(open: OpenStep, news: News, t: Translator, page = 0): Reply {
  const { lines, answers, aids, expects } = buildStep(open, t, page);
  const stop = finish.button(t.text("round.finish"), { roundId: open.roundId });
  return {
    lines: underNews(news, lines),
    buttons: [...answers, aids, [...news.buttons.slice(0, MOST_IN_A_ROW - 1), stop]],
    expects,
  };
}

const REPEATED_PROMPT_SIZE = 1_100;

/** The start of a prompt, above its answer. Its sound is not played again, and a picture that the answer shows too is shown once. */
function repeatPrompt({ prompt, answer }: AskedQuestion, wantedPage: number): Line[] {
  const answerHashes = findMediaHashes(answer);
  const kept = findMediaTags(prompt).reduce(
    (text, tag) =>
      tag.includes("sound") || answerHashes.some((hash) => tag.includes(hash)) ? text.replace(tag, "") : text,
    prompt,
  );
  const { lines, count } = pageOfSide(sideLines(kept), 0, REPEATED_PROMPT_SIZE);
  // A cloze's answer is its whole sentence again.
  return wantedPage > 0 || answer.includes(GAP.start) ? [] : count > 1 ? [...lines, ["…"]] : lines;
}

/** An `attempt` was not marked right, so the student has the last word on it. */
export function revealedView(
  open: OpenStep,
  question: AskedQuestion,
  attempt: Attempt | undefined,
  t: Translator,
  wantedPage = 0,
): Reply {
  const { step, topic } = open;
  const page = pageOfSide(answerLines(question.answer, t), wantedPage);
  const { lines, buttons } = revealAnswer(question, pageLines(page, t), attempt, t);
  const note = step.kind === "card" && topic?.note ? [t("topic.note", { prompt: noteLine(topic.note, 200) })] : [];
  return replacing({
    lines: [...headingLines(open, repeatPrompt(question, page.index), t), BLANK, ...lines, ...note],
    buttons: [
      turningButtons(open, page, 1, t),
      ownVerdictButtons(open, attempt, t),
      [...buttons, ...cardButtons(open, t)],
    ],
  });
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
