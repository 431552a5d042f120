import type { Button, Line, Reply } from "../../chat/reply.js";
import { strong } from "../../chat/reply.js";
import { clip, tidy } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import type { Verdict } from "../../parsing/answers.js";
import type { Question } from "../../parsing/questions.js";
import { plainSide, withoutMedia } from "../../parsing/sides.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";
import { bothSides, inlineSide, shortSide, sideLines } from "../questions/sides.js";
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
  verdict: Exclude<Verdict, "right">;
}

const SAID = { nearly: "quiz.nearly", wrong: "quiz.typed", unmarked: "quiz.said" } as const;
const LONGEST_ANSWER = 300;
/** A longer explanation would push the next question off a phone's screen, so its end goes behind the button. */
const LONGEST_EXPLANATION = 600;

const explanationLines = (explanation: string): Line[] => sideLines(`💡 ${explanation}`);

function explain({ id: questionId, explanation }: Asked, t: Translator): News {
  if (!explanation) return NO_NEWS;
  const isCut = plainSide(explanation).length > LONGEST_EXPLANATION;
  return {
    lines: explanationLines(isCut ? shortSide(explanation, LONGEST_EXPLANATION) : explanation),
    buttons: isCut && questionId !== 0 ? [showExplanation.button(t.text("quiz.readMore"), { questionId })] : [],
  };
}

/** The explanation is shown after a miss, and is behind a button after a right answer. */
export function feedbackOn(question: Asked, { isRight, wasRevealed }: Marking, t: Translator): News {
  // An answer that the student has seen already is not drawn again above the next question.
  const answer =
    isRight || wasRevealed ? shortSide(question.answer, LONGEST_ANSWER) : inlineSide(question.answer, LONGEST_ANSWER);
  const hasWords = withoutMedia(question.answer).trim() !== "";
  const verdict =
    hasWords || (question.answer && !isRight && !wasRevealed)
      ? t(isRight ? "quiz.right" : "quiz.wrong", { answer })
      : t(isRight ? "quiz.prompt.right" : "quiz.prompt.wrong");
  if (wasRevealed || !question.explanation) return { lines: [verdict], buttons: [] };
  // A course's own question has no id that a button could hold.
  if (isRight && hasWords && question.id !== 0)
    return {
      lines: [verdict],
      buttons: [
        showExplanation.button(t.text("quiz.why", { answer: shortSide(question.answer, 20) }), {
          questionId: question.id,
        }),
      ],
    };
  return joinNews({ lines: [verdict], buttons: [] }, explain(question, t));
}

/** The answer with its explanation, under anything that was typed for it. */
export function revealAnswer(question: Asked, answer: Line[], attempt: Attempt | undefined, t: Translator): News {
  const text = clip(tidy(attempt?.typed ?? ""), 200);
  const said = attempt ? [t(SAID[attempt.verdict], { text })] : [];
  return joinNews({ lines: [...said, ...answer], buttons: [] }, explain(question, t));
}

/** The student's own word on an answer. The likelier one comes first. */
export function verdictButtons(
  attempt: Attempt | undefined,
  choose: (label: string, isRight: boolean) => Button,
  t: Translator,
): Button[] {
  if (!attempt || attempt.verdict === "unmarked")
    return [choose(t.text("quiz.gotIt"), true), choose(t.text("quiz.missed"), false)];
  return attempt.verdict === "nearly"
    ? [choose(t.text("quiz.countIt"), true), choose(t.text("quiz.dontCount"), false)]
    : [choose(t.text("quiz.accept"), false), choose(t.text("quiz.overrule"), true)];
}

export function explanationView(question: Asked | undefined, t: Translator): Reply {
  const lines = question?.explanation
    ? [[strong(bothSides(question, 150))], ...explanationLines(question.explanation)]
    : [t("common.outdated")];
  return { lines, isFootnote: true };
}
