import { type Message, message } from "../core/message.js";
import { type Refusal, refusal, textRefusal } from "../core/refusal.js";
import { plainInput } from "../core/text.js";
import type { GradeTable } from "../scheduling/grades.js";
import { GRADE_TABLES, gradeMark } from "../scheduling/grades.js";
import { isQuality, type Mark, RATINGS } from "../scheduling/mark.js";
import { englishFrom, wordsFrom } from "./glossary.js";
import { GRADE_NAME } from "./grade-table.js";
import { ENGLISH_WORDS as WORDS, wordsOf } from "./vocabulary.js";

/** A number with no scale: 8 may be 8/10, 8% or a grade. */
export interface BareNumber {
  kind: "number";
  value: number;
}

/** A grade that has yet to be looked up in its subject's table. */
export interface NamedGrade {
  kind: "named grade";
  name: string;
}

/** A mark as it was typed. A score or a percentage here may lie outside its range. */
export type TypedMark = Mark | BareNumber | NamedGrade;

const EXAMPLE = message("parsing.example.score");
const PERCENT_EXAMPLE = message("parsing.example.percent");
const anyOf = (words: string[]): string => `(?:${words.join("|")})`;
const inAnyLanguage = (kind: "correct" | "wrong" | "missed" | "outOf" | "percent"): string =>
  anyOf([...wordsOf(WORDS[kind]), ...wordsFrom(({ marks }) => marks[kind])]);
const NUMBER = String.raw`[-+]?(?:\d{1,9}(?:[.,]\d{1,20})?|\.\d{1,20})`;
const [CORRECT, WRONG, OUT_OF] = (["correct", "wrong", "outOf"] as const).map(inAnyLanguage);
const COUNTED = `(?:${CORRECT}|${anyOf(wordsFrom(({ marks }) => marks.units))})`;
const OTHER_OUT_OF = anyOf(wordsFrom(({ marks }) => marks.outOf));
/** "Out of" in each language, as part of a pattern. */
export const OUT_OF_WORDS: string = `(?:out of|${OTHER_OUT_OF})`;
const SCORE = new RegExp(`^(${NUMBER}) ?(?:/|\\\\|(?:${COUNTED} )?${OUT_OF}) ?(${NUMBER})(?: ${COUNTED})?$`);
const [RIGHT_ONES, WRONG_ONES] = [`(?<correct>\\d{1,9}) ${CORRECT}`, `(?<wrong>\\d{1,9}) ${WRONG}`];
const CORRECT_THEN_WRONG = new RegExp(`^${RIGHT_ONES},? (?:\\p{L}+ )?${WRONG_ONES}$`, "u");
const WRONG_THEN_CORRECT = new RegExp(`^${WRONG_ONES},? (?:\\p{L}+ )?${RIGHT_ONES}$`, "u");
/** `8 wrong out of 20`, `errei 8 de 20` and `8/20 wrong`. In `8/20 mal`, the word is a verdict. */
const WRONG_OUT_OF = [
  `(\\d{1,9}) ${WRONG} ${OUT_OF} (\\d{1,9})`,
  `${inAnyLanguage("missed")} (\\d{1,9}) ${OUT_OF} (\\d{1,9})(?: ${COUNTED})?`,
  `(\\d{1,9}) ?(?:/|${OUT_OF}) ?(\\d{1,9}) (?!mal$)${WRONG}`,
].map((form) => `^${form}$`);
const COUNT_OF_WRONG = new RegExp(WRONG_OUT_OF.join("|"));
const PERCENT = new RegExp(`^(${NUMBER}) ?(?:%|${inAnyLanguage("percent")})$`);
const BARE_NUMBER = new RegExp(`^${NUMBER}$`);
const QUALITY = /^q(\d{1,2})$/;
const GRADE = new RegExp(`^${anyOf(wordsOf(WORDS.grade))} ([a-z][*+-]?|\\d[+-]?)$`);
const SIGNED_NUMBER_GRADE = /^\d[+-]$/;
/** `5 of 12` may be part of a name, as `5/12` hardly is. */
const LOOSE_SCORE = /^\S+ \p{L}+ \S+$/u;
/** The other languages have only that form, so there it is the total that tells: `Parte 1 de 2`, `Ley 100 de 1993`. */
const USUAL_SCORE = new RegExp(` ${OTHER_OUT_OF} (?:[5-9]|\\d{2,3}|1000)$`);
const LABEL = anyOf(wordsFrom(({ marks }) => marks.labels));
const MARK_NAMES = englishFrom(({ markNames }) => markNames);
/** `nota 8` and `8 баллов` say no more than the number. */
const LABELLED = new RegExp(`^${LABEL} (?=\\d)|(?<=^[\\d.,]+) (?:puntos|pontos|балл(?:а|ов)?)$`);

