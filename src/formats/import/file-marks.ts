import { getOrAdd } from "../../core/lists.js";
import { message } from "../../core/message.js";
import { attempt, Refusal, refusal, textRefusal, unlessRefused } from "../../core/refusal.js";
import { marksIn, wordsIn } from "../../parsing/log-words.js";
import type { BareNumber } from "../../parsing/marks.js";
import { percentMark, readMark, scoreMark, withoutOutOf } from "../../parsing/marks.js";
import { type Mark, withoutFloatError } from "../../scheduling/mark.js";
import { isDateShaped } from "./file-dates.js";
import { Ambiguity, type ReadContext } from "./reading.js";

/** What a column's heading says of its bare numbers. `by row` is a column that says what each is out of. */
export type Scale = number | "percent" | "quality" | "by row" | undefined;

const UNMARKED =
  /^(|[-–—?]|n\/?a|#n\/a|null|none|nan|absent|away|abs|ab|tbd|tba|ex|exc|exempt(ed)?|excused|missing|missed|incomplete|inc|pending|ungraded|not (yet )?(done|taken|graded|marked|submitted|attempted|sat)|no (mark|grade|score)|dn[as]|ill|sick|ausente|falt[aoó]u?|pendi?ente|no presentado|np|s(in|em) nota|н|нб|н\/[аб]|нет|не был[аи]?|болела?|отсутствовала?)$/i;

export function isUnmarked(cell: string): boolean {
  return UNMARKED.test(cell);
}

export function isMarkShaped(cell: string): boolean {
  return /\p{Nd}/u.test(cell) && unlessRefused(() => readMark(cell)) !== undefined;
}

/** A spreadsheet may write 17 as 1.7E+01. On a five-point scale, `4-` counts as 4. */
function plainNumber(cell: string): string {
  if (/^[2-5][+-]$/.test(cell)) return cell.slice(0, 1);
  return /^\d+([.,]\d+)?e[+-]?\d\d?$/i.test(cell) ? String(Number(cell.replace(",", "."))) : cell;
}

/** `7/10 (70%)` says one mark twice. */
function saidOnce(cell: string): string {
  const words = cell.includes("/") && cell.includes("%") ? wordsIn(cell) : [];
  const [mark] = marksIn(words);
  return mark?.start === 0 && mark.end === words.length ? mark.text : cell;
}

export function readCell(cell: string): Mark | BareNumber {
  const typed = attempt(() => readMark(plainNumber(saidOnce(cell))));
  if (!(typed instanceof Refusal)) return typed;
  if (!isDateShaped(cell) || /^[\d ]+\/[\d ]+$/.test(cell)) throw typed;
  throw textRefusal("file.mark.isDate", cell);
}

/** Bare numbers with no scale are never guessed: 17 may be out of 20, of 25 or of 100. */
function settled(cells: Set<string>, scale: Scale, { outOf }: ReadContext): Scale {
  if (scale !== undefined && scale !== "percent") return scale;
  const numbers = [...cells].flatMap((cell) => {
    const typed = unlessRefused(() => readCell(cell));
    return typed?.kind === "number" ? typed.value : [];
  });
  const highest = numbers.reduce((most, number) => Math.max(most, number), 0);
  if (highest === 0 || (scale === "percent" && highest > 1)) return "percent";
  if (outOf !== undefined) return outOf;
  const code = scale === "percent" ? "file.mark.percentOrFraction" : "file.mark.noScale";
  throw new Ambiguity(message(code, { highest }), { about: "scale", highest });
}

/** Reads one column of marks, or a grid of them. `outOf` is the row's own, where it has one. */
export function createMarkReader(
  cells: readonly string[],
  stated: Scale,
  context: ReadContext,
): (cell: string, outOf?: string) => Mark {
  const scale = settled(new Set(cells), stated, context);
  const read = new Map<string, Mark>();

  function readScaled(cell: string, ownScale: string): Mark {
    const typed = readCell(cell);
    if (typed.kind !== "number") return typed;
    const { value } = typed;
    if (scale === "quality") return readMark(`q${value}`) as Mark;
    const outOf = ownScale ? readScale(ownScale) : scale === "by row" ? context.outOf : scale;
    if (outOf === undefined) throw refusal("file.mark.noTotal", { value });
    if (outOf === 1 && !ownScale) return percentMark(withoutFloatError(100 * value));
    return outOf === "percent" ? percentMark(value) : scoreMark(value, outOf);
  }

  return (cell, outOf = "") => getOrAdd(read, `${cell}\n${outOf}`, () => readScaled(cell, outOf));
}

export function readScale(text: string): number {
  const typed = unlessRefused(() => readMark(plainNumber(withoutOutOf(text))));
  if (typed?.kind === "number" && typed.value > 0) return typed.value;
  throw textRefusal("file.mark.badTotal", text);
}
