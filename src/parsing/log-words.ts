import { asciiNumerals } from "../core/text.js";
import { markShape } from "./marks.js";
import { ENGLISH_WORDS as WORDS, wordsOf } from "./vocabulary.js";

/** A word of a log line, which remembers where it stood so that a name can be cut out exactly as it was typed. */
export interface Word {
  /** In lower case and ASCII digits, without the brackets, full stops and emoji round it. It may be empty. */
  plain: string;
  /** The same, or for a word of another language, an English word of its kind. */
  sense: string;
  start: number;
  end: number;
}

/** The words from `start` and before `end`. */
export interface Stretch {
  start: number;
  end: number;
}

export interface FoundMark extends Stretch {
  text: string;
  isCertain: boolean;
}

const LONGEST_MARK_WORDS = 6;
/** After a score, it only says the same again. */
const GRADE_SAID = new RegExp(`^(${wordsOf(WORDS.grade).join("|")}) `);
const DECORATION = '[.!?¡¿…,:;=~≈()[\\]"“”«»\\p{Extended_Pictographic}\\p{Emoji_Modifier}\\u200d]|\\ufe0f';
const ROUND_A_WORD = new RegExp(
  `^(?:(?!\\.\\d)(?:${DECORATION}))+|(?<!${DECORATION})(?:${DECORATION})+$|^[-–—]+$|^->$`,
  "gu",
);
/** Where a mark is stuck to its topic: `moles:14/20`, `moles-14/20`, `moles(85%)`. */
const BEFORE_STUCK_MARK =
  /(?<=[^\s\p{Nd}][:=]|\p{L})(?=\()|(?<=[^\s\p{Nd}][:=])(?=\S)|(?<=\S[-–—:=])(?=[\p{Nd}.,]+[/%])|(?<=\p{L}{3})(?=\p{Nd}+[/%])/u;

export function wordsIn(text: string): Word[] {
  return [...text.matchAll(/\S+/g)].flatMap(({ 0: typed, index }) => {
    let start = index;
    const pieces = typed.split(BEFORE_STUCK_MARK);
    return pieces.map((piece, at) => {
      const bare = at < pieces.length - 1 ? piece.replace(/[-–—]$/, "") : piece;
      const plain = asciiNumerals(bare).toLowerCase().replace(/’/g, "'").replace(ROUND_A_WORD, "");
      start += piece.length;
      return { plain, sense: plain, start: start - piece.length, end: start };
    });
  });
}

export function plainText(words: readonly Word[], { start, end }: Stretch): string {
  return words
    .slice(start, end)
    .map(({ plain }) => plain)
    .join(" ");
}

/** Every stretch that is shaped like a mark, from the left, each as long as it can be. */
export function marksIn(words: readonly Word[]): FoundMark[] {
  const found: FoundMark[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(start + LONGEST_MARK_WORDS, words.length); end > start; end--) {
      const text = plainText(words, { start, end });
      const shape = markShape(text);
      if (!shape) continue;
      const last = found.at(-1);
      const isBeside = last && !plainText(words, { start: last.end, end: start }).trim();
      if (last && isBeside && isSameMarkTwice(last.text, text))
        Object.assign(last, { end, text: text.includes("%") ? last.text : text });
      else if (last?.isCertain && isBeside && GRADE_SAID.test(text)) last.end = end;
      else found.push({ start, end, text, isCertain: shape === "certain" });
      start = end - 1;
      break;
    }
  }
  return found;
}

/** `17/20 (85%)`, in either order. */
function isSameMarkTwice(first: string, second: string): boolean {
  const [score, percent] = first.includes("%") ? [second, first] : [first, second];
  const [got = Number.NaN, total = Number.NaN] = score.match(/[\d.]+/g)?.map(Number) ?? [];
  return percent.includes("%") && Math.abs((100 * got) / total - Number.parseFloat(percent)) < 1;
}
