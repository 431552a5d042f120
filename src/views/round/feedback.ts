import type { Button, Line, Reply } from "../../chat/reply.js";
import { strong } from "../../chat/reply.js";
import { clip, tidy } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import type { Question } from "../../parsing/questions.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";
import { answerLines, bothSides, sideLines } from "../questions/sides.js";
import type { News } from "./news.js";
import { joinNews, NO_NEWS } from "./news.js";

export const showExplanation: NumberButton<"questionId"> = defineButton("q-why", { questionId: whole });

type Asked = Question & { id: number };

/** How an answer went. One that was `revealed` has been shown with its explanation already. */
export interface Marking {
  isRight: boolean;
  wasRevealed?: boolean;
}

/** What was typed for a question, when that was not right. */
export interface Attempt {
  typed: string;
  isNear: boolean;
}

const LONGEST_ANSWER = 300;
/** A longer explanation would push the next question off a phone's screen, so its end goes behind the button. */
const LONGEST_EXPLANATION = 600;

/** A line that does not fit in a message is dropped whole, so a very long one is cut at a space. */
function explanationLines(explanation: string): Line[] {
  return sideLines(`💡 ${explanation}`.replace(/(.{800}\S*) (?=.{200})/g, "$1\n"));
}

function explain({ id: questionId, explanation }: Asked, t: Translator): News {
  if (!explanation) return NO_NEWS;
  const isCut = explanation.length > LONGEST_EXPLANATION;
  return {
    lines: explanationLines(clip(explanation, LONGEST_EXPLANATION)),
    buttons: isCut && questionId !== 0 ? [showExplanation.button(t.text("quiz.readMore"), { questionId })] : [],
  };
}

/** The explanation is shown after a miss, and is behind a button after a right answer. */
export function feedbackOn(question: Asked, { isRight, wasRevealed }: Marking, t: Translator): News {
  const verdict = t(isRight ? "quiz.right" : "quiz.wrong", { answer: clip(tidy(question.answer), LONGEST_ANSWER) });
  if (wasRevealed || !question.explanation) return { lines: [verdict], buttons: [] };
  // A course's own question has no id that a button could hold.
  if (isRight && question.id !== 0)
    return {
      lines: [verdict],
      buttons: [
        showExplanation.button(t.text("quiz.why", { answer: clip(tidy(question.answer), 20) }), {
          questionId: question.id,
        }),
      ],
    };
  return joinNews({ lines: [verdict], buttons: [] }, explain(question, t));
}

/** The answer with its explanation, under anything that was typed for it. */
export function revealAnswer(question: Asked, attempt: Attempt | undefined, t: Translator): News {
  const text = clip(tidy(attempt?.typed ?? ""), 200);
  const said = attempt ? [t(attempt.isNear ? "quiz.nearly" : "quiz.typed", { text })] : [];
  return joinNews({ lines: [...said, ...answerLines(question.answer, t)], buttons: [] }, explain(question, t));
}

/** The student's own word on an answer. The likelier one comes first. */
export function verdictButtons(
  attempt: Attempt | undefined,
  choose: (label: string, isRight: boolean) => Button,
  t: Translator,
): Button[] {
  if (!attempt) return [choose(t.text("quiz.gotIt"), true), choose(t.text("quiz.missed"), false)];
  return attempt.isNear
    ? [choose(t.text("quiz.countIt"), true), choose(t.text("quiz.dontCount"), false)]
    : [choose(t.text("quiz.accept"), false), choose(t.text("quiz.overrule"), true)];
}

export function explanationView(question: Asked | undefined, t: Translator): Reply {
  const lines = question?.explanation
    ? [[strong(bothSides(question, 150))], ...explanationLines(question.explanation)]
    : [t("common.outdated")];
  return { lines, isFootnote: true };
}
