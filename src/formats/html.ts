import { Parser } from "htmlparser2";
import { tidySide } from "../parsing/sides.js";

const HIDDEN = new Set(["script", "style", "title", "rt", "template"]);
const BLOCKS = new Set(["br", "div", "p", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre"]);
const RAISED: Record<"sup" | "sub", [plain: string, raised: string, sign: string]> = {
  sup: ["0123456789+-=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ", "^"],
  sub: ["0123456789+-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎", "_"],
};

/** What a browser would show, as lines of plain text. With `keepsEdges`, spaces at the ends stay. */
export function textOfHtml(html: string, keepsEdges = false): string {
  let text = "";
  let codeDepth = 0;
  const open: { start: number; isHidden: boolean }[] = [];
  new Parser({
    onopentag: (name, { style = "", hidden }) => {
      const isFenced = name === "pre" && codeDepth++ === 0;
      if (BLOCKS.has(name)) text += "\n";
      else if (name === "td" || name === "th") text += " ";
      const isHidden = HIDDEN.has(name) || hidden !== undefined || /display: ?none/i.test(style);
      open.push({ start: text.length, isHidden });
      if (isFenced) text += "```\n";
    },
    ontext: (words) => {
      text +=
        codeDepth > 0 ? words.replaceAll("\t", "    ").replaceAll(" ", "\u00a0") : words.replace(/[^\S\u00a0]+/g, " ");
    },
    onclosetag: (name) => {
      const { start = text.length, isHidden } = open.pop() ?? {};

      if (name === "pre" && --codeDepth === 0) text += "\n```";
      if (isHidden) text = text.slice(0, start);
      else if (name === "sup" || name === "sub") text = text.slice(0, start) + raiseText(text.slice(start), name);
      else if (BLOCKS.has(name)) text += "\n";
    },
  }).end(html);
  // A browser keeps only the indent that is made of spaces which do not break.
  return keepsEdges
    ? text.replaceAll("\u00a0", " ")
    : tidySide(text.replace(/(?<=^|\n) +/g, "").replace(/```\s*```/g, ""));
}

/** `x²` where Unicode has the signs, and `x^(ab)` where it has not. */
export function raiseText(text: string, place: "sup" | "sub"): string {
  const [plain, signs, fallback] = RAISED[place];
  const characters = [...text.replaceAll("−", "-")];
  if (characters.every((character) => plain.includes(character)))
    return characters.map((character) => signs[plain.indexOf(character)]).join("");
  return fallback + (characters.length > 1 ? `(${text})` : text);
}

export function htmlOfText(text: string): string {
  return text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/(?<=\n) +/g, (indent) => "&nbsp;".repeat(indent.length))
    .replaceAll("\n", "<br>");
}
