import { trimmedParts, withoutAccents } from "../../core/text.js";
import { readTruth } from "../question-words.js";
import type { Sides } from "../questions.js";

// An answer as it is written may stand for several that are each right.

const ARTICLE = /^(?:to(?! the | an? )|an?|the) (?=\p{L}{2})/iu;
/** On a vocabulary card these show a word's gender, so only a question that is a sentence lets them go. */
const GENDERED_ARTICLE = /^(?:el|la|los|las|o|os|as) (?=\p{L}{3})/iu;
/** In these, the first word is no article, or changes the meaning. */
const FIXED_PHRASE =
  /^(a (few|little|lot|bit|priori|posteriori|cappella|major|minor|flat|sharp|band|level|and|or|to|is|positive|negative|veces|menudo|pie|menos|tiempo|través|causa|pesar|partir|mano|la|las|los|mí|ti|\S+é(?= |$))|to (and|me|you|him|her|us|them))(?!\p{L})/iu;

/** Such as `(m.)`, `(il/la)` or `(CO2)`, but not `(x+1)`, `(III)`, `(x)`, `(BC)` or `(not)`. */
const ASIDE =
  /(?:^|(?<=\p{L}{2}|\d|[^\0-\x7f])(?<!\b(?:sin|cos|tan|log|ln)) )\((?![IVX]+\)|[iv]{2,}\)|[a-eg-lo-uw-z]\)|not\b|BCE?\))\p{L}[\p{L}\p{M}\p{N} .,'/]*\)(?=$|[ ,;.])/gu;
/** The symbol or abbreviation in `Joule (J)` will do by itself. */
const SYMBOL = /^\p{L}[\p{L} -]{3,} \((?![IVX]+\)|(?:US|UK|BrE|AmE|[MF])\))(\p{Lu}[\p{Lu}\p{N}]{0,5}|\p{Lu}\p{Ll})\)$/u;
const EITHER_ARTICLE = /^(\p{L}{1,3})\/(\p{L}{1,3}) (?=\p{L})/u;
/** How a word in Chinese characters is said: `猫 (ねこ)`. */
const READING = /^[\p{Script=Han}\p{Script=Hiragana}]+ ?[(（]([\p{Script=Hiragana}\p{Script=Katakana}ー]+)[)）]$/u;

const ENDING = "a|as|os|e|es|s|euse|ne|le|te|se|in|innen|а|ая|ое|ые|ся";
const OPTIONAL_ENDING = new RegExp(`(\\p{L}\\p{Ll}{2,})(?:\\(-?(${ENDING})\\)|(?:/-?|, -)(${ENDING})(?!\\p{L}))`, "gu");
const OPTIONAL_LETTER = /(?<=\p{L}{2})\((\p{Ll})\)(?=\p{Ll})/gu;

/** A slash between two of these divides one by the other. */
const QUANTITY = new RegExp(
  `^(${[
    "distance|displacement|time|speed|velocity|acceleration|mass|volume|density|force|area|pressure|work|energy|power",
    "charge|current|voltage|resistance|frequency|wavelength|moles?|concentration|stress|strain|extension|length|weight",
    "momentum|opposite|adjacent|hypotenuse|opp|adj|hyp|rise|run|output|input|size|image|object|change|volts?|amps?|watts?",
    "met(re|er)s?|kilomet(re|er)s?|miles?|seconds?|minutes?|hours?|(kilo)?grams?|lit(re|er)s?|joules?|newtons?|coulombs?",
    "sin|cos|tan|distancia|tiempo|tempo|masa|massa|volumen|fuerza|forca|путь|расстояние|время|масса|объем|сила|площадь",
  ].join("|")})$`,
);
const UNIT = /^([kcdmnµμ]?(m|g|s|l|mol)|h|hr|min|sec|rad|rev|lb|ft|d[a-z]|к?[мгсчл]|моль|см|мин)$/i;
const ASKS_FOR_FORMULA =
  /formula|equation|\bunits?\b|calculat|how do you find|ratio\b|=|ecuacion|equacao|unidad|формул|единиц/;
