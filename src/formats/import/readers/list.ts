import { checkRowCount, LIMITS } from "../../../core/limits.js";
import { isSyllabusCode } from "../../../parsing/names.js";
import type { OutlineLine, TextReader } from "../document.js";

const MARKER =
  /^(?:(#{1,6}) |([-*+•◦▪‣–—·●○■]\s*(?:\[[ x]\] )?|\[[ x]\] )|(\d{1,4}(?:\.\d{1,3})+\.?|\d{1,3}[.)]|\(?[a-z]\)|\(\d{1,3}\))\s+)/i;
const TAB_WIDTH = 4;
const LINES_TO_JUDGE = 200;
const MOST_NAME_WORDS = 14;
const CODE =
  /[;{}]$|^[)\]}]|^(import|from|def|class|function|const|let|var|return|#include|SELECT|INSERT|CREATE) [a-z<*A-Z].*[a-z_"'>):]$(?<=^[a-z#].*|^[A-Z]+ .*)|^<\/?\w+[^>]*>$|^[A-Z_]{3,}=|^[a-z_][\w-]*:( [^\d]|$)|^\[?\d{4}-\d\d-\d\d[ T]\d\d:|\w\(.*\)[:;]$|^https?:\S+$/;

export const list: TextReader = {
  claims: (text) => {
    const lines = text
      .split("\n", 10 * LINES_TO_JUDGE)
      .map((line) => line.trim())
      .filter(Boolean)
      .slice(0, LINES_TO_JUDGE);
    // One line is cut at its commas or semicolons.
    const items = lines.length === 1 ? (lines[0]?.split(/[;,]/).map((item) => item.trim()) ?? []) : lines;
    const unlike = items.filter(
      (item) => CODE.test(item.slice(0, 300)) || (isProse(item) && !/ (=|=>|->|→) /.test(item)),
    );
    return 2 * unlike.length <= items.length - (items.length > 0 ? 1 : 0);
  },
  read: (text) => ({ outline: outlineOf(text.split("\n")) }),
};

/** A sentence or a paragraph, which is no name. */
export function isProse(text: string): boolean {
  const wordCount = text.split(" ", 2 * MOST_NAME_WORDS).length;
  return (
    (text.length > LIMITS.nameLength && wordCount > MOST_NAME_WORDS) ||
    (wordCount > 6 && /[.!]$/.test(text) && !MARKER.test(text))
  );
}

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
    .replace(/^\*\*(.*)\*\*$|:$/, "$1")
    .trim();
  if (!/[\p{L}\p{N}\p{So}]/u.test(text)) return undefined;
  const indent = line.slice(0, line.length - line.trimStart().length).replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
  const depth = bullet ? 8 : numbering ? (numbering.match(/\d+/g)?.length ?? 7) : body.endsWith(":") ? -1 : 0;
  // A short first number is a place in the outline, and a long one a syllabus.
  const code = numbering && /^\d{3}/.test(numbering) && isSyllabusCode(numbering) ? numbering : undefined;
  return { number, text, rank: hashes ? hashes.length - 20 : 10 * indent + depth, code };
}
