import { Lexer, type Token, type Tokens } from "marked";
import { checkRowCount } from "../../../core/limits.js";
import { textOfHtml } from "../../html.js";
import { sidesIn } from "../cards.js";
import { type Document, type Grid, type OutlineLine, skippedNote, type TextReader } from "../document.js";
import type { ListedRow } from "../reading.js";
import { delimited, hasHeadedTable } from "./delimited.js";
import { isProse, outlineLineOf, RANKS } from "./list.js";

const FRONT_MATTER = /^---\n(?:.*\n){0,200}?(?:---|\.\.\.)(?=\n|$)/;
const TABLE_RULE = /^ *\|? *:?-+:? *(\| *:?-+:? *)+\|? *$|^ *\| *:?-+:? *\| *$/m;
const OTHER_SIGNS = /^#{1,6} \S|^\s*([-*+]|\d+\.) \[[ xX]\] |\]\(\S+\)|\[\[.+\]\]|^\s*[-*+] .*\*\*|^\S.*\n={3,}$/m;
/** What stands under these is no topic, and under the next, no link is. */
const OTHER_MATTER =
  /^((table of )?contents|links|licen[cs]e|contributing|(course )?policies|grading|textbooks?|office hours)$/i;
const READING_LIST = /^(resources|references|further reading)$/i;
const LIST_ITEM = /^\s*([-*+]|\d+\.) /m;
const SAMPLE_LENGTH = 64_000;

export const markdown: TextReader = {
  claims: (text, context) => {
    const sample = text.slice(0, SAMPLE_LENGTH);
    // A CSV file may begin with a comment, or hold a link.
    return (
      FRONT_MATTER.test(sample) ||
      TABLE_RULE.test(sample) ||
      (OTHER_SIGNS.test(sample) &&
        !hasHeadedTable(text, context) &&
        (LIST_ITEM.test(sample) || !delimited.claims(text, context)))
    );
  },
  read: (source) => {
    const text = withoutFrontMatter(source);
    checkRowCount(text.match(/^.*\S/gm)?.length ?? 0);
    return readDocument(text);
  },
};

/** Blank lines take its place, to keep line numbers. */
export function withoutFrontMatter(text: string): string {
  return text.replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, ""));
}

/** The words alone: a link gives its label, and a picture nothing. */
export function plainMarkdown(text: string): string {
  const wordsOf = (tokens: Token[]): string => tokens.map(wordsOfToken).join("");
  function wordsOfToken(token: Token): string {
    if (token.type === "image") return "";
    if (token.type === "html" && /^<br/i.test(token.raw)) return " ";
    if (token.type === "html")
      return /^<\/?(a|b|i|u|em|strong|span|su[bp]|img|kbd|mark|!--)\b/i.test(token.raw) ? "" : token.raw;
    if ("tokens" in token && token.tokens) return wordsOf(token.tokens);
    if (token.type === "text") return textOfHtml(token.raw.replaceAll("<", "&lt;"), true);
    return "text" in token ? token.text : token.raw;
  }
  return wordsOf(
    Lexer.lexInline(text.replace(/(?<=\w)\*(?=\w)/g, "\\*").replace(/!?\[\[(?:[^\]|]*\|)?([^\]]*)\]\]/g, "$1")),
  );
}

