import { FRACTIONS, FUNCTIONS, NUMBER_SETS, OPERATORS, SIGNS, writeScript } from "./tex-signs.js";

// Names, buttons and typed answers need a formula as text, in the bot's own process, where MathJax is never loaded.

export interface WrittenFormula {
  text: string;
  /** The text says all that the formula does, and is as easy to read. */
  isSimple: boolean;
}

/** A longer formula is never simple, and is not drawn either. */
export const LONGEST_FORMULA: number = 2_000;
const DEEPEST = 20;
const LONGEST_SIMPLE_ROOT = 12;
const IGNORED = /^(left|right|[bB]igg?[lr]?|displaystyle|textstyle|limits|rm|!)$/;
const SPACES = /^([ ,;:]|q?quad)$/;
const UPRIGHT = /^(text(rm|it|bf|sf)?|math(rm|it|sf)|operatorname|mbox)$/;
/** A number, or a letter with its scripts and any d or Δ before it. */
const ATOM = /^(\d+(\.\d+)?|[dΔ∂]?[\p{Ll}\p{Lu}][\p{Lm}\p{No}′]*|\([^()]*\))$/u;

const bracketed = (text: string): string => (ATOM.test(text) ? text : `(${text})`);

/** mhchem's notation, where a figure after an element counts it and a sign after that is its charge. */
function writeChemistry(source: string): WrittenFormula {
  const text = source
    .replaceAll("<=>", "⇌")
    .replaceAll("<->", "↔")
    .replaceAll("->", "→")
    .replace(
      /\^\{([\d+-]+)\}|\^(\d*[+-]|\d+)|(?<=[A-Za-z\d)\]])([+-])(?= |$|\((?:aq|g)\))/g,
      (whole, a, b, c) => writeScript("^", a ?? b ?? c) ?? whole,
    )
    .replace(/_\{(\d+)\}|(?<=[A-Za-z)\]])_?(\d+)/g, (whole, a, b) => writeScript("_", a ?? b) ?? whole);
  return { text, isSimple: !/[\\$^_{}#*]|[→⇌↔]\[| v( |$)|<-|⇌>|<⇌|[\p{No}]\.\d/u.test(text) };
}

export function writeFormula(source: string): WrittenFormula {
  if (source.length > LONGEST_FORMULA) return { text: source, isSimple: false };
  const tokens: string[] = source.replace(/\s+/g, " ").match(/\\[a-zA-Z]+|\\?./gsu) ?? [];
  let [at, depth, isSimple] = [0, 0, true];

  function complex(text: string): string {
    isSimple = false;
    return text;
  }

  function skipSpace(): void {
    if (tokens[at] === " ") at++;
  }

  function readUntil(end: string | undefined, isText: boolean): string {
    let text = "";
    while (at < tokens.length && tokens[at] !== end) {
      const isGroup = tokens[at] === "{" && !isText;
      const piece = readOne(isText);
      // Braces do not show, so `{x^2}^3` would lose what they hold together.
      const isLost = isGroup && (piece.includes("/") || (tokens[at] === "^" && !/^(\d*|\p{L}|\(.*\))$/u.test(piece)));
      text += isLost ? complex(`(${piece})`) : piece;
    }
    if (end && tokens[at++] !== end) isSimple = false;
    return text;
  }

  function readArgument(isText = false): string {
    skipSpace();
    const text = at < tokens.length ? readOne(isText) : complex("");
    return isText ? text : text.trim();
  }

  /** What stands before the command that is being read. */
  function findPrevious(): string {
    const [, previous = ""] = tokens
      .slice(Math.max(at - 4, 0), at)
      .filter((token) => token !== " ")
      .reverse();
    return previous;
  }

  function isTermEnded(): boolean {
    const next = (tokens[at] === " " ? tokens[at + 1] : tokens[at]) ?? "";
    return /^[-+=<>,.})\]⟫]?$|^\\right$/.test(next) || OPERATORS.has(next.slice(1));
  }

  function readFraction(): string {
    const previous = findPrevious();
    const [above, below] = [readArgument(), readArgument()];
    const text = `${bracketed(above)}/${bracketed(below)}`;
    if (!ATOM.test(above) || !ATOM.test(below) || `${above}${below}`.includes("/")) isSimple = false;
    const sign = tokens[at] !== "^" && FRACTIONS[text];
    if (!sign && /^\d+ \d+\/\d+$/.test(`${previous} ${text}`)) return complex(` ${text}`);
    const startsTerm =
      /^[-+=<>,{([⟪]?$|^\\displaystyle$/.test(previous) || (OPERATORS.has(previous.slice(1)) && previous !== "\\div");
    return sign || (startsTerm && isTermEnded() ? text : `(${text})`);
  }

  function readRoot(): string {
    const follows = /^[\d\p{L})}]$/u.test(findPrevious());
    const degree = tokens[at] === "[" && ++at ? readUntil("]", false) : "";
    const inside = readArgument();
    // A degree after a figure would look like its power.
    if (inside.length > LONGEST_SIMPLE_ROOT || (degree && follows)) isSimple = false;
    const isAlone = ATOM.test(inside) && isTermEnded() && !/[\p{Lm}\p{No}]/u.test(inside);
    const raised = writeScript("^", degree) ?? complex(degree);
    return `${degree && follows ? " " : ""}${raised}√${isAlone ? inside : `(${inside})`}`;
  }

  function readChemistry(): string {
    skipSpace();
    const start = at;
    for (let open = 0; at < tokens.length && (open > 0 || at === start); at++)
      open += { "{": 1, "}": -1 }[tokens[at] ?? ""] ?? 0;
    const written = writeChemistry(tokens.slice(start + 1, at - 1).join(""));
    return written.isSimple && tokens[at - 1] === "}" ? written.text : complex(written.text);
  }

  function readCommand(name: string, isText: boolean): string {
    if (/^[a-z]/i.test(name) && !isText && !/^[-+=<>]$/.test(tokens[at + 1] ?? "")) skipSpace();
    const [sign, operator] = [SIGNS.get(name), OPERATORS.get(name)];
    if (sign || operator) return sign ?? ` ${operator} `;
    if (FUNCTIONS.test(name)) return ` ${name}${/^[(^_]$|^\\left$/.test(tokens[at] ?? "") ? "" : " "}`;
    if (/^(left|right)$/.test(name) && tokens[at] === ".") at++;
    if (IGNORED.test(name) || SPACES.test(name)) return SPACES.test(name) ? " " : "";
    if (/^[{}%$&#_]$/.test(name)) return name;
    if (UPRIGHT.test(name)) return readArgument(!name.startsWith("math"));
    if (/^[dt]?frac$/.test(name)) return readFraction();
    if (name === "sqrt") return readRoot();
    if (name === "ce") return readChemistry();
    if (name === "mathbb") return readArgument().replace(/./g, (letter) => NUMBER_SETS[letter] ?? complex(letter));
    if (name === "begin" || name === "end") return readArgument() && complex(" ");
    return complex(name === "\\" ? "; " : tokens[at] === "{" && /^(math|bold|bm|color)/.test(name) ? "" : ` ${name} `);
  }

  function readOne(isText: boolean): string {
    const token = tokens[at++] ?? "";
    if (++depth > DEEPEST) at = complex("").length + tokens.length;
    const text = depth > DEEPEST ? "…" : readToken(token, isText);
    depth--;
    return text;
  }

  function readToken(token: string, isText: boolean): string {
    if (token === "{") return readUntil("}", isText);
    if (token.startsWith("\\")) return readCommand(token.slice(1), isText);
    if (token === "}" || token === "&" || token === "$") return complex(" ");
    if (isText) return token;
    if (token !== "^" && token !== "_") return { "-": "−", "~": " ", "'": "′" }[token] ?? token;
    const script = readArgument();
    return writeScript(token, script) ?? complex(token + bracketed(script));
  }

  const text = readUntil(undefined, false)
    .replace(/ +/g, " ")
    .replace(/(?<=[([]|(?:^|= )−) | (?=[)\]])/g, "")
    .trim();
  return { text, isSimple };
}
