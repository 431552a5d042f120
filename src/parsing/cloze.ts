import { LIMITS } from "../core/limits.js";
import { GAP, replaceMaths } from "./sides.js";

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
      text = text.replace(CLOZE, (_, numbers: string, content: string, start: number) => {
        const [words = "", ...hint] = content.split("::");
        const shown = numbers.split(",").map(Number).includes(number) ? fill(words, hint.join("::")) : words;
        // A power takes one sign or one group.
        return text[start - 1] === "^" ? `{${shown}}` : shown;
      });
    }
    return text;
  };
  return { front: render((_, hint) => `[${hint || "..."}]`), back: render((words) => GAP.start + words + GAP.end) };
}

const UNNUMBERED_GAP = /\{\{(?!c\d+(?:,\d+)*::)((?:(?!\{\{|\}\}).)+)\}\}/g;

/** A gap may be Anki's `{{c1::word}}`, or just `{{word}}`. In a formula, doubled braces are TeX's own. */
function numberGaps(typed: string): string {
  const text = replaceMaths(typed, (maths) =>
    clozeNumbers(maths).length > 0 ? maths : maths.replace(/([{}])(?=\1)/g, "$1 "),
  );
  let count = 0;
  return clozeNumbers(text).length > 0 || /\\[a-z]/i.test(replaceMaths(text, () => ""))
    ? text
    : text.replace(UNNUMBERED_GAP, (_, words) => `{{c${++count}::${words}}}`);
}

/** The cards of a typed sentence. Each gap with no number gets a card of its own. */
export function readTypedCloze(text: string): { front: string; back: string }[] {
  const numbered = numberGaps(text);
  return clozeNumbers(numbered)
    .slice(0, LIMITS.marksPerLog)
    .map((number) => renderCloze(numbered, number));
}

/** A topic's question is asked once, with all its gaps open. */
export const openAllGaps = (text: string): { front: string; back: string } =>
  renderCloze(numberGaps(text).replace(/\{\{c\d+(?:,\d+)*::/g, "{{c1::"), 1);

export const hasGaps = (text: string): boolean => text.includes("{{") && clozeNumbers(numberGaps(text)).length > 0;
