import { asciiNumerals, tidy } from "../../core/text.js";
import { isSameDate } from "./dates.js";
import { differInMeaningfulCase } from "./letter-case.js";
import { areSameNumbers, isSameCount, NUMBER } from "./numbers.js";

/** How signs that a keyboard lacks are typed, and what each stands for. */
const SIGNS: [typed: string, sign: string][] = [
  ["[×·]|(?<=[\\p{L}\\d)]{2} |\\d ?)[xX](?= [\\p{L}]{2}| ?\\d)", "*"],
  ["<[-=]+>", "⇌"],
  ["-+>", "→"],
  [">=", "≥"],
  ["÷", "/"],
  ["\\bpi\\b", "π"],
  ["<=", "≤"],
  ["\\+/?-", "±"],
  [" ?& ?", " and "],
  [" ?[Pp]er ?cent\\b", "%"],
  ["(?<=\\d) ?(?:degrees?|deg)\\b", "°"],
  ["(?<=\\d) ?[Oo]hms?\\b", "Ω"],
  ["sqrt ?", "√"],
  ["(?<=\\d )BCE\\b", "BC"],
  ["œ", "oe"],
];

const TYPED_SIGN = new RegExp(SIGNS.map(([typed]) => `(${typed})`).join("|"), "gu");

/** Written as one word or as two, these mean different things. */
const SPACED_WORD =
  /^(porqu[eéê]|por qu[eéê]|sino|si no|demais|de mais|тоже|то же|также|так же|чтобы|что бы|every ?day|a ?lot|a ?part|may ?be|re-?sign|in ?to)$/;

/** Evens out the ways in which one text can be typed. Its case and its accents stay. */
export function normalise(text: string): string {
  const raised = tidy(text)
    .replace(/[⁰¹²³⁴-⁹⁺⁻]+/g, (power) => `^${power}`)
    .replace(/(?<=\d ?)º/g, "°")
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, " ")
    .normalize("NFKC");
  const plain = asciiNumerals(raised)
    .replace(/[‘’`´]/g, "'")
    .replace(/[–—−]/g, "-")
    .replace(TYPED_SIGN, (_, ...groups) => SIGNS[groups.findIndex((group) => group !== undefined)]?.[1] ?? "")
    .replace(/√\(([\d.]+|\p{L})\)/gu, "√$1")
    .replace(/^(1\d|20)(\d\d)(?: ?- ?| to )(?:\1)?(\d\d)$/, "$1$2-$1$3")
    // After a number or a lone letter, an exclamation mark is a factorial.
    .replace(/["“”«»¿¡]|(?<![.?。])[.?。]$|(?<=\p{L}{2} ?)[!?]+$/gu, "")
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
  if (SPACED_WORD.test(wanted)) return given === wanted;
  if (withoutSpaces(given) === withoutSpaces(wanted)) return true;
  if (!/\d/.test(given + wanted)) return skeletonOf(given) === skeletonOf(wanted);
  const asked = normalise(prompt);
  return (
    isSameDate(given, wanted, asked) ??
    (isSameCount(given, wanted, asked) ||
      (skeletonOf(given) === skeletonOf(wanted) && areSameNumbers(given, wanted, asked)))
  );
}

/** Russian is typed with no stress marks and mostly without ё. One who does type them must have them right. */
function asUsuallyTyped(answer: string, typed: string): string {
  const unstressed = typed.includes("\u0301") ? answer : answer.replace(/(?<=\p{Script=Cyrillic})\u0301/gu, "");
  return /ё/i.test(typed) || /^(всё|нёбо)$/i.test(answer)
    ? unstressed
    : unstressed.replaceAll("ё", "е").replaceAll("Ё", "Е");
}

/** Plain figures may stand for raised or lowered ones, but a raised one is not a lowered one, and ss is not ß. */
function differInSigns(typed: string, answer: string): boolean {
  const [isRaised, isLowered] = [(text: string) => /[⁰¹²³⁴-⁹]|\^\d/.test(text), (text: string) => /[₀-₉]/.test(text)];
  const isSwapped = (one: string, other: string): boolean =>
    isRaised(one) && !isRaised(other) && isLowered(other) && !isLowered(one);
  return (
    isSwapped(typed, answer) ||
    isSwapped(answer, typed) ||
    (typed.includes("ß") !== answer.includes("ß") && /\p{Ll}/u.test(typed))
  );
}

/** Whether the two differ only in spacing, in the format of a number or a date, or in case that carries no meaning. */
export function isSameAnswer(typed: string, written: string, prompt: string): boolean {
  const answer = asUsuallyTyped(written, typed);
  return (
    isSameButForCase(typed, answer, prompt) &&
    !differInSigns(typed, answer) &&
    !differInMeaningfulCase(normalise(typed), normalise(answer))
  );
}
