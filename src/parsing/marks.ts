import { message } from "../core/message.js";
import { Refusal } from "../core/refusal.js";
import { asciiNumerals, excerpt, tidy } from "../core/text.js";
import type { GradeTable } from "../scheduling/grades.js";
import { GRADE_TABLES, gradeMark } from "../scheduling/grades.js";
import { isQuality, type Mark, RATINGS } from "../scheduling/mark.js";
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
const anyOf = (list: string): string => `(?:${wordsOf(list).join("|")})`;
const NUMBER = String.raw`[-+]?(?:\d{1,9}(?:[.,]\d{1,20})?|\.\d{1,20})`;
const [CORRECT, WRONG, OUT_OF] = [WORDS.correct, WORDS.wrong, WORDS.outOf].map(anyOf);
const SCORE = new RegExp(`^(${NUMBER}) ?(?:/|\\\\|(?:${CORRECT} )?${OUT_OF}) ?(${NUMBER})(?: ${CORRECT})?$`);
const CORRECT_THEN_WRONG = new RegExp(
  `^(?<correct>\\d{1,9}) ${CORRECT},? (?:\\p{L}+ )?(?<wrong>\\d{1,9}) ${WRONG}$`,
  "u",
);
const WRONG_THEN_CORRECT = new RegExp(
  `^(?<wrong>\\d{1,9}) ${WRONG},? (?:\\p{L}+ )?(?<correct>\\d{1,9}) ${CORRECT}$`,
  "u",
);
const PERCENT = new RegExp(`^(${NUMBER}) ?(?:%|${anyOf(WORDS.percent)})$`);
const BARE_NUMBER = new RegExp(`^${NUMBER}$`);
const QUALITY = /^q(\d{1,2})$/;
const GRADE = new RegExp(`^${anyOf(WORDS.grade)} ([a-z][*+-]?|\\d[+-]?)$`);
const SIGNED_NUMBER_GRADE = /^\d[+-]$/;
/** `5 of 12` may be part of a name, as `5/12` hardly is. */
const LOOSE_SCORE = /^\S+ \p{L}+ \S+$/u;

/** The comma of `30 correct, 10 wrong` parts nothing. */
export const COMMA_IN_TALLY: RegExp = new RegExp(
  `(?<=\\d (?:${CORRECT}|${WRONG})),(?= ?\\d+ (?:${CORRECT}|${WRONG}))`,
  "gi",
);

const normalise = (text: string): string => asciiNumerals(tidy(text)).toLowerCase();
const toNumber = (text = ""): number => Number(text.replace(",", "."));
const ratingNamed = (word: string): Mark | undefined => {
  const quality = RATINGS[WORDS.ratings.indexOf(word)]?.[1];
  return quality === undefined ? undefined : { kind: "quality", quality };
};
const tallyIn = (plain: string): Record<string, string> | undefined =>
  (CORRECT_THEN_WRONG.exec(plain) ?? WRONG_THEN_CORRECT.exec(plain))?.groups;

/**
 * Whether text in lower case and ASCII digits has the shape of a mark, valid or not. A doubtful one could as well end
 * a name: `Chapter 12`, `Giffen good`, `Piano grade 5`.
 */
export function markShape(plain: string): "certain" | "doubtful" | undefined {
  if (SCORE.test(plain)) return LOOSE_SCORE.test(plain) ? "doubtful" : "certain";
  if (GRADE.test(plain)) return /\d/.test(plain) ? "doubtful" : "certain";
  if (PERCENT.test(plain) || QUALITY.test(plain) || tallyIn(plain)) return "certain";
  return BARE_NUMBER.test(plain) || SIGNED_NUMBER_GRADE.test(plain) || ratingNamed(plain) ? "doubtful" : undefined;
}

/** Reads text that is known to be a mark, so a grade needs no word before it. */
export function readTypedMark(text: string): TypedMark {
  const plain = normalise(text).replace(/(?<=\S)[.!]+$/, "");
  const tally = tallyIn(plain);
  const [, score = tally?.correct, total] = SCORE.exec(plain) ?? [];
  if (score) {
    const outOf = tally ? toNumber(score) + toNumber(tally.wrong) : toNumber(total);
    if (outOf <= 0) throw new Refusal(message("parsing.mark.badTotal", { outOf }), EXAMPLE);
    return { kind: "score", score: toNumber(score) || 0, outOf };
  }
  const [, percent] = PERCENT.exec(plain) ?? [];
  if (percent) return { kind: "percent", percent: toNumber(percent) || 0 };
  if (BARE_NUMBER.test(plain)) return { kind: "number", value: toNumber(plain) };

  const quality = Number(QUALITY.exec(plain)?.[1]);
  if (isQuality(quality)) return { kind: "quality", quality };
  if (QUALITY.test(plain))
    throw new Refusal(message("parsing.mark.qualityTooHigh", { quality: plain }), message("parsing.example.quality"));
  const name = GRADE.exec(plain)?.[1] ?? plain;
  const mark = ratingNamed(plain) ?? (GRADE_NAME.test(name) ? ({ kind: "named grade", name } as const) : undefined);
  if (mark) return mark;
  throw unreadable(text);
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
  throw new Refusal(
    message("parsing.mark.unknownGrade", { grades, grade: name.toUpperCase() }),
    message("parsing.example.grade"),
  );
}

export function inRange(mark: Mark): Mark {
  if (mark.kind === "score") return scoreMark(mark.score, mark.outOf);
  return mark.kind === "percent" ? percentMark(mark.percent) : mark;
}

function unreadable(text: string): Refusal {
  return new Refusal(message("parsing.mark.unreadable", { text: excerpt(text) }), EXAMPLE);
}

export function scoreMark(score: number, outOf: number): Mark {
  if (outOf <= 0) throw new Refusal(message("parsing.mark.badTotal", { outOf }), EXAMPLE);
  if (score < 0) throw new Refusal(message("parsing.mark.belowZero", { mark: `${score}/${outOf}` }), EXAMPLE);
  if (score > outOf) throw new Refusal(message("parsing.mark.overFull", { mark: `${score}/${outOf}` }), EXAMPLE);
  return { kind: "score", score: Math.abs(score), outOf };
}

export function percentMark(percent: number): Mark {
  if (percent < 0) throw new Refusal(message("parsing.mark.belowZero", { mark: `${percent}%` }), PERCENT_EXAMPLE);
  if (percent > 100) throw new Refusal(message("parsing.mark.overFull", { mark: `${percent}%` }), PERCENT_EXAMPLE);
  return { kind: "percent", percent: Math.abs(percent) };
}
