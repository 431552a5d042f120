import { LABEL_LETTER } from "./labels.js";
import { dropBold } from "./marked-choices.js";
import type { WrittenLine } from "./written-lines.js";

// A paper often gives its answers together, after the questions.

export interface ListedKey {
  number: number;
  key: string;
  explanation?: string;
}

const TOKEN = new RegExp(`(?<![\\p{L}\\d])(\\d{1,5})|(?<!\\p{L})(${LABEL_LETTER})(?!\\p{L})`, "gu");
const ONLY_TOKENS = new RegExp(`^(?:[\\d\\s.,;:|()=–—-]|(?:Q|${LABEL_LETTER})(?!\\p{L}))*$`, "u");

/** A paper in parts gives its keys part by part. */
const PART = /^[#* ]*(part|section|parte|вариант|часть) [\w]{1,3}\b[:.*]*(?: [\p{L} -]{4,40}\**$)?/iu;

const withoutPart = (line: WrittenLine | undefined): string => dropBold(line?.whole ?? "").replace(PART, "");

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
  while (lines[end] && ONLY_TOKENS.test(withoutPart(lines[end]))) end++;
  const compact = ONLY_TOKENS.test(lead)
    ? readCompact([lead, ...lines.slice(start, end).map(withoutPart)].join(" "))
    : [];
  const goesOn =
    (lines[end]?.kind === "explanation" || lines[end]?.number === (compact.at(-1)?.number ?? 0) + 1) &&
    !lines[end + 1]?.marker?.label?.match(/\p{L}/u);
  if (lead || (compact.length > 0 && !goesOn)) return { keys: compact, end };

  const keys: ListedKey[] = [];
  for (end = start; end < lines.length; end++) {
    const { kind, number, text, followsGap } = lines[end] as WrittenLine;
    const last = keys.at(-1);
    if (withoutPart(lines[end]) === "" || (kind === "key" && !text && !last)) continue;
    const mayStartAgain = !last || withoutPart(lines[end - 1]) === "";
    if (number !== undefined && kind === "text" && (mayStartAgain || number > last.number))
      keys.push({ number, key: text });
    else if (last && kind === "explanation") last.explanation = text;
    else if (last && kind === "text" && number === undefined && !followsGap) last.key += ` ${text}`;
    else break;
  }
  return { keys, end };
}

/** Takes any lists of keys out of the lines. Each is given by the number of the line at which it stood. */
export function takeKeyLists(lines: WrittenLine[]): { rest: WrittenLine[]; lists: Map<number, ListedKey[]> } {
  const rest: WrittenLine[] = [];
  const lists = new Map<number, ListedKey[]>();
  const numbers = new Set<number | undefined>();
  let keyCount = 0;
  const lastOrdinary = lines.findLastIndex(({ whole }) => !ONLY_TOKENS.test(whole));
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as WrittenLine;
    const isHeaded = line.kind === "key" && (line.text === "" || /^\d.*\d/.test(line.text));
    const isAtEnd = index === lastOrdinary + 1 && line.followsGap && line.number === 1;
    // Where questions have their own keys, numbered lines under "Answer:" are one of those.
    const mayBeList = (isHeaded || isAtEnd) && numbers.size > 2 * keyCount;
    const { keys = [], end = 0 } = mayBeList
      ? readList(lines, isHeaded ? index + 1 : index, isHeaded ? line.text : "")
      : {};
    if (keys.length > 1 && numbers.has(keys[1]?.number)) {
      lists.set(line.lineNumber, keys);
      index = end - 1;
      continue;
    }
    rest.push(line);
    if (line.number !== undefined) numbers.add(line.number);
    if (line.kind === "key") keyCount++;
  }
  return { rest, lists };
}
