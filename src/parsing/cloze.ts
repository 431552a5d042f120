import { LIMITS } from "../core/limits.js";
import { GAP } from "./sides.js";

const CLOZE = /\{\{c(\d+(?:,\d+)*)::((?:(?!\{\{c\d+(?:,\d+)*::|\}\}).)*)\}\}/gs;
const DEEPEST = 10;

/** The number of each card that a field's gaps make, in order. */
export function clozeNumbers(field: string): number[] {
  const numbers = [...field.matchAll(/\{\{c(\d+(?:,\d+)*)::/g)].flatMap(([, own = ""]) => own.split(",").map(Number));
  return [...new Set(numbers)].filter((number) => number > 0).sort((a, b) => a - b);
}

/** A field with the gaps of one card left open, and the same with them filled and marked. */
export function renderCloze(field: string, number: number): { front: string; back: string } {
  const render = (fill: (text: string, hint: string) => string): string => {
    let text = field;
    // Gaps may nest, and the pattern finds only the innermost.
    for (let depth = 0; depth < DEEPEST; depth++) {
      text = text.replace(CLOZE, (_, numbers: string, content: string) => {
        const [words = "", ...hint] = content.split("::");
        return numbers.split(",").map(Number).includes(number) ? fill(words, hint.join("::")) : words;
      });
    }
    return text;
  };
  return { front: render((_, hint) => `[${hint || "..."}]`), back: render((words) => GAP.start + words + GAP.end) };
}

const UNNUMBERED_GAP = /\{\{(?!c\d+(?:,\d+)*::)([^{}\n]+)\}\}/g;

/** The cards of a typed sentence. A gap may be Anki's `{{c1::word}}`, or just `{{word}}`, which gets a card of its own. */
export function readTypedCloze(text: string): { front: string; back: string }[] {
  let count = 0;
  const numbered =
    clozeNumbers(text).length > 0 || /[\\$]/.test(text)
      ? text
      : text.replace(UNNUMBERED_GAP, (_, words) => `{{c${++count}::${words}}}`);
  return clozeNumbers(numbered)
    .slice(0, LIMITS.marksPerLog)
    .map((number) => renderCloze(numbered, number));
}

export const hasGaps = (text: string): boolean => text.includes("{{") && readTypedCloze(text).length > 0;
