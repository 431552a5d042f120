import { withoutAccents } from "../../core/text.js";
import type { Sides } from "../questions.js";

// An answer as it is written may stand for several that are each right.

const ARTICLE = /^(?:to|an?|the) (?=\p{L}{2})/iu;
/** In these, the first word is no article, or changes the meaning. */
const FIXED_PHRASE =
  /^(a (few|little|lot|bit|priori|posteriori|cappella|major|minor|flat|sharp|band|level|and|or|to|is|positive|negative)|to (and|me|you|him|her|us|them))\b/i;

/** Such as `(m.)` or `(il/la)`, but not `(x+1)`, `(III)`, `(x)` or `(not)`. */
const ASIDE = /(?:^|(?<=\p{L}{2}|\d|[^\0-\x7f]) )\((?![IVX]+\)|[^mfnv]\)|not\))[\p{L}\p{M} .,'/]+\)(?=$|[ ,;.])/gu;
/** How a word in Chinese characters is said: `猫 (ねこ)`. */
const READING = /^[\p{Script=Han}\p{Script=Hiragana}]+ ?[(（]([\p{Script=Hiragana}\p{Script=Katakana}ー]+)[)）]$/u;

const ENDING = "a|as|os|e|es|s|ne|le|te|se|in|innen|а|ая|ое|ые|ся";
const OPTIONAL_ENDING = new RegExp(`(\\p{L}\\p{Ll}{2,})(?:\\(-?(${ENDING})\\)|(?:/-?|, -)(${ENDING})(?!\\p{L}))`, "gu");
const OPTIONAL_LETTER = /(?<=\p{L}{2})\((\p{Ll})\)(?=\p{Ll})/gu;

/** A slash between two of these divides one by the other. */
const QUANTITY = new RegExp(
  `^(${[
    "distance|displacement|time|speed|velocity|acceleration|mass|volume|density|force|area|pressure|work|energy|power",
    "charge|current|voltage|resistance|frequency|wavelength|moles?|concentration|stress|strain|extension|length|weight",
    "momentum|opposite|adjacent|hypotenuse|opp|adj|hyp|rise|run|output|input|profit|revenue|cost|price|quantity|total|size",
    "met(re|er)s?|kilomet(re|er)s?|miles?|seconds?|minutes?|hours?|(kilo)?grams?|lit(re|er)s?|joules?|newtons?|coulombs?",
    "sin|cos|tan|distancia|tiempo|tempo|masa|massa|volumen|fuerza|forca|путь|расстояние|время|масса|объем|сила|площадь",
  ].join("|")})$`,
);
const UNIT = /^([kcdmnµμ]?(m|g|s|l|mol)|h|hr|min|sec|rad|rev|lb|ft|d[a-z]|к?[мгсчл]|моль|см|мин)$/i;
const ASKS_FOR_FORMULA = /formula|equation|\bunits?\b|calculat|ratio\b|=|ecuacion|equacao|unidad|формул|единиц/;
const ASKS_FOR_SEVERAL =
  /\b(two|three|four|five|six|both|list|all|(what|which|who)( \w+)? (are|were)|(name|give|state|identify) the( \w+){0,2} \w+[^siu\s]s|cuales son|quais sao|dos|tres|cuatro|dois|duas|quatro)\b|перечисл|какие | (два|две|три|четыре) /;

/** More than this is a list. */
const MOST_MEANINGS = 10;

export function dropArticle(text: string): string {
  return FIXED_PHRASE.test(text) ? text : text.replace(ARTICLE, "");
}

/** The meanings that a semicolon or a slash parts. An answer that is a list, a unit or a formula has just one. */
export function listMeanings({ prompt, answer }: Sides): string[] {
  const head = pickHead(answer);
  const asked = withoutAccents(prompt.toLowerCase());
  // On a vocabulary card, such a word is only what is to be translated.
  const isSentence = asked.split(" ").length > 2;
  if (isSentence && ASKS_FOR_SEVERAL.test(asked)) return [head];
  const parts = /\([^)]*;|=/.test(head) ? [head] : head.split(";").map((part) => part.trim());
  const meanings = parts.flatMap((part) => (isSentence && ASKS_FOR_FORMULA.test(asked) ? part : splitAtSlashes(part)));
  return meanings.length > MOST_MEANINGS || parts.every((part) => /^[-−\d\s.,]+$/.test(part)) ? [head] : meanings;
}

function splitAtSlashes(text: string): string[] {
  const parts = text.split(new RegExp(`/(?!-?(?:${ENDING})(?!\\p{L}))(?![^(]*\\))`, "u")).map((part) => part.trim());
  const wordsIn = (part: string): string[] => dropArticle(part.replace(ASIDE, "").trim()).split(" ");
  const isWords = (part: string): boolean =>
    /^[\p{L}\p{M} '’()/.,¿?¡!-]+$/u.test(part) && /\p{Ll}{2}|\p{Lu}\p{Ll}|\p{Lo}/u.test(part);
  const isMeasure = (part: string): boolean =>
    wordsIn(withoutAccents(part.toLowerCase())).some((word) => QUANTITY.test(word) || UNIT.test(word));
  // In "sodium/potassium pump", the slash parts two words and not two meanings.
  const areWhole = text.includes(" / ") || new Set(parts.map((part) => wordsIn(part).length)).size === 1;
  return areWhole && parts.every(isWords) && !parts.every(isMeasure) ? parts : [text];
}

/** The first line, where the rest only illustrates it. Lines of about one length are a list, which is wanted whole. */
function pickHead(answer: string): string {
  const [first = "", second] = answer.split("\n");
  if (second === undefined || /[:,]$|^([-•*]|\d+[.)]) /.test(first)) return answer;
  const isExample = /[.!?。]$/.test(second) && !/[.!?。]$/.test(first);
  const isRemark = /^[([/]|^\p{L}+[.:] /u.test(second) && !/^[([/]|^\p{L}+[.:] /u.test(first);
  return isExample || isRemark || second.split(" ").length >= first.split(" ").length + 4 ? first : answer;
}

function withEndings(text: string): string[] {
  const joined = (stem: string, ending: string): string =>
    (/^[ao]/.test(ending) ? stem.replace(/(os?|e)$/, "") : /^(ая|ое|ые)$/.test(ending) ? stem.slice(0, -2) : stem) +
    ending;
  return [
    text.replace(OPTIONAL_ENDING, "$1").replace(OPTIONAL_LETTER, ""),
    text.replace(OPTIONAL_ENDING, (_, stem, one, other) => joined(stem, one ?? other)).replace(OPTIONAL_LETTER, "$1"),
  ];
}

/** Every way of giving the answer that is right, apart from spacing, case and the formats of numbers and dates. */
export function listForms(question: Sides): string[] {
  const { prompt, answer } = question;
  const steps: ((form: string) => string[])[] = [
    withEndings,
    (form) => [form.replace(ASIDE, "").trim(), form.replace(ASIDE, (aside) => aside.replace(/[()]/g, ""))],
    (form) => [READING.exec(form)?.[1] ?? form, READING.test(form) ? form.replace(/ ?[(（].*/, "") : form],
    (form) => [dropArticle(form), dropArticle(dropArticle(form))],
    (form) => [form.replace(/^\p{L} ?= ?(?=[^=]+$)/u, "")],
  ];
  const forms = new Set([answer, pickHead(answer), ...listMeanings(question), ...gapsIn(prompt, answer)]);
  for (const step of steps) for (const form of [...forms].flatMap(step)) forms.add(form);
  return [...forms].filter((form) => form.trim());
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
