import { withoutAccents } from "../core/text.js";
import { lowerWords } from "./names.js";

export interface StarterLevel {
  /** It is short enough for a button. */
  key: string;
  name: string;
  isInLanguage: boolean;
  subjects: { name: string; path: string }[];
}

export interface NamedStarters {
  level: StarterLevel;
  /** A bit for each of the level's subjects. */
  chosen: number;
  isLevelNamed: boolean;
}

/** These are exam boards, tiers, and the words that lead up to a subject. */
const ASIDES =
  /^(aqa|ocr|edexcel|wjec|eduqas|cie|cbse|ncert|higher|foundation|i|m|im|do|doing|take|taking|study|studying|de|do|по|levels|alevels?)$/;
const SHORTEST_START = 3;

const plainWords = (text: string): string[] => lowerWords(withoutAccents(text));

/** `bio` stands for Biology, and `mathematics` for Maths. */
function standsFor(word: string, subject: string): boolean {
  const [own = ""] = plainWords(subject);
  return word.length >= SHORTEST_START && (own.startsWith(word) || word.replace(/ematics$/, "s") === own);
}

/** The levels that a text names, or else those that have a subject that it names. */
export function findNamedStarters(levels: readonly StarterLevel[], text: string): NamedStarters[] {
  const words = plainWords(text.slice(0, 200));
  const found = levels.map((level) => ({
    level,
    chosen: level.subjects.reduce(
      (bits, { name }, place) => (words.some((word) => standsFor(word, name)) ? bits | (1 << place) : bits),
      0,
    ),
    isLevelNamed: new RegExp(`(^| )${plainWords(level.name).join(" ?")}s?( |$)`).test(words.join(" ")),
  }));
  const named = found.filter(({ isLevelNamed }) => isLevelNamed);
  return named.length > 0 ? named : found.filter(({ chosen }) => chosen !== 0);
}

/** `a level biology and chemistry aqa` says what someone studies. `GCSE Biology paper 1` is a name of their own. */
export function findStudiedStarters(levels: readonly StarterLevel[], text: string): NamedStarters | undefined {
  const [first] = /[>;=\n]/.test(text) ? [] : findNamedStarters(levels, text);
  if (!first?.isLevelNamed || first.chosen === 0) return undefined;
  const own = [first.level, ...first.level.subjects].flatMap(({ name }) => plainWords(name));
  const rest = plainWords(text).filter((word) => !own.some((other) => other === word || standsFor(word, other)));
  const isList = /,| (and|&|y|e|и) /.test(text);
  return rest.every((word) => !/\d/.test(word)) && (isList || rest.every((word) => ASIDES.test(word)))
    ? first
    : undefined;
}

export function listChosen({ subjects }: StarterLevel, chosen: number): StarterLevel["subjects"] {
  return subjects.filter((_, place) => chosen & (1 << place));
}
