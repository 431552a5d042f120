import { type Button, inRows, type Line, line } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { clip, tidy } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import type { Verdict } from "../../parsing/answers.js";
import type { Question } from "../buttons.js";

export const ANSWER_QUESTION: Question = {
  question: message("quiz.ask"),
  example: message("quiz.askExample"),
  isQuiz: true,
};

/** A phone cuts a longer label short. */
const LONGEST_CHOICE_LABEL = 30;
/** All of a question's choices must fit in its message. */
const CHOICES_SIZE = 1_400;
const LONGEST_FEEDBACK = 300;

export const sideLines = (side: string): Line[] => side.split("\n").map((text) => [text]);

export function answerLines(answer: string, typed: string | undefined, t: Translator): Line[] {
  const [first = "", ...rest] = answer.split("\n");
  return [
    ...(typed ? [t("quiz.typed", { text: clip(tidy(typed), 200) })] : []),
    t("review.answer", { answer: first }),
    ...rest.map((text) => [text]),
  ];
}

export function verdictLine(verdict: Verdict, answer: string, t: Translator): Line {
  const shown = { answer: clip(tidy(answer), LONGEST_FEEDBACK) };
  return t(verdict === "right" ? "quiz.right" : verdict === "slip" ? "quiz.slip" : "quiz.wrong", shown);
}

/** Short choices are the buttons themselves, and long ones are listed, with a letter each. */
export function choiceParts(
  choices: readonly string[],
  choose: (label: string, index: number) => Button,
): { lines: Line[]; rows: Button[][] } {
  if (choices.every((choice) => choice.length <= LONGEST_CHOICE_LABEL))
    return {
      lines: [],
      rows: inRows(
        choices.map((choice, index) => choose(tidy(choice), index)),
        choices.length > 6 ? 3 : 2,
      ),
    };
  const letterOf = (index: number): string => (index + 10).toString(36).toUpperCase();
  return {
    lines: choices.map(
      (choice, index) => line`${letterOf(index)}. ${clip(tidy(choice), Math.floor(CHOICES_SIZE / choices.length))}`,
    ),
    rows: inRows(
      choices.map((_, index) => choose(letterOf(index), index)),
      4,
    ),
  };
}

/** `huis → house`. */
export function bothSides(
  { prompt, answer }: { prompt?: string | null; answer?: string | null },
  longest = 100,
): string {
  return [prompt, answer].flatMap((side) => (side ? clip(tidy(side), longest) : [])).join(" → ");
}
