import damerauLevenshtein from "damerau-levenshtein";
import { asciiNumerals, tidy } from "../core/text.js";
import type { Question } from "./questions.js";

/** A `slip` counts as right, and is shown. */
export type Verdict = "right" | "slip" | "wrong";

const NUMBER =
  /(?:(?<![\p{L}\d)])[-+])?(?:\d{1,3}(?:[ ']\d{3})+(?!\d)|\d+(?:[.,]\d+)*|[.,]\d+)(?:\/\d+)?(?:e[-+]?\d+| ?[x×*] ?10\^[-+]?\d+)?/gu;
/** A slip in a shorter word is often another word. */
const SHORTEST_WITH_SLIP = 5;
const MOST_SLIPS = 2;
const LONGEST_COMPARED = 200;
/** Such as `(m.)`, but not `(x+1)` or `(III)`. */
const ASIDE = /(?:^| )\((?![IVX]+\))[\p{L}\p{M} .,']+\)/gu;

/** `others` are answers that are known to be different ones. */
export function judgeAnswer(
  typed: string,
  { prompt, answer, wrongChoices }: Question,
  others: readonly string[] = [],
): Verdict {
  // Case alone may tell a wrong choice from the answer, as with Co and CO.
  if (wrongChoices.includes(tidy(typed))) return "wrong";
  const forms = acceptedForms(prompt, answer ?? "").map(plainOf);
  const given = plainOf(typed);
  if (forms.some((form) => withoutSpaces(form) === withoutSpaces(given))) return "right";
  const accepted = forms.filter((form) => areSameNumbers(given, form));
  const isGiven = (form: string): boolean => wordsOf(form).join("") === wordsOf(given).join("");
  if (accepted.some(isGiven)) return "right";
  if ([...wrongChoices, ...others].map(plainOf).some(isGiven)) return "wrong";
  const bareWords = (form: string): string[] => wordsOf(withoutAccents(form));
  return accepted.some((form) => hasOnlySlips(bareWords(given), bareWords(form))) ? "slip" : "wrong";
}

/** The whole, its first line, any one of several meanings, each without its asides, or what fills the gaps. */
function acceptedForms(prompt: string, answer: string): string[] {
  const [firstLine = ""] = answer.split("\n");
  const meanings = [answer, firstLine, ...firstLine.split(";")];
  return [...meanings, ...meanings.map((meaning) => meaning.replace(ASIDE, "")), ...gapsIn(prompt, answer)].filter(
    (form) => form.trim(),
  );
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

function plainOf(text: string): string {
  const raised = tidy(text)
    .replace(/[⁰¹²³⁴-⁹⁻]+/g, (power) => `^${power}`)
    .normalize("NFKC");
  const plain = asciiNumerals(raised)
    .toUpperCase()
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[–—−]/g, "-")
    .replace(/^["“¿¡]+|^the |["”.!?。]+$/g, "")
    .replace(/(?<=\d) ?\/ ?(?=\d)/g, "/")
    .replace(/(?<![x×*] ?|[\d.,])10\^/g, "1e");
  return plain || tidy(text);
}

const withoutSpaces = (plain: string): string => plain.replace(/(?<!\d) | (?!\d)/g, "");

/** With a sign in place of each number. */
function wordsOf(plain: string): string[] {
  return plain
    .replace(NUMBER, "#")
    .split(/[\s,^]|(?<=\p{L})-(?=\p{L})/u)
    .filter(Boolean);
}

/** As typed, `1,000` may be a thousand or one. In an answer, it is a thousand and `3.142` is a decimal. */
function valuesOf(text: string, isTyped: boolean): number[] {
  const [, digits = "", divisor = "1", power = "0"] =
    /^([^/ex×*]+?)(?:\/(\d+))?(?:(?:e| ?[x×*] ?10\^)(.+))?$/.exec(text) ?? [];
  const joined = digits.replace(/[ ']/g, "");
  const isGrouped = /^[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*$|^[-+]?\d{1,2}(,\d\d)+,\d{3}$/.test(joined);
  const signs = joined.replace(/[^.,]/g, "");
  const readings = [
    isGrouped && (isTyped || signs !== "." || joined.endsWith("00")) && joined.replace(/[.,]/g, ""),
    (!isGrouped || signs === "." || (isTyped && signs === ",")) &&
      joined.replace(/[.,](?=.*[.,])/g, "").replace(",", "."),
  ].filter((reading) => reading !== false);
  return readings.map((reading) => Number((Number(`${reading}e${power}`) / Number(divisor)).toPrecision(12)));
}

function areSameNumbers(typed: string, answer: string): boolean {
  const given = (typed.match(NUMBER) ?? []).map((text) => valuesOf(text, true));
  const wanted = (answer.match(NUMBER) ?? []).map((text) => valuesOf(text, false));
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

function hasOnlySlips(given: string[], wanted: string[]): boolean {
  if (given.join("") === wanted.join("")) return true;
  const differing = wanted.flatMap((word, index) => (word === given[index] ? [] : { word, typed: given[index] ?? "" }));
  return (
    given.length === wanted.length &&
    differing.length <= MOST_SLIPS &&
    differing.every(({ typed, word }) => isSlip(typed, word))
  );
}

/** Another first letter or another vowel in the ending makes another word: biotic and abiotic, nitrate and nitrite. */
function isSlip(typed: string, word: string): boolean {
  const signsOf = (text: string): string => text.replace(/[\p{L}\p{M}']/gu, "");
  const maskEnding = (text: string): string => text.replace(/[aeiouy](?=.{0,2}$)/g, "_");
  const length = word.length - signsOf(word).length;
  return (
    length >= SHORTEST_WITH_SLIP &&
    Math.max(length, typed.length) <= LONGEST_COMPARED &&
    typed[0] === word[0] &&
    signsOf(typed) === signsOf(word) &&
    maskEnding(typed) !== maskEnding(word) &&
    !/\p{Script=Han}|\([ivx]+\)/u.test(word) &&
    damerauLevenshtein(typed, word).steps === 1
  );
}
