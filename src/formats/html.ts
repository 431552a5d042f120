import { Parser } from "htmlparser2";
import { findMediaTags, GAP, tidySide, withoutMedia } from "../parsing/sides.js";
import { GAP_CLASS } from "./write-html.js";

const HIDDEN = new Set(["script", "style", "title", "rt", "template"]);
const BLOCKS = new Set(["br", "div", "p", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre"]);
const STRUCK = new Set(["s", "del", "strike"]);
const RAISED: Record<"sup" | "sub", [plain: string, raised: string, sign: string]> = {
  sup: ["0123456789+-=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ", "^"],
  sub: ["0123456789+-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎", "_"],
};

/** What a browser would show, as lines of plain text. With `keepsEdges`, spaces at the ends stay. */
export function textOfHtml(html: string, keepsEdges = false): string {
  let text = "";
  let codeDepth = 0;
  const open: { start: number; isHidden: boolean; isCode: boolean; isGap: boolean; itemCount?: number }[] = [];
  new Parser({
    onopentag: (name, { style = "", hidden, class: kind }) => {
      const isCode = name === "pre" || (name === "div" && /white-space: ?pre(;|$)/.test(style));
      const parent = open.at(-1);
      if (BLOCKS.has(name)) text += "\n";
      else if (name === "td" || name === "th") text += /\S/.test(text.slice(text.lastIndexOf("\n") + 1)) ? " | " : "";
      if (name === "li" && parent?.itemCount !== undefined) text += `${++parent.itemCount}. `;
      const isHidden = HIDDEN.has(name) || hidden !== undefined || /display: ?none/i.test(style);
      open.push({
        start: text.length,
        isHidden,
        isCode,
        isGap: kind === GAP_CLASS,
        itemCount: name === "ol" ? 0 : undefined,
      });
      if (isCode && codeDepth++ === 0) text += "```\n";
    },
    ontext: (words) => {
      text +=
        codeDepth > 0 ? words.replaceAll("\t", "    ").replaceAll(" ", "\u00a0") : words.replace(/[^\S\u00a0]+/g, " ");
    },
    onclosetag: (name) => {
      const { start = text.length, isHidden, isCode, isGap } = open.pop() ?? {};
      const rewrite = (change: (inside: string) => string): void => {
        text = text.slice(0, start) + change(text.slice(start));
      };
      // A picture cannot be shown inside code, so it goes after it.
      if (isCode && --codeDepth === 0)
        rewrite((code) => `${withoutMedia(code)}\n\`\`\`\n${findMediaTags(code).join("\n")}`);
      if (isHidden) rewrite(() => "");
      else if (isGap) rewrite((words) => GAP.start + words + GAP.end);
      else if (name === "sup" || name === "sub") rewrite((words) => raiseText(words, name));
      else if (STRUCK.has(name)) rewrite((words) => words.replace(/[\p{L}\d](?![^⟦]*⟧)/gu, "$&\u0336"));
      else if (name === "code" && codeDepth === 0) rewrite((code) => (/\$|\\[([]/.test(code) ? `\`${code}\`` : code));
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
