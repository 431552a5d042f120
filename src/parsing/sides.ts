import { tidy, tidyLines } from "../core/text.js";
import { writeFormula } from "./tex.js";

// A side of a question is one text. Maths stays in it as TeX, and a picture or a sound as a tag with its content's hash.

export type MediaKind = "picture" | "sound";

export type SidePart =
  | { kind: "text" | "code"; text: string }
  /** `text` is its TeX. A simple one has become text already. */
  | { kind: "formula"; text: string; isDisplay: boolean }
  | { kind: MediaKind; hash: string; masks: string };

/** These stand round the words that fill a cloze's gap. */
export const GAP = { start: "⟪", end: "⟫" } as const;
export const MEDIA_SIGNS: Readonly<Record<MediaKind, string>> = { picture: "🖼", sound: "🔊" };

const TAG = /⟦(picture|sound):([\da-f]{32})((?:;[a-z]{2}[\d,-]+)*)⟧/g;
const CODE = /^```[^`\n]*\n(.*?)\n```$/gms;
const MATHS = new RegExp(
  [
    // Code has dollar signs and escaped brackets of its own.
    /`[^`\n]+`/,
    /\\\((?<!\b(?:s\/|sed |grep )[^\n]{0,40}..)(?:[^\\]|\\[^()])+\\\)/,
    /\\\[(?:[^\\]|\\[^[\]])+\\\]/,
    /\$\$(?! \p{L}{2,}[\p{L} ]* \$\$)[^$]+\$\$/u,
    // A price has a space before the next dollar sign, or a figure after it.
    /(?<![\p{L}\d\\$])\$(?![\s$])[^$\n]+(?<![\s\\])\$(?![\p{L}\d${])/u,
    // These are plainly maths, though they touch a word or have spaces inside: `H$_2$O`, `$n$th` and `$ x^2 $`.
    /\$[_^](?:\{[^${}\n]*\}|[^\s$])\$|\$\p{L}\$(?=th\b)|(?<![\p{L}\d\\$])\$ (?=[^$\n]*[\\^])[^$\n]+ \$(?![\d$])/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);
const MAY_HOLD_MARKUP = /[\\$⟦⟪`]/;

export const mediaTag = (kind: MediaKind, hash: string, masks = ""): string => `⟦${kind}:${hash}${masks}⟧`;

export const findMediaTags = (text: string): string[] => text.match(TAG) ?? [];

export const findMediaHashes = (text: string): string[] => [
  ...new Set(Array.from(text.matchAll(TAG), ([, , hash = ""]) => hash)),
];

export const withMediaSigns = (text: string): string => text.replace(TAG, (_, kind: MediaKind) => MEDIA_SIGNS[kind]);

export const withoutMedia = (text: string): string => text.replace(TAG, "");

/** Between two dollar signs, `5, 6` is two prices that have their signs on either side. */
const isMaths = (found: string): boolean =>
  !found.startsWith("`") &&
  (!/^\$\d[\d.,]{0,20}[ ,;/-][^\\^_=]*\$$/.test(found) || /^\$[^ ]*\d\$$|[+<>]| [-*/] \p{L}\$$/u.test(found));

export const replaceMaths = (text: string, replace: (maths: string) => string): string =>
  text.replace(MATHS, (found) => (isMaths(found) ? replace(found) : found));

/** Cuts a text at whatever matches, and reads the matches and the rest each in their own way. */
function cutAt(
  text: string,
  pattern: RegExp,
  read: (match: RegExpExecArray) => SidePart | undefined,
  readRest: (rest: string) => SidePart[],
): SidePart[] {
  const parts: SidePart[] = [];
  let from = 0;
  for (const match of text.matchAll(pattern)) {
    const part = read(match);
    if (!part) continue;
    parts.push(...readRest(text.slice(from, match.index)), part);
    from = match.index + match[0].length;
  }
  return [...parts, ...readRest(text.slice(from))];
}

function readFormula([found]: RegExpExecArray): SidePart | undefined {
  if (!isMaths(found)) return undefined;
  const edge = /^\$[^$]/.test(found) ? 1 : 2;
  const source = found.slice(edge, -edge).trim();
  const { text, isSimple } = writeFormula(source);
  return isSimple ? { kind: "text", text } : { kind: "formula", text: source, isDisplay: /^(\$\$|\\\[)/.test(found) };
}

export function splitSide(side: string): SidePart[] {
  if (!MAY_HOLD_MARKUP.test(side)) return [{ kind: "text", text: side }];
  const readMaths = (text: string): SidePart[] =>
    cutAt(text, MATHS, readFormula, (rest) => (rest ? [{ kind: "text", text: rest }] : []));
  const readMedia = (text: string): SidePart[] =>
    cutAt(text, TAG, ([, kind, hash = "", masks = ""]) => ({ kind: kind as MediaKind, hash, masks }), readMaths);
  return cutAt(side, CODE, ([, text = ""]) => ({ kind: "code", text }), readMedia);
}

/** A side on one line, for a name, a list or a button. */
export function plainSide(side: string): string {
  const texts = splitSide(side).map((part) =>
    "hash" in part ? ` ${MEDIA_SIGNS[part.kind]} ` : part.kind === "formula" ? writeFormula(part.text).text : part.text,
  );
  return tidy(texts.join("").replaceAll(GAP.start, "[").replaceAll(GAP.end, "]"));
}

/** What a student would type for an answer, which is empty where they could not type it. */
export function typedFormOf(answer: string): string {
  if (!MAY_HOLD_MARKUP.test(answer)) return answer;
  const gaps = Array.from(answer.matchAll(/⟪([^⟪⟫]*)⟫/g), ([, words]) => words);
  const parts = splitSide(gaps.length > 0 ? gaps.join(" ") : answer);
  if (
    parts.some(({ kind }) => kind === "formula") ||
    (gaps.length > 0 && parts.some((part) => "text" in part && /[\\^]/.test(part.text)))
  )
    return "";
  return parts
    .map((part) => ("text" in part ? part.text : ""))
    .join("")
    .trim();
}

/** A separator inside a formula, as in `$\ce{A -> B}$`, belongs to the formula. */
export function splitOutsideMaths(text: string, separator: string | RegExp): string[] {
  if (!/[\\$]/.test(text)) return text.split(separator);
  const masked = replaceMaths(text, ({ length }) => "\0".repeat(length));
  let from = 0;
  return masked.split(separator).map((piece) => {
    const start = masked.indexOf(piece, from);
    from = start + piece.length;
    return text.slice(start, from);
  });
}

/** Tidies each line and drops the empty ones, but keeps an indent, which may be code's. */
export function tidySide(text: string): string {
  if (!/\n(\t|[ \u00a0]{2})/.test(text)) return tidyLines(text);
  const lines = text.split(/[\n\r]+/).filter(tidy);
  const indents = lines.map((line) => (/^[ \u00a0\t]*/.exec(line)?.[0] ?? "").replaceAll("\t", "    ").length);
  const [first = 0] = indents;
  return lines
    .map((line, index) => " ".repeat(Math.max((indents[index] ?? 0) - first, 0)).replace(/^ $/, "") + tidy(line))
    .join("\n");
}
