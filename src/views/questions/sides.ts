import { type Button, inRows, type Line, line } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { clip, tidy } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import { findShownLabels } from "../../parsing/choices.js";
import type { Sides } from "../../parsing/questions.js";
import type { Question } from "../buttons.js";

export const ANSWER_QUESTION: Question = {
  question: message("quiz.ask"),
  isQuiz: true,
};

/** All of a question's choices must fit in its message. */
const CHOICES_SIZE = 1_400;

export const sideLines = (side: string): Line[] => side.split("\n").map((text) => [text]);

export function answerLines(answer: string, t: Translator): Line[] {
  const [first = "", ...rest] = answer.split("\n");
  return [t("review.answer", { answer: first }), ...rest.map((text) => [text])];
}

/** Short choices are the buttons themselves. Others are listed, each with a label that is its button. */
export function choiceParts(
  choices: readonly string[],
  choose: (label: string, index: number) => Button,
): { lines: Line[]; rows: Button[][] } {
  const labels = findShownLabels(choices);
  const buttons = choices.map((choice, index) => choose(labels?.charAt(index) ?? tidy(choice), index));
  return {
    lines: labels ? choiceLines(choices) : [],
    rows: inRows(buttons, labels ? 4 : choices.length > 6 ? 3 : 2),
  };
}

export function choiceLines(choices: readonly string[], size: number = CHOICES_SIZE): Line[] {
  const labels = findShownLabels(choices);
  const isTooLong = choices.join("").length > size;
  return choices.map((choice, index) => {
    const text = isTooLong ? clip(tidy(choice), Math.floor(size / choices.length)) : tidy(choice);
    return labels ? line`${labels.charAt(index)}. ${text}` : line`○ ${text}`;
  });
}

/** `huis → house`. */
export function bothSides(sides: Sides | null, longest = 100): string {
  return sides ? `${clip(tidy(sides.prompt), longest)} → ${clip(tidy(sides.answer), longest)}` : "";
}
