import { listChoices } from "./choices.js";
import { hasGaps, openAllGaps } from "./cloze.js";
import { optionInEnglish } from "./glossary.js";
import { patternFor } from "./question-words.js";
import type { Question } from "./questions.js";
import { readPrompt, readQuestion } from "./questions.js";
import { findMediaTags } from "./sides.js";

const EXPLANATION = new RegExp(`^${patternFor("explanation")} ?:\\s*(.*)$`, "isu");

/** What was typed for a question. A value that was not given is empty. */
export interface TypedQuestion {
  prompt: string;
  answer: string;
  wrongChoices: string[];
  explanation: string;
}

/**
 * Reads the values of `Question -> Answer -> Wrong -> why: Explanation`. The explanation may stand in for any value that
 * is left out, and runs to the end, as it may hold an arrow.
 */
export function readTypedQuestion(values: readonly string[], explanation = ""): TypedQuestion {
  const texts = values.map((text) => text.trim());
  const start = texts.findIndex((text) => EXPLANATION.test(text));
  const rest = start < 0 ? [] : texts.splice(start);
  const [prompt = "", answer = "", ...wrong] = texts;
  return {
    prompt,
    answer,
    wrongChoices: wrong.filter(Boolean),
    explanation: explanation || (EXPLANATION.exec(rest.filter(Boolean).join(" -> "))?.[1] ?? ""),
  };
}

export function buildQuestion({ prompt, answer, wrongChoices, explanation }: TypedQuestion): Question {
  const cloze = answer || !hasGaps(prompt) ? undefined : openAllGaps(prompt);
  return readQuestion(cloze?.front ?? prompt, cloze?.back ?? answer, wrongChoices, explanation);
}

/** A picture or a sound cannot be typed again, so it stays on its side. */
function reword(former: string, typed: string): string {
  return typed ? [typed, ...(findMediaTags(typed).length > 0 ? [] : findMediaTags(former))].join("\n") : former;
}

/** Whatever was not typed stays as it was. A new prompt with a new answer is another question, and brings its own choices. */
export function applyTypedEdit(former: Question, typed: TypedQuestion): Question {
  const choices = listChoices(former);
  const [prompt, answer] = [reword(former.prompt, typed.prompt), reword(former.answer, typed.answer)];
  if (!answer) return readPrompt(prompt);
  const isNewQuestion = prompt !== former.prompt;
  const reworded = isNewQuestion ? [] : choices.map((choice) => (choice === former.answer ? answer : choice));
  const keptChoices = choices.includes(answer) ? choices : reworded;
  const isCleared = /^(none|off|clear|-)$/.test(optionInEnglish(typed.explanation));
  return readQuestion(
    prompt,
    answer,
    typed.wrongChoices.length > 0 ? typed.wrongChoices : keptChoices,
    isCleared ? "" : typed.explanation || former.explanation,
  );
}
