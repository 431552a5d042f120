import { LABEL_LETTER } from "./labels.js";
import { dropBold } from "./marked-choices.js";
import type { WrittenLine } from "./written-lines.js";

// A paper often gives its answers together, after the questions.

export interface ListedKey {
  number: number;
  key: string;
}

const TOKEN = new RegExp(`(?<![\\p{L}\\d])(\\d{1,5})|(?<!\\p{L})(${LABEL_LETTER})(?!\\p{L})`, "gu");
const ONLY_TOKENS = new RegExp(`^(?:[\\d\\s.,;:|()=–—-]|(?:Q|${LABEL_LETTER})(?!\\p{L}))*$`, "u");

/** `1-B, 2-C`, or a row of numbers over a row of letters. */
function readCompact(text: string): ListedKey[] {
  const tokens = [...text.matchAll(TOKEN)];
  const [numbers = [], letters = []] = [1, 2].map((group) => tokens.flatMap((token) => token[group] ?? []));
  return numbers.length === letters.length
    ? numbers.map((number, index) => ({ number: Number(number), key: letters[index] ?? "" }))
    : [];
}

/** The keys that begin at `start`, and the index of the first line after them. */
function readList(lines: readonly WrittenLine[], start: number, lead: string): { keys: ListedKey[]; end: number } {
  let end = start;
  while (lines[end] && ONLY_TOKENS.test(dropBold(lines[end]?.whole ?? ""))) end++;
  const compact = ONLY_TOKENS.test(lead)
    ? readCompact([lead, ...lines.slice(start, end).map(({ whole }) => whole)].join(" "))
    : [];
  const goesOn =
    lines[end]?.number === (compact.at(-1)?.number ?? 0) + 1 && !lines[end + 1]?.marker?.label?.match(/\p{L}/u);
  if (lead || (compact.length > 0 && !goesOn)) return { keys: compact, end };

  const keys: ListedKey[] = [];
  for (end = start; end < lines.length; end++) {
    const { kind, number, text, followsGap } = lines[end] as WrittenLine;
    const last = keys.at(-1);
    if (number !== undefined && kind === "text" && (!last || number > last.number)) keys.push({ number, key: text });
    else if (last && kind === "explanation") last.key += `. ${text}`;
    else if (last && kind === "text" && number === undefined && !followsGap) last.key += ` ${text}`;
    else break;
  }
  return { keys, end };
}

/** Takes any lists of keys out of the lines. Each is given by the number of the line at which it stood. */
export function takeKeyLists(lines: WrittenLine[]): { rest: WrittenLine[]; lists: Map<number, ListedKey[]> } {
  const rest: WrittenLine[] = [];
  const lists = new Map<number, ListedKey[]>();
  const lastOrdinary = lines.findLastIndex(({ whole }) => !ONLY_TOKENS.test(whole));
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as WrittenLine;
    const isHeaded = line.kind === "key" && (line.text === "" || /^\d.*\d/.test(line.text));
    const isAtEnd = index === lastOrdinary + 1 && line.followsGap && line.number === 1;
    const { keys = [], end = 0 } = isHeaded
      ? readList(lines, index + 1, line.text)
      : isAtEnd
        ? readList(lines, index, "")
        : {};
    // Under one question's "Answer:", numbered lines are that answer.
    const isList = keys.length > 1 && rest.some(({ number }) => number === keys[1]?.number);
    if (isList) {
      lists.set(line.lineNumber, keys);
      index = end - 1;
    } else rest.push(line);
  }
  return { rest, lists };
}