function readDocument(text: string): Document {
  const grids: Grid[] = [];
  const outline: OutlineLine[] = [];
  const skipped: ListedRow[] = [];
  const headings: OutlineLine[] = [];
  const [tableHeadings, noteHeadings] = [new Set<OutlineLine>(), new Set<OutlineLine>()];
  let [offset, lineNumber] = [0, 1];
  let hasItems = false;
  let skippedRank: number | undefined;

  /** Tokens hold no places, but come in order. */
  function numberOf(raw: string): number {
    const found = text.indexOf(raw.trim().split("\n", 1)[0] ?? "", offset);
    for (; offset < found; offset++) if (text[offset] === "\n") lineNumber++;
    return lineNumber;
  }

  function skip(raw: string): void {
    for (const above of headings) noteHeadings.add(above);
    skipped.push(skippedNote(numberOf(raw)));
  }

  function heading({ depth, text: words, raw }: Tokens.Heading, indent: number): void {
    const line = outlineLineOf(plainMarkdown(words), numberOf(raw));
    if (!line) return;
    line.rank = indent > 0 ? RANKS.perIndent * indent + RANKS.bullet : RANKS.heading + depth;
    if (indent === 0) {
      while ((headings.at(-1)?.rank ?? -Infinity) >= line.rank) headings.pop();
      headings.push(line);
      if (line.rank <= (skippedRank ?? Infinity)) skippedRank = OTHER_MATTER.test(line.text) ? line.rank : undefined;
    }
    if (skippedRank === undefined) outline.push(line);
    else skip(raw);
  }

  function lines(raw: string, indent: number, marker = ""): void {
    for (const [index, typed] of raw.split("\n").entries()) {
      const isItem = index === 0 && marker !== "";
      const lead = isItem
        ? " ".repeat(indent) + marker
        : typed.slice(0, typed.length - typed.trimStart().length) +
          (/^\s*\d/.test(typed) ? "" : " ".repeat(marker ? indent + 1 : indent));
      const words = plainMarkdown(typed.trim());
      const isBold = !isItem && /^(\*\*|__).+\1:?$/.test(typed.trim());
      const line = outlineLineOf(lead + words + (isBold ? ":" : ""), numberOf(typed));
      if (!line) continue;
      const isReading = READING_LIST.test(headings.at(-1)?.text ?? "") && /https?:/.test(typed);
      const isNote =
        !isItem && (isProse(words) || (headings.length > 0 && /^(\S+ ){6,}\S+[.!]$/.test(words) && !sidesIn(words)));
      if (skippedRank !== undefined || /^https?:\S+$/.test(line.text) || isReading || isNote) skip(typed);
      else outline.push(line);
    }
  }

  function item({ tokens }: Tokens.ListItem, indent: number, marker: string): void {
    const [first, ...rest] = tokens.filter(({ type }) => type !== "checkbox" && type !== "space");
    hasItems = true;
    if (first && "text" in first && first.type !== "code") lines(first.text.replace(/^\[[ xX]\] /, ""), indent, marker);
    else if (first) rest.unshift(first);
    blocks(rest, indent + 2);
  }

  function table({ header, rows, raw }: Tokens.Table): void {
    for (const above of headings) tableHeadings.add(above);
    const cells = (row: Tokens.TableCell[]): string[] => row.map((cell) => plainMarkdown(cell.text));
    // The document's title is no subject.
    const [subject, section] = headings
      .filter(({ rank }) => rank > RANKS.heading + 1 || headings.length === 1)
      .slice(-2)
      .map((above) => above.text);
    grids.push({
      rows: [cells(header), [], ...rows.map(cells)],
      firstRowNumber: numberOf(raw),
      isHeaded: true,
      subject,
      section,
    });
  }

  function blocks(tokens: Token[], indent: number): void {
    for (const token of tokens) {
      if (token.type === "heading") heading(token as Tokens.Heading, indent);
      else if (token.type === "list") for (const each of token.items) item(each, indent, token.ordered ? "1. " : "- ");
      else if (token.type === "table" && skippedRank === undefined) table(token as Tokens.Table);
      else if (token.type === "paragraph" || token.type === "text") lines(token.raw, indent);
      // An indented list is code to Markdown.
      else if (token.type === "code" && token.codeBlockStyle === "indented") lines(token.raw, indent);
      else if (["code", "blockquote", "html", "table"].includes(token.type)) skip(token.raw);
    }
  }

  blocks(Lexer.lex(text), 0);
  const isHeading = ({ rank }: OutlineLine): boolean => rank < RANKS.label;
  // Beside lists or tables, a heading over nothing but a note is no topic, and beside tables, nor is loose text.
  const isStray = (line: OutlineLine, index: number): boolean =>
    isHeading(line)
      ? (tableHeadings.has(line) || (hasItems && noteHeadings.has(line))) &&
        (outline[index + 1]?.rank ?? -Infinity) <= line.rank
      : !hasItems && grids.length > 0;
  for (let index = outline.length - 1; index >= 0; index--) {
    const line = outline[index];
    if (!line || !isStray(line, index)) continue;
    outline.splice(index, 1);
    if (!tableHeadings.has(line)) skipped.push(skippedNote(line.number));
  }
  // One table's heading is the document's title.
  return {
    grids: grids.length > 1 ? grids : grids.map((grid) => ({ ...grid, subject: "", section: "" })),
    outline,
    skipped,
  };
}
