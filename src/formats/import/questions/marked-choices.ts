import { LIMITS } from "../../../core/limits.js";
import { patternFor } from "../../../parsing/question-words.js";
import type { FileChoice } from "./file-question.js";

const TICK = "[✓✔✅☑]\\ufe0f?";

/** Each leaves the choice's own text in its first group. */
const MARKS = [
  /^\*\*(.+)\*\*[.;,]?$/s,
  new RegExp(`^${TICK}\\s*(.+)$`, "su"),
  new RegExp(`^(.+?)\\s*[([]?(?:${TICK}| √)[)\\]]?$`, "su"),
  new RegExp(`^(.+?)\\s*(?:[([]|<-+ ?|← ?| [-–—] )(?:${patternFor("right")}|ans)[)\\]]?$`, "isu"),
];

/** A star or a plus may be a choice's own, as in `A*`, so it marks one only where nothing else says which is right. */
const DOUBTFUL_MARKS = [/^\* ?([^*]+)$/s, /^([^*]{2,}?|\d|.(?= )) ?\*+$/s, /^(.+) \(?\+\)?$/s];

const LONGEST_CHOICE = 2 * LIMITS.noteLength;

const CROSS = /^[✗✘❌]\ufe0f?\s*|\s*[✗✘❌]\ufe0f?$/gu;

/** Markdown's bold, where its stars are not powers. */
export function dropBold(text: string): string {
  return text.includes("**") ? text.replace(/(?<![\p{L}\d*)])\*\*(?=[^\s*])(.+?)(?<=\S)\*\*(?![\d*])/gu, "$1") : text;
}

/** Finds the choices that a tick, a star or bold picks out, and takes those off. What every choice has picks out none. */
export function readMarks(choices: FileChoice[], hasKey: boolean): FileChoice[] {
  let read = choices.map((choice) => ({ ...choice, text: choice.text.trim().replace(CROSS, "") || choice.text }));
  // A second pass finds one mark inside another, as in `**Mercury** ✓`.
  for (const mark of [...MARKS, ...MARKS, ...(hasKey ? [] : DOUBTFUL_MARKS)]) {
    const isDoubtful = DOUBTFUL_MARKS.includes(mark);
    const texts = read.map(({ text }) => (text.length < LONGEST_CHOICE ? mark.exec(text)?.[1] : undefined));
    const isOnAll = texts.every(Boolean);
    if (isDoubtful && (isOnAll || read.some(({ isMarked }) => isMarked))) continue;
    read = read.map((choice, index) => {
      const text = texts[index];
      return text ? { ...choice, text, isMarked: choice.isMarked || !isOnAll } : choice;
    });
  }
  return read;
}