/** Figures as they are said: `6 y medio`, `un 6 con 5`, `6'5` and `4 с минусом`. */
const SPOKEN_FIGURES: readonly [RegExp, string][] = [
  [new RegExp(`^(\\d+) ${anyOf(wordsFrom(({ marks }) => marks.andAHalf))}(?= |$)`), "$1.5"],
  [/^(?:un (\d+) con |(\d+)(?: coma | v[ií]rgula |'))(?=\d\d?(?:[ /]|$))/, "$1$2."],
  [/^(\d) с минусом$/, "$1-"],
  [/^(\d) с плюсом$/, "$1+"],
];

const LABELLED_LETTER = new RegExp(`^${LABEL} ([a-zавсе])([*+-]?)$`);
/** On a Russian keyboard, a grade is typed as the letter that looks like it. */
const LATIN_LETTERS: Record<string, string> = { а: "a", в: "b", с: "c", е: "e" };

/** The comma of `30 correct, 10 wrong` parts nothing. */
export const COMMA_IN_TALLY: RegExp = new RegExp(
  `(?<=\\d (?:${CORRECT}|${WRONG})),(?= ?\\d+ (?:${CORRECT}|${WRONG}))`,
  "gi",
);

const toNumber = (text = ""): number => Number(text.replace(",", "."));
const ratingNamed = (word: string): Mark | undefined => {
  const quality = RATINGS[WORDS.ratings.indexOf(word)]?.[1];
  return quality === undefined ? undefined : { kind: "quality", quality };
};
const tallyIn = (plain: string): Record<string, string> | undefined =>
  (CORRECT_THEN_WRONG.exec(plain) ?? WRONG_THEN_CORRECT.exec(plain))?.groups;

export function inEnglish(plain: string): string {
  const [, letter, sign] = LABELLED_LETTER.exec(plain) ?? [];
  if (letter) return `grade ${LATIN_LETTERS[letter] ?? letter}${sign}`;
  if (!/\d/.test(plain)) return MARK_NAMES.get(plain) ?? plain;
  const [, wrong, total] = COUNT_OF_WRONG.exec(plain)?.filter(Boolean) ?? [];
  if (wrong) return `${Number(total) - Number(wrong)}/${total}`;
  return SPOKEN_FIGURES.reduce((text, [spoken, figures]) => text.replace(spoken, figures), plain.replace(LABELLED, ""));
}

/**
 * Whether text in lower case and ASCII digits has the shape of a mark, valid or not. A doubtful one could as well end
 * a name: `Chapter 12`, `Giffen good`, `Piano grade 5`.
 */
export function markShape(text: string): "certain" | "doubtful" | undefined {
  const plain = inEnglish(text);
  if (SCORE.test(plain)) return LOOSE_SCORE.test(plain) && !USUAL_SCORE.test(plain) ? "doubtful" : "certain";
  if (GRADE.test(plain)) return /\d/.test(plain) ? "doubtful" : "certain";
  if (PERCENT.test(plain) || QUALITY.test(plain) || tallyIn(plain)) return "certain";
  return BARE_NUMBER.test(plain) || SIGNED_NUMBER_GRADE.test(plain) || ratingNamed(plain) ? "doubtful" : undefined;
}

const SCORE_SIGN = new RegExp(`[/%％٪]|out of|\\d ${OTHER_OUT_OF} \\d`, "i");

/** A quick test, before a line is read in full. */
export function mayHoldScore(text: string): boolean {
  return SCORE_SIGN.test(text);
}

/** The number of a total such as `/20`, `out of 20` or `из 20`. */
export function withoutOutOf(total: string): string {
  return total.replace(new RegExp(`^\\s*(?:/|${OUT_OF_WORDS})`, "i"), "");
}

/** Whether text in lower case is a rating, in any language. */
export function isRatingName(text: string): boolean {
  return WORDS.ratings.includes(MARK_NAMES.get(text) ?? text);
}

/** Reads text that is known to be a mark, so a grade needs no word before it. */
export function readTypedMark(text: string): TypedMark {
  const plain = inEnglish(plainInput(text).replace(/(?<=\S)[.!]+$/, ""));
  const tally = tallyIn(plain);
  const [, score = tally?.correct, total] = SCORE.exec(plain) ?? [];
  if (score) {
    const outOf = tally ? toNumber(score) + toNumber(tally.wrong) : toNumber(total);
    if (outOf <= 0) throw refusal("parsing.mark.badTotal", { outOf }, EXAMPLE);
    return { kind: "score", score: toNumber(score) || 0, outOf };
  }
  const [, percent] = PERCENT.exec(plain) ?? [];
  if (percent) return { kind: "percent", percent: toNumber(percent) || 0 };
  if (BARE_NUMBER.test(plain)) return { kind: "number", value: toNumber(plain) };

  const quality = Number(QUALITY.exec(plain)?.[1]);
  if (isQuality(quality)) return { kind: "quality", quality };
  if (QUALITY.test(plain))
    throw refusal("parsing.mark.qualityTooHigh", { quality: plain }, message("parsing.example.quality"));
  const name = GRADE.exec(plain)?.[1] ?? plain;
  const rating = ratingNamed(plain);
  if (!rating && !GRADE_NAME.test(name)) throw unreadable(text);
  return rating ?? { kind: "named grade", name };
}

/** For a file, where there is no asking: a mark must be in range, and a grade is a standard one or states its worth. */
export function readMark(text: string): Mark | BareNumber {
  const [, grade = "", worth] = /^([^=]+)=([\d.]+)$/.exec(text.trim()) ?? [];
  if (GRADE_NAME.test(grade) && Number(worth) <= 100) return { kind: "grade", grade, percent: Number(worth) };
  const typed = readTypedMark(text);
  if (typed.kind !== "named grade") return typed.kind === "number" ? typed : inRange(typed);
  const mark = gradeMark(GRADE_TABLES.standard, typed.name);
  if (mark) return mark;
  throw unreadable(text);
}

export function namedGradeMark(table: GradeTable, name: string): Mark {
  const mark = gradeMark(table, name);
  if (mark) return mark;
  if (name.replace(/[*+-]/g, "").length > 1) throw unreadable(name);
  const grades = table.map(([grade]) => grade).join(", ");
  throw refusal("parsing.mark.unknownGrade", { grades, grade: name.toUpperCase() }, message("parsing.example.grade"));
}

export function inRange(mark: Mark): Mark {
  if (mark.kind === "score") return scoreMark(mark.score, mark.outOf);
  return mark.kind === "percent" ? percentMark(mark.percent) : mark;
}

function unreadable(text: string): Refusal {
  return textRefusal("parsing.mark.unreadable", text, EXAMPLE);
}

export function scoreMark(score: number, outOf: number): Mark {
  if (outOf <= 0) throw refusal("parsing.mark.badTotal", { outOf }, EXAMPLE);
  checkRange(score, outOf, `${score}/${outOf}`, EXAMPLE);
  return { kind: "score", score: Math.abs(score), outOf };
}

export function percentMark(percent: number): Mark {
  checkRange(percent, 100, `${percent}%`, PERCENT_EXAMPLE);
  return { kind: "percent", percent: Math.abs(percent) };
}

function checkRange(value: number, full: number, mark: string, example: Message): void {
  if (value < 0 || value > full)
    throw refusal(value < 0 ? "parsing.mark.belowZero" : "parsing.mark.overFull", { mark }, example);
}
