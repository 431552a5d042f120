import damerauLevenshtein from "damerau-levenshtein";
import { asciiNumerals, tidy } from "../core/text.js";
import type { Question } from "./questions.js";

/** A `slip` counts as right, and is shown. */
export type Verdict = "right" | "slip" | "wrong";

const NUMBER =
  /(?:(?<![\p{L}\d)])[-+])?(?:\d{1,3}(?:[ ']\d{3})+(?!\d)|\d+(?:[.,]\d+)*|[.,]\d+)(?:\/\d+)?(?:e[-+]?\d+| ?[x×*] ?10\^[-+]?\d+)?/gu;
/** A slip in a shorter word is often another word. */
const SHORTEST_WITH_SLIP = 5;
const SHORTEST_WITH_TWO_SLIPS = 14;
const LONGEST_COMPARED = 200;

/** `others` are answers that are known to be different ones, such as alkene beside alkane. */
export function judgeAnswer(
  typed: string,
  { prompt, answer, wrongChoices }: Question,
  others: readonly string[] = [],
): Verdict {
  const given = partsOf(typed);
  const accepted = acceptedForms(prompt, answer ?? "")
    .map(partsOf)
    .filter(({ numbers }) => areSameNumbers(given.numbers, numbers));
  if (accepted.some(({ words }) => words === given.words)) return "right";
  if ([...wrongChoices, ...others].some((other) => partsOf(other).words === given.words)) return "wrong";
  return accepted.some(({ words }) => isSlip(withoutAccents(given.words), withoutAccents(words))) ? "slip" : "wrong";
}

/** The whole, its first line, any one of several meanings, each without its brackets, or what fills the gaps. */
function acceptedForms(prompt: string, answer: string): string[] {
  const [firstLine = ""] = answer.split("\n");
  const meanings = [answer, firstLine, ...firstLine.split(/;| \/ /)];
  return [
    ...meanings,
    ...meanings.map((meaning) => meaning.replace(/ \(.*?\)|^\(.*?\) /g, "")),
    ...gapsIn(prompt, answer),
  ].filter((form) => form.trim());
}

/** A cloze card's answer is its front with the gaps filled. */
function gapsIn(prompt: string, answer: string): string[] {
  const [lead = "", ...pieces] = prompt.split(/\[[^\]]*\]/);
  if (pieces.length === 0 || !answer.startsWith(lead)) return [];
  let start = lead.length;
  const gaps = pieces.map((piece) => {
    const found = piece ? answer.indexOf(piece, start + 1) : `${answer}\n`.indexOf("\n", start);
    const gap = found < 0 ? "" : answer.slice(start, found);
    start = found + piece.length;
    return gap;
  });
  return gaps.includes("") ? [] : [gaps.join(", "), [...new Set(gaps)].join(", ")];
}

/** The text with a sign for each number, and the values that each number could have. */
function partsOf(text: string): { words: string; numbers: number[][] } {
  const raised = tidy(text)
    .replace(/[⁰¹²³⁴-⁹⁻]+/g, (power) => `^${power}`)
    .normalize("NFKC");
  const plain = asciiNumerals(raised)
    .toUpperCase()
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/^["“¿¡]+|["”.!?。]+$/g, "");
  const numbers = (plain.match(NUMBER) ?? []).map(valuesOf);
  return {
    words: plain.replace(NUMBER, "#").replace(/[\s,^]|(?<=\p{L})-(?=\p{L})/gu, "") || plain || tidy(text),
    numbers,
  };
}

/** `1,000` may be a thousand or one, so it has both values. */
function valuesOf(text: string): number[] {
  const [, digits = "", divisor = "1", power = "0"] =
    /^([^/ex×*]+?)(?:\/(\d+))?(?:(?:e| ?[x×*] ?10\^)(.+))?$/.exec(text) ?? [];
  const joined = digits.replace(/[ ']/g, "");
  const isGrouped = /^[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*$|^[-+]?\d{1,2}(,\d\d)+,\d{3}$/.test(joined);
  const decimal = joined.replace(/[.,](?=.*[.,])/g, "").replace(",", ".");
  const hasOneSign = joined.replace(/[^.,]/g, "").length === 1;
  const readings = isGrouped ? [joined.replace(/[.,]/g, ""), ...(hasOneSign ? [decimal] : [])] : [decimal];
  return readings.map((reading) => Number((Number(`${reading}e${power}`) / Number(divisor)).toPrecision(12)));
}

function areSameNumbers(given: number[][], wanted: number[][]): boolean {
  return (
    given.length === wanted.length &&
    given.every((values, index) => values.some((value) => wanted[index]?.includes(value)))
  );
}

/** Only of Latin, Greek and Cyrillic letters, and Hebrew and Arabic vowel signs. Elsewhere a mark makes another letter. */
function withoutAccents(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]/g, "")
    .replace(/ı/g, "i")
    .replace(/ł/g, "l")
    .replace(/ø/g, "o")
    .normalize("NFC");
}

function isSlip(given: string, wanted: string): boolean {
  if (given === wanted) return true;
  const signsOf = (text: string): string => text.replace(/[\p{L}\p{M}']/gu, "");
  const length = wanted.length - signsOf(wanted).length;
  if (
    length < SHORTEST_WITH_SLIP ||
    length > LONGEST_COMPARED ||
    signsOf(given) !== signsOf(wanted) ||
    /\p{Script=Han}/u.test(wanted)
  )
    return false;
  const allowed = length < SHORTEST_WITH_TWO_SLIPS ? 1 : 2;
  return Math.abs(given.length - wanted.length) <= allowed && damerauLevenshtein(given, wanted).steps <= allowed;
}
