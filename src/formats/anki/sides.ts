import { textOfHtml } from "../html.js";

const PICTURE = /<(img|video|object|svg|canvas)\b/i;
const SOUND = /\[sound:|<audio\b|\[anki:tts/i;

export function textOfSide(html: string): string {
  return textOfHtml(html.replace(/\[sound:[^\]]*\]|\[anki:tts[^\]]*\]|\[\/?(latex|\$\$?|anki:tts)\]|\\[()[\]]/g, ""));
}

/** A recording beside a word only says it aloud, and a picture beside an answer only illustrates it. */
export function needsMedia(front: string, back: string): boolean {
  if (PICTURE.test(front) || (SOUND.test(front) && /^$|[?:]$|\b(listen|hear)/i.test(textOfSide(front)))) return true;
  return (PICTURE.test(back) || SOUND.test(back)) && textOfSide(back) === "";
}

const CLOZE = /\{\{c(\d+(?:,\d+)*)::((?:(?!\{\{c\d+(?:,\d+)*::|\}\}).)*)\}\}/gs;
const DEEPEST = 10;

/** The number of each card that a field's gaps make, in order. */
export function clozeNumbers(field: string): number[] {
  const numbers = [...field.matchAll(/\{\{c(\d+(?:,\d+)*)::/g)].flatMap(([, own = ""]) => own.split(",").map(Number));
  return [...new Set(numbers)].filter((number) => number > 0).sort((a, b) => a - b);
}

/** A field with the gaps of one card left open, and the same with them filled. */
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
  return { front: render((_, hint) => `[${hint || "..."}]`), back: render((words) => words) };
}
