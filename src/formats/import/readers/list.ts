import { checkRowCount, LIMITS } from "../../../core/limits.js";
import { trimmedParts } from "../../../core/text.js";
import { isSyllabusCode } from "../../../parsing/names.js";
import { sidesIn } from "../cards.js";
import type { OutlineLine, TextReader } from "../document.js";

/** A line's rank is by its kind, and below the headings, first by its indent. Numbering has its depth, from 1. */
export const RANKS = { heading: -20, label: -1, plain: 0, lettered: 7, bullet: 8, perIndent: 10 } as const;

const MARKER =
  /^(?:(#{1,6}) |([-*+•◦▪‣–—·●○■☐☑☒✅✔✓]\ufe0f?\s*(?:\[[ x]\] |[☐☑☒] )?|\[[ x]\] )|(\d{1,4}(?:\.\d{1,3})+\.?|\d{1,3}[.)]|\(?[a-zа-я]\)|\(\d{1,3}\))\s+)/i;
/** What a task list adds after a name: a date done or due, and tags. */
const TASK_NOTES = /( [✅📅⏳🛫] ?\d{4}-\d\d-\d\d| #\p{L}[\p{L}\d/_-]*){1,9}$/u;
const TAB_WIDTH = 4;
const LINES_TO_JUDGE = 200;
const MOST_NAME_WORDS = 14;

const SIGNS_OF_CODE = [
  /[{}]$|\);$|^[)\]}]/,
  /^(import|from|def|class|function|const|let|var|return|#include) [\w<{*.]+ ?($|[(=:;,<"]|import )/,
  /^(SELECT|INSERT INTO|CREATE TABLE) /,
  /^<\/?\w+[^>]*>$/,
  // Settings, a log and a list of addresses.
  /^[A-Z_]{3,}=|^[a-z]+[_-][\w-]+:( |$)/,
  /^\[?\d{4}-\d\d-\d\d[ T]\d\d:[^/%]*$/,
  /^https?:\S+$/,
];

export const list: TextReader = {
  claims: (text, { listAs }) => {
    if (listAs) return true;
    const lines = trimmedParts(text, "\n", 10 * LINES_TO_JUDGE)
      .filter(Boolean)
      .slice(0, LINES_TO_JUDGE);
    // One line is cut at its commas or semicolons.
    const items = lines.length === 1 ? trimmedParts(lines[0] ?? "", /[;,]/) : lines;
    const unlike = items.filter((item) => SIGNS_OF_CODE.some((sign) => sign.test(item.slice(0, 300))) || isProse(item));
    return items.length === 0 || 2 * unlike.length < items.length;
  },
  read: (text) => ({ outline: outlineOf(text.split("\n")) }),
};

/** A paragraph or a remark. An instruction such as `Describe a plant cell.` may well be a topic. */
export function isProse(text: string): boolean {
  if (sidesIn(text.slice(0, 2_000))) return false;
  const isLong = text.length > LIMITS.nameLength && text.split(" ", 2 * MOST_NAME_WORDS).length > MOST_NAME_WORDS;
  const sentence = /^(I|We|It|This|These|There|Here|You|He|She|They|Please) .{15,}[.!:]$|\p{Ll}{3}\. \p{Lu}.*[.!]$/u;
  return isLong || sentence.test(text.slice(0, 300));
}

export const isMarker = (text: string): boolean => MARKER.exec(`${text.trim()} `)?.[0].trim() === text.trim();

export function outlineOf(lines: readonly string[]): OutlineLine[] {
  checkRowCount(lines.filter((line) => line.trim()).length);
  return lines.flatMap((line, index) => outlineLineOf(line, index + 1) ?? []);
}

/** A line of a plain, indented, bulleted or numbered list. Undefined for a blank one or a rule. */
export function outlineLineOf(line: string, number: number): OutlineLine | undefined {
  const body = line.trim().replace(/^"(.*)"$/, "$1");
  const [marker = "", hashes, bullet, numbering] = MARKER.exec(body) ?? [];
  const text = body
    .slice(marker.length)
    .replace(TASK_NOTES, "")
    .replace(/^\*\*(.*)\*\*$|:$/, "$1")
    .trim();
  if (!/[\p{L}\p{N}\p{So}]/u.test(text)) return undefined;
  const indent = line.slice(0, line.length - line.trimStart().length).replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
  const unmarked = body.endsWith(":") ? RANKS.label : RANKS.plain;
  const kind = bullet ? RANKS.bullet : numbering ? (numbering.match(/\d+/g)?.length ?? RANKS.lettered) : unmarked;
  // A short first number is a place in the outline, and a long one a syllabus.
  const code = numbering && /^\d{3}/.test(numbering) && isSyllabusCode(numbering) ? numbering : undefined;
  return {
    number,
    text,
    rank: hashes ? RANKS.heading + hashes.length : RANKS.perIndent * indent + kind,
    code,
    leadsOn: Boolean(numbering) && body.endsWith(":"),
  };
}
