import { LIMITS } from "../../core/limits.js";
import { LONGEST_FORMULA } from "../../parsing/tex.js";
import { textOfHtml } from "../html.js";

// A deck's macros are written out at import, so that each formula stands alone wherever its card goes.

export type Macros = ReadonlyMap<string, { argumentCount: number; body: string; usual?: string }>;

const DEFINITION =
  /\\(?:(?:re)?newcommand|providecommand|def|(DeclareMathOperator))\*?\s*\{?\\([a-zA-Z]+)\}?\s*(?:\[(\d)\](?:\[([^\]]*)\])?|((?:#\d)*))\s*(?=\{)/g;
/** `RR: "\\mathbb{R}"` or `bold: ["{\\bf #1}", 1]`, in a template's settings for MathJax or KaTeX. */
const SETTING = /["']?(?:\\\\)?([a-zA-Z]+)["']?\s*:\s*\[?\s*(["'])((?:\\.|(?!\2)[^\\\n])*)\2/g;
const MOST_PASSES = 8;

/** Where the group that opens at `start` ends, which is just after its brace. */
function findGroupEnd(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < Math.min(text.length, start + LONGEST_FORMULA); at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0) return at + 1;
  }
  return start + 1;
}

function* findDefinitions(
  text: string,
): Generator<{ name: string; start: number; end: number; macro: NonNullable<ReturnType<Macros["get"]>> }> {
  for (const { 0: head, 1: isOperator, 2: name = "", 3: count, 4: usual, 5: slots = "", index: start } of text.matchAll(
    DEFINITION,
  )) {
    const end = findGroupEnd(text, start + head.length);
    const body = text.slice(start + head.length + 1, end - 1);
    yield {
      name,
      start,
      end,
      macro: {
        argumentCount: Number(count ?? slots.length / 2),
        usual,
        body: isOperator ? `\\operatorname{${body}}` : body,
      },
    };
  }
}

export const mayDefineMacros = (html: string): boolean =>
  /newcommand|providecommand|\\def\b|DeclareMathOperator|macros["']?\s*[:=]/i.test(html);

/** Every macro that these templates, preambles and fields define. A later definition wins. */
export function readMacros(sources: readonly string[], inherited: Macros = new Map()): Macros {
  const defining = sources.filter(mayDefineMacros);
  if (defining.length === 0) return inherited;
  const macros = new Map(inherited);
  for (const html of defining) {
    const [, settings = ""] = /macros["']?\s*[:=]\s*\{(.*?)(?:<\/script>|$)/is.exec(html) ?? [];
    for (const [, name = "", , quoted = ""] of settings.matchAll(SETTING)) {
      const body = quoted.replace(/\\(.)/g, "$1");
      if (/[\\#]/.test(body))
        macros.set(name, {
          body,
          argumentCount: Math.max(0, ...Array.from(body.matchAll(/#(\d)/g), ([, number]) => Number(number))),
        });
    }
    const text = textOfHtml(html.replace(/<\/?[a-z][^<>]*>/gi, " ").replaceAll("<", "&lt;"));
    for (const { name, macro } of findDefinitions(text)) macros.set(name, macro);
  }
  return macros;
}

function expandOnce(text: string, macros: Macros): string {
  const command = /\\([a-zA-Z]+|.)/gs;
  const hasMaths = /\$|\\[([]/.test(text);
  let [written, from] = ["", 0];
  for (let found = command.exec(text); found && written.length <= LIMITS.sideLength; found = command.exec(text)) {
    const macro = macros.get(found[1] ?? "");
    // A side with no formula may speak of `\n` or `C:\Users`.
    if (!macro || (found[0].length === 2 && !hasMaths)) continue;
    let at = command.lastIndex;
    const values = Array.from({ length: macro.argumentCount }, (_, index) => {
      const isOptional = index === 0 && macro.usual !== undefined;
      const [piece = "", value = macro.usual ?? ""] =
        (isOptional ? /^\[([^\]]*)\]/ : /^\s*(\\[a-zA-Z]+|.)/s).exec(text.slice(at, at + 200)) ?? [];
      at += piece.length;
      if (isOptional || value !== "{") return value;
      const start = at;
      at = findGroupEnd(text, start - 1);
      return text.slice(start, at - 1);
    });
    const body = macro.body.replace(/#(\d)/g, (_, number) => values[number - 1] ?? "");
    // A script takes one sign or one group, and a command must not run into the letter after it.
    const isScript = /[\^_]/.test(text[found.index - 1] ?? "");
    written += text.slice(from, found.index);
    if (/\\[a-zA-Z]+$/.test(written.slice(-30)) && /^[a-zA-Z]/.test(body)) written += " ";
    written += isScript ? `{${body}}` : body.replace(/\\[a-zA-Z]+$/, "$& ");
    [from, command.lastIndex] = [at, at];
  }
  return written + text.slice(from);
}

/** Takes the definitions out of a side, with any formula that held nothing else, and writes out each use. */
export function expandMacros(side: string, macros: Macros): string {
  if (macros.size === 0 || !side.includes("\\") || side.includes("```")) return side;
  let [bare, from] = ["", 0];
  for (const { start, end } of findDefinitions(side))
    [bare, from] = [bare + side.slice(from, Math.max(start, from)), Math.max(end, from)];
  bare = (bare + side.slice(from)).replace(/\\\(\s*\\\)|\\\[\s*\\\]|\$\$\s*\$\$/g, "");
  let text = bare;
  for (let pass = 0; pass < MOST_PASSES && text.length <= LIMITS.sideLength; pass++) {
    const next = expandOnce(text, macros);
    if (next === text) return text;
    text = next;
  }
  // A macro that calls itself has no end, so the side shows its source.
  return bare;
}