const ASKS_FOR_SEVERAL = new RegExp(
  [
    "\\b(two|three|four|five|six|both|list|all|and|order|steps|stages|conjugate|define|test for|what happens|change)\\b",
    "\\b(what|which|who)( \\w+)? (are|were)\\b|\\b(name|give|state) [2-9]\\b",
    // A plural near the start, as in "Products of photosynthesis" or "Name the planets".
    "^(\\w+ )?\\w{2,}[^siu\\s]s (of|in) |^(name|give|state|identify) the( \\w+){0,2} \\w+[^siu\\s]s\\b",
    "\\b(cuales son|quais sao|dos|tres|cuatro|dois|duas|quatro)\\b|перечисл|какие |назови\\S* \\S+ы | (два|две|три|четыре) ",
  ].join("|"),
);

const ASKS_SOMETHING = /\?|^(name|give|state|put|write|describe)\b/;
const ASKS_FOR_ANY =
  /\b(an?|one|any|un|una|um|uma|means?|meaning|translate|word|say|answer|significa)\b|перев|значит|один/;

/** More than this is a list. */
const MOST_MEANINGS = 10;

/** On a vocabulary card, the prompt is only what is to be translated. */
const isSentence = (prompt: string): boolean => prompt.split(" ").length > 2;

export function dropArticle(text: string): string {
  return FIXED_PHRASE.test(text) ? text : text.replace(ARTICLE, "");
}

/** The meanings that a semicolon or a slash parts. An answer that is a list, a unit or a formula has just one. */
export function listMeanings({ prompt, answer }: Sides): string[] {
  const head = pickHead(answer);
  const asked = withoutAccents(prompt.toLowerCase());

  if (isSentence(prompt) && ASKS_FOR_SEVERAL.test(asked)) return [head];
  const parts = /\([^)]*;|=/.test(head) ? [head] : trimmedParts(head, ";");
  const meanings = parts.flatMap((part) =>
    isSentence(prompt) && ASKS_FOR_FORMULA.test(asked) ? part : splitAtSlashes(part),
  );
  // Three or more under a question are a list, unless it asks for any one of them or for a meaning.
  const isList = meanings.length > 2 && isSentence(prompt) && ASKS_SOMETHING.test(asked) && !ASKS_FOR_ANY.test(asked);
  const areOpposites = new Set(meanings.map(readTruth).filter((truth) => truth !== undefined)).size > 1;
  return isList || areOpposites || meanings.length > MOST_MEANINGS || parts.every((part) => /^[-−\d\s.,]+$/.test(part))
    ? [head]
    : meanings;
}

function splitAtSlashes(text: string): string[] {
  const parts = trimmedParts(text, new RegExp(`/(?!-?(?:${ENDING})(?!\\p{L}))(?![^(]*\\))`, "u"));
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

/** Some endings take the place of the word's own: `cansado/a` gives `cansada`. */
const REPLACED_ENDINGS: [ending: RegExp, replaced: RegExp][] = [
  [/^[ao]/, /(os?|e)$/],
  [/^euse$/, /eu[xr]$/],
  [/^(ая|ое|ые)$/, /..$/],
];

function withEndings(text: string): string[] {
  const joined = (stem: string, ending: string): string => {
    const [, replaced] = REPLACED_ENDINGS.find(([own]) => own.test(ending)) ?? [];
    return (replaced ? stem.replace(replaced, "") : stem) + ending;
  };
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
    (form) => [form.replace(SYMBOL, "$1"), form.replace(EITHER_ARTICLE, "$1 "), form.replace(EITHER_ARTICLE, "$2 ")],
    (form) => [dropArticle(form), isSentence(prompt) ? form.replace(GENDERED_ARTICLE, "") : form],
    (form) => (/equation|ecuaci|equaç|уравнени/i.test(prompt) ? [] : [form.replace(/^\p{L} ?= ?(?=[^=]+$)/u, "")]),
    (form) => [form.replace(/^(\d{3,4}) (г\.|году?)$|^([-\d.,]+) ?°$/, "$1$3")],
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
