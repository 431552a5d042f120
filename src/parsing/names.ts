import damerauLevenshtein from "damerau-levenshtein";
import { LIMITS } from "../core/limits.js";
import { message } from "../core/message.js";
import { Refusal, refusal, textRefusal } from "../core/refusal.js";
import { asciiNumerals, clip, excerpt, tidy, withoutAccents } from "../core/text.js";

/** Where a topic sits. An empty subject or section means none. */
export interface TopicPath {
  subject: string;
  section: string;
  name: string;
}

const EXAMPLE = message("parsing.example.path");
/** A shorter one, such as `pH`, is in too many others. */
const SHORTEST_HELD_NAME = 3;
/** English endings, and those of the Russian cases: `по кислотам` is about `Кислоты`. */
const ENDING =
  /(?<=\p{L}{3})(ations?|ions?|ing|ed|es|e|s|[аяыи]ми|[ое](го|му|[вйм])|[аяыи][мх]|[аеиоуыьюяй]{1,2}|и[яе][мх]и?)$/u;
const SYLLABUS_CODE = /^((\d+)\.\d+)(?:\.\d+)+(?= |$)/;

/** Equal for names that differ only in case, spacing or Unicode form. */
export function nameKey(name: string): string {
  // Upper case first, so that ß meets ss. A space between digits stays: "1 2" is not "12".
  const folded = asciiNumerals(name.normalize("NFKC")).toUpperCase().toLowerCase();
  return folded
    .replace(/(?<!\d) | (?!\d)/g, "")
    .replace(/ς/g, "σ")
    .replace(/[‘’]/g, "'");
}

export const typedKey = (text: string): string => nameKey(tidy(text));

export const isSameName = (one: string, other: string): boolean => nameKey(one) === nameKey(other);

/** For a name that a file gives in passing, which is cut short and not refused. */
export const fitName = (text: string): string => clip(tidy(text), LIMITS.nameLength);

export function readName(text: string): string {
  const name = tidy(text);
  const length = [...name].length;
  if (length === 0) throw new Refusal(message("parsing.name.empty"), EXAMPLE);
  if (length <= LIMITS.nameLength) return name;
  throw refusal("parsing.name.tooLong", { text: excerpt(name), length, most: LIMITS.nameLength }, EXAMPLE);
}

/** Reads `Subject > Section > Topic`. A `>` that closes a `<`, or ends an arrow, is part of a name. */
export function readPath(text: string): TopicPath {
  const parts = text.split(/(?<!<[^<>]{0,100}|[-=])>(?!=)|(?<= )>(?= )/).map(readName);
  if (parts.length > 3) throw textRefusal("parsing.path.tooManyParts", text, EXAMPLE);
  const name = parts.pop() ?? "";
  return { subject: parts[0] ?? "", section: parts[1] ?? "", name };
}

export function isSyllabusCode(text: string): boolean {
  return SYLLABUS_CODE.exec(text)?.[0] === text;
}

/** Syllabus code 9708.1.1 lies in section 9708.1 of subject 9708, unless the path says otherwise. */
export function placedByCode(path: TopicPath, code: string = path.name): TopicPath {
  const [, section = "", subject = ""] = SYLLABUS_CODE.exec(code) ?? [];
  return { name: path.name, subject: path.subject || subject, section: path.section || section };
}

export function pathKey({ subject, section, name }: TopicPath): string {
  return nameKey(`${subject}\n${section}\n${name}`);
}

export function pathText({ subject, section, name }: TopicPath): string {
  return [subject, section, name].filter(Boolean).join(" > ");
}

/** `Biology`, `Cells` or `Biology > Cells`. */
export function partName({ subject, section }: Partial<Omit<TopicPath, "name">>): string {
  return [subject, section].filter(Boolean).join(" > ");
}

/** Whether someone who typed one name may have meant the other: a slip of the finger, or a part of it. Takes keys. */
export function mayMean(typed: string, existing: string): boolean {
  const typedNumbers = numbersIn(typed);
  const existingNumbers = numbersIn(existing);
  if (typedNumbers.some((number) => !existingNumbers.includes(number))) return false;
  if (typed.length >= (/^[\0-\u2e7f]/.test(typed) ? 4 : 2) && existing.includes(typed)) return true;
  if (typedNumbers.join() !== existingNumbers.join()) return false;
  const slips = Math.min(Math.floor(Math.max(typed.length, existing.length) / 4), 2);
  return Math.abs(typed.length - existing.length) <= slips && damerauLevenshtein(typed, existing).steps <= slips;
}

