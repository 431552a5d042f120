import { withoutAccents } from "../core/text.js";
import { LANGUAGES } from "./glossary.js";
import { readTruth } from "./question-words.js";
import type { Question } from "./questions.js";
import { plainSide, splitSide } from "./sides.js";

// A choice may refer to the others, by their place ("All of the above") or by their labels ("Both A and B").

const CATCH_ALLS = [
  /^(all|none|both|neither|any|either|each|no)( (one|two|three|four))?( of)?( the)?( (above|these|them|those|previous|preceding|foregoing|mentioned|listed|given|options?|answers?|choices?|statements?|are|is|correct|true|false|right|wrong|incorrect|apply))*$/,
  /\b(of the|the two|as) above\b/,
  ...LANGUAGES.map(({ questions }) => questions.catchAll),
];

const JOINER = "(?:\\s*[,&+]\\s*(?:and )?| (?:and|n?or|y|e|o|ou|ni|nem|и|или|ни) )";

function referencesIn(labels: string): RegExp {
  const label = `(?<![\\p{L}\\d'’])\\(?[${labels}]\\)?(?![\\p{L}\\d'’])`;
  const alone = `^(?:only|same as|s[oó]lo|apenas|somente|только) ${label}$|^${label} only$`;
  return new RegExp(
    `${label}${JOINER}${label}|${alone}|(?:option|choice|opci[oó]n|alternativa|вариант) ${label}`,
    "iu",
  );
}

export const LATIN_LABELS: string = "ABCDEFGH";
export const CYRILLIC_LABELS: string = "АБВГДЕЖЗ";

const LABEL_SETS = [LATIN_LABELS, CYRILLIC_LABELS, "12345678"].map((labels) => ({
  labels,
  reference: referencesIn(labels),
}));

/** A longer choice is a statement of its own, whatever letters or numbers it holds. */
const LONGEST_REFERENCE = 60;

export function isCatchAll(choice: string): boolean {
  if (choice.length > LONGEST_REFERENCE) return false;
  const plain = withoutAccents(choice.toLowerCase()).replace(/[.!]$/, "");
  return CATCH_ALLS.some((pattern) => pattern.test(plain));
}

/**
 * The labels that one of the choices calls the others by, if any does. Where nearly every choice names letters or
 * numbers, those are the question's own statements.
 */
export function findNamedLabels(choices: readonly string[]): string | undefined {
  return LABEL_SETS.find(({ reference }) => {
    const count = choices.filter((choice) => choice.length <= LONGEST_REFERENCE && reference.test(choice)).length;
    return count > 0 && choices.length - count >= 2;
  })?.labels;
}

/** A phone cuts a longer label short. */
const LONGEST_ON_A_BUTTON = 30;

/** Choices are shown with labels when one of them names the others, or when they are too long to be buttons. */
export function findShownLabels(choices: readonly string[]): string | undefined {
  const areShort = choices.every(
    (choice) =>
      splitSide(choice).every(({ kind }) => kind === "text") && plainSide(choice).length <= LONGEST_ON_A_BUTTON,
  );
  return findNamedLabels(choices) ?? (areShort ? undefined : LATIN_LABELS);
}

export function dependsOnOrder(choices: readonly string[]): boolean {
  return findNamedLabels(choices) !== undefined || choices.some(isCatchAll);
}

/** The answer among the wrong choices, in the order in which they were written as far as that is known. */
export function listChoices({ answer, wrongChoices, answerIndex }: Question): string[] {
  if (wrongChoices.length === 0) return [];
  const refersToOthers = (choice: string): boolean =>
    isCatchAll(choice) || LABEL_SETS.some(({ reference }) => reference.test(choice));
  const likelyIndex = refersToOthers(answer) ? wrongChoices.findLastIndex((choice) => !isCatchAll(choice)) + 1 : 0;
  return wrongChoices.toSpliced(answerIndex ?? likelyIndex, 0, answer);
}

/** The choices as they are to be asked. It gives none for a question whose answer is typed. */
export function arrangeChoices(question: Question, shuffle: (choices: string[]) => string[]): string[] {
  const choices = listChoices(question);
  if (findNamedLabels(choices)) return choices;
  if (choices.length === 2 && choices.every((choice) => readTruth(choice) !== undefined))
    return choices.sort((a, b) => Number(readTruth(b)) - Number(readTruth(a)));
  return [...shuffle(choices.filter((choice) => !isCatchAll(choice))), ...choices.filter(isCatchAll)];
}
