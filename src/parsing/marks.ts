import { message } from "../core/message.js";
import { Refusal } from "../core/refusal.js";
import { asciiNumerals, excerpt, tidy } from "../core/text.js";
import { isGrade, isQuality, type Mark, RATINGS } from "../scheduling/mark.js";

/** A number with no scale: 8 may be 8/10 or 8%. */
export interface BareNumber {
  kind: "number";
  value: number;
}

export type TypedMark = Mark | BareNumber;

const EXAMPLE = message("parsing.example.score");
const PERCENT_EXAMPLE = message("parsing.example.percent");
const NUMBER = String.raw`[-+]?(?:\d{1,9}(?:[.,]\d{1,20})?|\.\d{1,20})`;
const SCORE = new RegExp(`^(${NUMBER}) ?(?:/|out of) ?(${NUMBER})$`);
const PERCENT = new RegExp(`^(${NUMBER}) ?(?:%|percent|per cent)$`);
const BARE_NUMBER = new RegExp(`^${NUMBER}$`);
const QUALITY = /^q(\d{1,2})$/;
const GRADE = /^grade ([a-z][*+-]?)$/;

const normalise = (text: string): string => asciiNumerals(tidy(text)).toLowerCase();
const toNumber = (text = ""): number => Number(text.replace(",", "."));
const ratingNamed = (word: string): (typeof RATINGS)[number] | undefined =>
  RATINGS.find(([rating]) => rating.toLowerCase() === word);

/**
 * Whether text has the shape of a mark, valid or not. A doubtful one could as well end a name:
 * `Chapter 12`, `Giffen good`.
 */
export function markShape(text: string): "certain" | "doubtful" | undefined {
  const plain = normalise(text);
  if (SCORE.test(plain) || PERCENT.test(plain) || QUALITY.test(plain) || GRADE.test(plain)) return "certain";
  return BARE_NUMBER.test(plain) || ratingNamed(plain) ? "doubtful" : undefined;
}

/** Reads text that is known to be a mark, so a grade needs no word before it. */
export function readMark(text: string): TypedMark {
  const plain = normalise(text);
  const [, score, outOf] = SCORE.exec(plain) ?? [];
  if (score) return scoreMark(toNumber(score), toNumber(outOf));
  const [, percent] = PERCENT.exec(plain) ?? [];
  if (percent) return percentMark(toNumber(percent));
  if (BARE_NUMBER.test(plain)) return { kind: "number", value: toNumber(plain) };

  const quality = ratingNamed(plain)?.[1] ?? Number(QUALITY.exec(plain)?.[1]);
  if (isQuality(quality)) return { kind: "quality", quality };
  if (QUALITY.test(plain))
    throw new Refusal(message("parsing.mark.qualityTooHigh", { quality: plain }), message("parsing.example.quality"));

  const grade = (GRADE.exec(plain)?.[1] ?? plain).toUpperCase();
  if (isGrade(grade)) return { kind: "grade", grade };
  if (GRADE.test(plain) || /^[a-f][+-]$/.test(plain))
    throw new Refusal(message("parsing.mark.unknownGrade", { grade }), message("parsing.example.grade"));
  throw new Refusal(message("parsing.mark.unreadable", { text: excerpt(text) }), EXAMPLE);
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
