import { LIMITS } from "../core/limits.js";
import { tidy } from "../core/text.js";
import { findShownLabels } from "./choices.js";
import { dropArticle, listForms, listMeanings } from "./marking/forms.js";
import { isNear } from "./marking/nearness.js";
import { isSameAnswer, isSameButForCase } from "./marking/sameness.js";
import { readTruth } from "./question-words.js";
import type { Question } from "./questions.js";
import { typedFormOf } from "./sides.js";

/** Only `right` may be recorded as a pass without the student's word. A picture or an essay is left `unmarked`. */
export type Verdict = "right" | "nearly" | "wrong" | "unmarked";

const LONGEST_SURPLUS = 100;

/** `shown` are the choices in the order in which they were shown, so that one may be typed by its label. */
export function judgeAnswer(typed: string, asked: Question, shown: readonly string[] = []): Verdict {
  const chosen = findTypedChoice(tidy(typed), shown);
  if (chosen !== undefined) return chosen === asked.answer ? "right" : "wrong";
  const question = { ...asked, answer: typedFormOf(asked.answer), wrongChoices: asked.wrongChoices.map(typedFormOf) };
  const { prompt, answer, wrongChoices } = question;
  const given = typedFormOf(tidy(typed)) || tidy(typed);
  if (tidy(typed) === tidy(asked.answer) || given === tidy(answer)) return "right";
  if (!answer || answer.length > LIMITS.noteLength) return "unmarked";
  // Comparing takes time, while other students wait.
  if (given.length > 2 * answer.length + LONGEST_SURPLUS) return "wrong";
  const isSame = (one: string, other: string): boolean => isSameAnswer(one, other, prompt);
  // A wrong choice may differ from the answer only in its case or its form, as Co does from CO.
  if (wrongChoices.some((choice) => isSame(given, choice))) return "wrong";
  if (wrongChoices.length === 1 && readTruth(answer) !== undefined && readTruth(given) === readTruth(answer))
    return "right";

  const forms = listForms(question);
  const isAccepted = (text: string): boolean =>
    forms.some((form) => isSame(text, form)) ||
    (dropArticle(text) !== text &&
      forms.some((form) => !hasArticleIn(answer, form) && isSame(dropArticle(text), form))) ||
    (!answer.includes("=") && isSame(dropUnknown(text, prompt), answer));
  if (isAccepted(given)) return "right";
  const meanings = listMeanings(question);
  const parts = given.split(/[;/,]| or /).map((part) => part.trim());
  if (meanings.length > 1 && parts.length > 1 && parts.length <= meanings.length && parts.every(isAccepted))
    return "right";

  if (wrongChoices.some((choice) => isSameButForCase(given, choice))) return "wrong";
  return forms.some((form) => isNear(given, form)) ? "nearly" : "wrong";
}

/** "To book" is not "a book", so a typed article is dropped only where the answer has none of its own. */
function hasArticleIn(answer: string, form: string): boolean {
  return ["to", "a", "an", "the"].some((article) =>
    ` ${answer.toLowerCase()}`.includes(` ${article} ${form.toLowerCase()}`),
  );
}

/** `x = 4` gives 4, where x is what the question is about or it names no letter. */
function dropUnknown(typed: string, prompt: string): string {
  const [lead = "", letter = ""] = /^(\p{L}) ?= ?(?=[-−+]?[\d.])/u.exec(typed) ?? [];
  const letters: string[] = prompt.match(/(?<!\p{L})[b-z](?!\p{L})/gu) ?? [];
  return letters.length === 0 || letters.includes(letter.toLowerCase()) ? typed.slice(lead.length) : typed;
}

function findTypedChoice(typed: string, shown: readonly string[]): string | undefined {
  const label = /^\(?(.)[.)]?$/u.exec(typed)?.[1]?.toUpperCase();
  if (!label || shown.some((choice) => choice.toUpperCase() === label)) return undefined;
  return shown[findShownLabels(shown)?.indexOf(label) ?? -1];
}
