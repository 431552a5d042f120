import type { Page } from "../../chat/paging.js";
import { countThatFit, pickPage } from "../../chat/paging.js";
import type { Span } from "../../chat/reply.js";
import { type Button, inRows, type Line, line, mergedSpans, strong } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { clip, tidy } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import { findShownLabels } from "../../parsing/choices.js";
import type { Sides } from "../../parsing/questions.js";
import type { SidePart } from "../../parsing/sides.js";
import { GAP, MEDIA_SIGNS, plainSide, splitSide } from "../../parsing/sides.js";
import { LONGEST_FORMULA } from "../../parsing/tex.js";
import type { Question } from "../buttons.js";
import { needsDrawing } from "./illustrate.js";

export const ANSWER_QUESTION: Question = {
  question: message("quiz.ask"),
  isQuiz: true,
};

/** All of a question's choices must fit in its message. */
const CHOICES_SIZE = 1_400;

/** A line that does not fit in a message is dropped whole, so a long one is cut in several. */
const LONG_LINE = /.{400,900}[.!?;] (?=.{200})|.{400,900} (?=.{200})|.{900}(?=.{200})/guy;
const LONGEST_LINE = 1_100;
const LONG_CODE = /.{1,900}(?:\n|$)|.{900}/gsu;
const LONGEST_SOURCE = 600;
const PAGE_SIZE = 2_100;

/** Lines with an indent are code, with the line that leads into them and any that only close a bracket. */
const INDENTED = /^.+\n {2}.*(?:\n(?: {2}.*|.+(?=\n {2})|[)\]}].*|end$))*/gm;

function spansOf(part: SidePart): Span[] {
  if ("hash" in part) return [{ ...part, text: MEDIA_SIGNS[part.kind] }];
  if (part.kind === "formula" && part.text.length <= LONGEST_FORMULA)
    return [
      { kind: "formula", tex: part.text, isDisplay: part.isDisplay, text: clip(tidy(part.text), LONGEST_SOURCE) },
    ];
  if (part.kind === "code")
    return (part.text.match(LONG_CODE) ?? []).flatMap((text) => [
      "\n",
      { kind: "block" as const, text: text.trimEnd() },
      "\n",
    ]);
  return [part.text];
}

const cutLongLines = (text: string): string => text.replace(/.{600,}/g, (own) => own.replace(LONG_LINE, "$&\n"));
const lengthOf = (spans: readonly Span[]): number =>
  spans.reduce((sum, span) => sum + (typeof span === "string" ? span : "text" in span ? span.text : "").length, 0);

export function sideLines(side: string): Line[] {
  const fenced = /```|[\\⟦⟪]/.test(side) || !side.includes("\n  ") ? side : side.replace(INDENTED, "```\n$&\n```");
  const lines: Span[][] = [[]];
  let isInGap = false;
  for (const span of mergedSpans(splitSide(fenced).flatMap(spansOf))) {
    const pieces = typeof span === "string" ? cutLongLines(span).split(/([\n⟪⟫])/) : [span];
    for (const piece of pieces) {
      if (piece === "\n") lines.push([]);
      else if (piece === GAP.start || piece === GAP.end) isInGap = piece === GAP.start;
      else {
        if (lengthOf([...(lines.at(-1) ?? []), piece]) > LONGEST_LINE) lines.push([]);
        lines.at(-1)?.push(isInGap && typeof piece === "string" && piece.trim() ? strong(piece) : piece);
      }
    }
  }
  return lines.map(mergedSpans).filter(({ length }) => length > 0);
}

/** `lead` words the first line. A block of code cannot share its line, so then the lead stands alone. */
function ledLines(side: string, lead: (first: Line) => Line): Line[] {
  const [first = [], ...rest] = sideLines(side);
  const isCode = first.some((span) => typeof span !== "string" && span.kind === "block");
  return isCode ? [lead([]), first, ...rest] : [lead(first), ...rest];
}

export function answerLines(answer: string, t: Translator): Line[] {
  return answer ? ledLines(answer, (first) => t("review.answer", { answer: first })) : [];
}

/** One page of a long side. */
export function pageOfSide(lines: readonly Line[], wanted: number, size: number = PAGE_SIZE): Page {
  const pages: Line[][] = [];
  for (let rest = lines; rest.length > 0; rest = rest.slice(pages.at(-1)?.length))
    pages.push(rest.slice(0, Math.max(countThatFit(rest, size), 1)));
  return pickPage(pages, wanted);
}

/** A side on one line, with whatever must be drawn still in it. */
export function inlineSide(side: string, longest: number): Line {
  const lines = sideLines(side);
  return needsDrawing(lines) && countThatFit(lines, 2 * longest) === lines.length
    ? mergedSpans(lines.flatMap((own, index) => (index > 0 ? [" ", ...own] : own))).map((span) =>
        typeof span !== "string" && span.kind === "formula" ? { ...span, isDisplay: false } : span,
      )
    : [shortSide(side, longest)];
}

export const shortSide = (side: string, longest: number): string => clip(plainSide(side), longest);

/** Short choices are the buttons themselves. Others are listed, each with a label that is its button. */
export function choiceParts(
  choices: readonly string[],
  choose: (label: string, index: number) => Button,
): { lines: Line[]; rows: Button[][] } {
  const labels = findShownLabels(choices);
  const buttons = choices.map((choice, index) => choose(labels?.charAt(index) ?? plainSide(choice), index));
  return {
    lines: labels ? choiceLines(choices) : [],
    rows: inRows(buttons, labels ? 4 : choices.length > 6 ? 3 : 2),
  };
}

export function choiceLines(choices: readonly string[], size: number = CHOICES_SIZE): Line[] {
  const labels = findShownLabels(choices);
  const isTooLong = choices.map(plainSide).join("").length > size;
  return choices.map((choice, index) => {
    const text = inlineSide(choice, isTooLong ? Math.floor(size / choices.length) : size);
    return labels ? line`${labels.charAt(index)}. ${text}` : line`○ ${text}`;
  });
}

/** `huis → house`. */
export function bothSides(sides: Sides | null, longest = 100): string {
  return [sides?.prompt, sides?.answer].flatMap((side) => (side ? shortSide(side, longest) : [])).join(" → ");
}
