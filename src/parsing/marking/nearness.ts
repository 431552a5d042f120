import damerauLevenshtein from "damerau-levenshtein";
import { foldCase, isSameButForCase, normalise } from "./sameness.js";

/** A slip in a shorter word is often another word. */
const SHORTEST_WITH_SLIP = 5;
const MOST_SLIPS = 2;
const LONGEST_COMPARED = 200;

const SMALL_WORD = /^(the|an?|to|of|and|or|el|los|las?|una?|os?|as|uma?|les?|une|der|die|das|il|de|y|e|и)$/;
const NEGATION = /^(not|no|non|never|dont|cant|isnt|nao|не|нет)$|n't$/;

/** Accents are dropped only from Latin, Greek and Cyrillic letters, with Hebrew and Arabic vowel signs. Elsewhere a mark makes another letter. */
function listBareWords(text: string): string[] {
  return foldCase(normalise(text))
    .normalize("NFD")
    .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]/g, "")
    .replace(/[ıłø]/g, (letter) => "ilo".charAt("ıłø".indexOf(letter)))
    .normalize("NFC")
    .replace(/(?<=\p{L})n't\b/gu, " not")
    .split(/[\s;]|,(?!\d)|(?<=\p{L}{2})[-/](?=\p{L}{2})|(?<=\d)(?=[%°])|°/u)
    .filter(Boolean);
}

/** Whether the typed text is a slip, lacks an accent, is a part of the answer or holds it, or has it in another order. */
export function isNear(typed: string, answer: string): boolean {
  const [given, wanted] = [listBareWords(typed), listBareWords(answer)];
  if (
    isSameButForCase(typed, answer) ||
    (!/\d/.test(typed) && given.join("").replace("not", "nt") === wanted.join("").replace("not", "nt"))
  )
    return true;
  if (given.some((word) => NEGATION.test(word)) !== wanted.some((word) => NEGATION.test(word))) return false;
  const [said = [], asked = []] = [given, wanted].map((words) => words.filter((word) => !SMALL_WORD.test(word)));
  const [fewer, more] = said.length <= asked.length ? [said, asked] : [asked, said];
  const missing = fewer.filter((word) => !more.includes(word));
  const isSlipped = (word: string): boolean => more.some((other) => isSlip(word, other));
  return fewer.some((word) => /[\p{L}\d]/u.test(word)) && missing.length <= MOST_SLIPS && missing.every(isSlipped);
}

/** Another first letter, or another ending in chemistry or grammar, makes another word: biotic and abiotic, nitrate and nitrite. */
function isSlip(one: string, other: string): boolean {
  const signsOf = (text: string): string => text.replace(/[\p{L}\p{M}']/gu, "");
  const maskEnding = (text: string): string => text.replace(/[aey](?=ne$)|[ai](?=[td]e$)|[aeio]$/, "_");
  const bySound = (text: string): string =>
    text
      .replaceAll("ph", "f")
      .replace(/^h|'/g, "")
      .replace(/(\p{L})\1/gu, "$1");
  const length = Math.max(one.length, other.length);
  return (
    length - signsOf(one).length >= SHORTEST_WITH_SLIP - Number([...one].sort().join() === [...other].sort().join()) &&
    length <= LONGEST_COMPARED &&
    Math.abs(one.length - other.length) <= MOST_SLIPS &&
    bySound(one)[0] === bySound(other)[0] &&
    signsOf(one) === signsOf(other) &&
    maskEnding(one) !== maskEnding(other) &&
    !/\p{Script=Han}|\([ivx]+\)/u.test(one) &&
    (bySound(one) === bySound(other) || damerauLevenshtein(one, other).steps === 1)
  );
}
