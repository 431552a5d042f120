import { asciiNumerals, tidy } from "../../core/text.js";
import { isSameDate } from "./dates.js";
import { differInMeaningfulCase } from "./letter-case.js";
import { areSameNumbers, isSameCount, NUMBER } from "./numbers.js";

/** Evens out the ways in which one text can be typed. Its case and its accents stay. */
export function normalise(text: string): string {
  const raised = tidy(text)
    .replace(/[⁰¹²³⁴-⁹⁺⁻]+/g, (power) => `^${power}`)
    .replace(/(?<=\d ?)º/g, "°")
    .normalize("NFKC");
  const plain = asciiNumerals(raised)
    .replace(/[‘’`´]/g, "'")
    .replace(/[–—−]/g, "-")
    .replace(/[×·]/g, "*")
    .replace(/->/g, "→")
    .replace(/ ?& ?/g, " and ")
    .replace(/ ?per ?cent\b/gi, "%")
    // A learner's dictionary marks the stress, which nobody writes.
    .replace(/(?<=\p{Script=Cyrillic})\u0301/gu, "")
    // After a number or a lone letter, an exclamation mark is a factorial.
    .replace(/["“”«»¿¡]|(?<![.?。])[.?。]+$|(?<=\p{L}{2} ?)[!?]+$/gu, "")
    .replace(/ ?([/=+*^-]) ?/g, "$1")
    .replace(/(?<![x*] ?|[\d.,])10\^(?=[-+]?\d)/g, "1e")
    // A keyboard has no raised figures, so Fe3+ and cm3 are typed without the sign.
    .replace(/(?<=\p{L})\^(?=\d)|(?<=\p{L}\d*\)?)\^(?=\d?[-+](?: |$))/gu, "")
    .trim();
  return plain || tidy(text);
}

export function foldCase(text: string): string {
  return text.toUpperCase().toLowerCase();
}

const withoutSpaces = (text: string): string => text.replace(/(?<!\d) | (?!\d)/g, "");

/** What is left of a text without its numbers, and without the spacing and punctuation that change nothing. */
function skeletonOf(text: string): string {
  return text
    .replace(NUMBER, "#")
    .replace(/(?<=\p{L}{2})-(?=\p{L}{2})|(?<=\p{L})-(?=\p{L}{3})|(?<=\p{L})\.|[\s,]/gu, "");
}

export function isSameButForCase(typed: string, answer: string, prompt = ""): boolean {
  const [given, wanted] = [foldCase(normalise(typed)), foldCase(normalise(answer))];
  if (withoutSpaces(given) === withoutSpaces(wanted)) return true;
  if (!/\d/.test(given + wanted)) return skeletonOf(given) === skeletonOf(wanted);
  const asked = normalise(prompt);
  return (
    isSameDate(given, wanted, asked) ??
    (isSameCount(given, wanted, asked) ||
      (skeletonOf(given) === skeletonOf(wanted) && areSameNumbers(given, wanted, asked)))
  );
}

/** Whether the two differ only in spacing, in the format of a number or a date, or in case that carries no meaning. */
export function isSameAnswer(typed: string, answer: string, prompt: string): boolean {
  return isSameButForCase(typed, answer, prompt) && !differInMeaningfulCase(normalise(typed), normalise(answer));
}