/** Whether a typed name holds an existing one, word for word but for their endings: `hypothesis tests`, `moles again`. */
export function holdsName(typed: string, existing: string): boolean {
  const [typedWords, ownWords] = [lowerWords(withoutAccents(typed)), lowerWords(withoutAccents(existing))];
  const stem = (word = ""): string => (word.length > 3 ? word.replace(ENDING, "") : word);
  return (
    existing.length >= SHORTEST_HELD_NAME &&
    ownWords.length > 0 &&
    typedWords.some((_, start) => ownWords.every((word, index) => stem(word) === stem(typedWords[start + index])))
  );
}

const numbersIn = (key: string): string[] => key.match(/\d+/g) ?? [];

export const lowerWords = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** An id for files and scripts: `Constitutional amendments` gives `constitutional_amendments`. */
export function slugOf(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+(?:(?<=\d)\.\d+)*/gu);
  return words?.join("_") ?? "topic";
}

/** Of a list over several lines: drops its bullets, and puts a heading such as `Physics:` before each line under it. */
export function flattenList(text: string): string {
  if (!text.trim().includes("\n")) return text;
  let heading = "";
  return text
    .split("\n")
    .map((row) => {
      const item = row.trim().replace(/^([-*•]|\d{1,3}[.)]) +/, "");
      if (item.endsWith(":")) heading = `${item.slice(0, -1)} > `;
      return item === "" || item.endsWith(":") ? "" : heading + item;
    })
    .join("\n");
}

/**
 * A list, separated by line breaks or semicolons. In a line with neither, commas separate, unless they read as
 * one name: `Acids, bases and salts`. On one line, a name with no path stays in the subject and section before it.
 */
export function readPathList(text: string): TopicPath[] {
  // In a line that looks English, `y` and `e` are likelier letters: `gradient, the y intercept`.
  const hasOtherAnd = /,[^,]* [yeи] [^,]*$/.test(text) && /[À-ÖØ-öø-ÿа-я]/.test(text) && !/\bthe /i.test(text);
  const isCommaList = !hasOtherAnd && !/[;\n]|,[^,]*(?: and | & )/.test(text.trim());
  const paths = flattenList(text)
    .split("\n")
    .flatMap((row) => {
      let place = { subject: "", section: "" };
      return row
        .split(isCommaList ? /(?<!\d),|,(?!\d)|[，、]/ : ";")
        .map((part) => part.replace(/^\s*[-*•] /, ""))
        .filter((part) => tidy(part))
        .map((part) => {
          const path = readPath(part);
          if (path.subject) place = path;
          return { ...place, name: path.name };
        });
    });
  if (paths.length === 0) throw new Refusal(message("parsing.path.none"), EXAMPLE);
  return paths;
}

/** Of a person's name, and the same for `Smith, Zoë` and `zoe smith`. */
export function nameWords(name: string): string[] {
  return lowerWords(name.normalize("NFKD").replace(/[\u0300-\u036f]/g, "")).sort();
}

const ARTICLES = /^(the|a|an|el|la|los|las|o|os|as)$/;
const AND = /^(and|y|e|и)$/;
/** One word must show more of itself than each of several. */
const SHORTEST_START = { alone: 4, amongOthers: 3 };

/** A name's words without accents, with one word for "and", and with no leading article. */
export function splitName(name: string): string[] {
  const words = lowerWords(withoutAccents(name).replaceAll("&", " and ")).map((word) =>
    AND.test(word) ? "and" : word,
  );
  return words.length > 1 && ARTICLES.test(words[0] ?? "") ? words.slice(1) : words;
}

/** Each typed word is the name's own, the start of it, or the same with a plural or Russian ending: `sim equations`, `кислотам`. */
export function isShortFor(typed: readonly string[], name: readonly string[]): boolean {
  const shortest = name.length > 1 ? SHORTEST_START.amongOthers : SHORTEST_START.alone;
  const stem = (word: string): string =>
    /^[а-я]{4}/.test(word)
      ? word.replace(ENDING, "").replace(/(?<=[^е]ем|им)ен$/, "")
      : word.replace(/(?<=\p{L}{3})s$/u, "");
  const fits = (word: string, own = ""): boolean =>
    word === own ||
    (!/\d/.test(word + own) && ((word.length >= shortest && own.startsWith(word)) || stem(word) === stem(own)));
  return typed.length === name.length && typed.every((word, index) => fits(word, name[index]));
}
