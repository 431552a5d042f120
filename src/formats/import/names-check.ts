import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { excerpt } from "../../core/text.js";
import { KEY_LINE } from "../../parsing/question-words.js";
import { sidesIn } from "./cards.js";
import { looksAsked } from "./questions/written-choices.js";
import type { ReadContext } from "./reading.js";
import { Ambiguity } from "./reading.js";

// Any text can be cut into lines, so a text is taken for topics only when its lines look like names.

/** A line that is to be a topic, with the one that it lies under. */
export interface NameLine {
  text: string;
  parent?: string;
  /** It stands under what reads as a question, and that is no heading. */
  isLikeChoice?: boolean;
}

const INSTRUCTION =
  /^(students|candidates|learners|pupils|to|know|understand|describe|explain|state|define|recall|calculate|identify|use|apply|outline|discuss|compare|evaluate|analy[sz]e|interpret|solve|draw|show|be able|i can|how|why|what|\p{L}+(ar|er|ir|ть|ти))\b/iu;
const FINITE_VERB =
  /\b(is|are|was|were|has|have|had|will|can|does|did|I|we|you|it|they|es|son|está|fue|foi|são)\b|(?<!\p{L})(é|это|был[аи]?|является)(?!\p{L})/u;
const MARKUP =
  /[{}]|::\s|\\\w|<\/\w|^[@#$%^&|~=]|^[\w-]+ ?[:=] ?["'[]|^[a-z_]+: \S*[\d/_]\S*$|[=><]=|\b\d\d?:\d\d\b|,$|^[A-H]$|([^\p{L}\p{N}\s.+])\1\1/u;

/** Whoever uses a run of signs between two texts has made up a separator for cards. */
const OWN_SEPARATOR = /\s*(?:([^\p{L}\p{N}\s._+])\1{2,}|;;|\|\||<>|<->)\s*/u;
const USUAL_SEPARATOR = /\s+[-–—−]+\s+|\s*\t\s*|(?<=\p{L})(?:[–—]|- | -)(?=\p{L})|:\s+|(?<=\?)\s+/u;

const MOST_LINES_JUDGED = 2_000;

const share = <T>(items: readonly T[], holds: (item: T) => unknown): number =>
  items.filter(holds).length / Math.max(items.length, 1);

/** A long list is judged by runs of lines from all through it. */
function sample(lines: readonly NameLine[]): NameLine[] {
  const step = Math.ceil(lines.length / MOST_LINES_JUDGED);
  return lines.filter((_, index) => Math.floor(index / 50) % step === 0);
}

function splitOnce(text: string, separator: RegExp): [front: string, back: string] | undefined {
  const found = separator.exec(text);
  const sides = found && [text.slice(0, found.index), text.slice(found.index + found[0].length)];
  return sides?.[0] && sides[1] ? [sides[0], sides[1]] : undefined;
}

/** How to cut each line into a card, where the list has a separator of its own or the student has said that it is cards. */
export function findCardSplitter(all: readonly NameLine[], { listAs }: ReadContext): typeof sidesIn | undefined {
  if (listAs === "topics") return undefined;
  const lines = sample(all);
  const splitters = [sidesIn, (text: string) => splitOnce(text, OWN_SEPARATOR)];
  const sure = splitters.find((split) => share(lines, ({ text }) => split(text)) > 0.5);
  return sure ?? (listAs === "cards" ? (text) => splitOnce(text, USUAL_SEPARATOR) ?? splitOnce(text, /:/) : undefined);
}

export const hasTwoSides = (text: string): boolean => (sidesIn(text) ?? splitOnce(text, USUAL_SEPARATOR)) !== undefined;

/** `la mesa - table` is a word and its meaning. `Acids - pH` may be a name, so it takes a list of such lines to make cards. */
export function isCardLike(text: string, isInList: boolean): boolean {
  const [front, back = ""] = splitOnce(text, USUAL_SEPARATOR) ?? [];
  if (!front || front.endsWith("?")) return front !== undefined && (isInList || !back.includes("?"));
  const isOtherScript = /[a-z]/i.test(front) !== /[a-z]/i.test(back);
  return !/\d| > /.test(front) && (isInList || /^\p{Ll}/u.test(front) || (isOtherScript && /\p{L}/u.test(back)));
}

function mayBeCards(lines: readonly NameLine[]): boolean {
  const pairs = lines.filter(({ text }) => splitOnce(text, USUAL_SEPARATOR));
  const isEachDistinct =
    new Set(pairs.map(({ text }) => splitOnce(text, USUAL_SEPARATOR)?.[0])).size > 0.8 * pairs.length;
  return (
    pairs.length >= 0.8 * lines.length &&
    isEachDistinct &&
    share(pairs, ({ text }) => isCardLike(text, pairs.length > 1)) > 0.5
  );
}

function looksLikeQuestions(lines: readonly NameLine[]): boolean {
  const count = (holds: (text: string) => boolean): number => lines.filter(({ text }) => holds(text)).length;
  const [asked, keys] = [count(looksAsked), count((text) => KEY_LINE.test(text) || / B\) .+ C\) /.test(text))];

  return (
    (asked > 1 && asked >= 0.15 * lines.length) ||
    (asked === 1 && lines.length > 2 && lines.length < 7 && looksAsked(lines[0]?.text ?? "")) ||
    keys >= Math.min(2, 0.1 * lines.length) ||
    share(lines, ({ isLikeChoice }) => isLikeChoice) > 0.5
  );
}

function isUnlikeName(text: string): boolean {
  const wordCount = text.split(" ").length;
  if (MARKUP.test(text) || !/[\p{L}\p{So}]|^\d+(\.\d+)+$/u.test(text)) return true;
  if (INSTRUCTION.test(text) && /^\p{Lu}/u.test(text)) return false;
  const isWrapped = wordCount > 8 && /^\p{Ll}/u.test(text);
  return isWrapped || (wordCount > (/[.!]$/.test(text) ? 3 : 5) && FINITE_VERB.test(text));
}

/** Asks what a text is, unless it looks like a list of names or the student has said that it is one. */
export function checkLooksLikeNames(all: readonly NameLine[], { listAs }: ReadContext): void {
  if (listAs === "topics" || all.length === 0) return;
  const lines = sample(all).map((line) => ({ ...line, text: line.text.slice(0, 300) }));
  const ask = (reason: Message, areCards = false): Ambiguity =>
    new Ambiguity(reason, { about: "list", mayBeCards: areCards });
  if (mayBeCards(lines)) throw ask(message("file.list.cards", { text: excerpt(lines[0]?.text ?? "") }), true);
  if (looksLikeQuestions(lines)) throw ask(message("file.list.questions"));
  const unlike = lines.filter(({ text }) => isUnlikeName(text));
  const distinct = new Set(lines.map(({ text, parent }) => `${parent}\n${text}`));
  if (unlike.length > lines.length / 4) throw ask(message("file.list.other", { text: excerpt(unlike[0]?.text ?? "") }));
  if (lines.length >= 10 && distinct.size < 0.7 * lines.length) throw ask(message("file.list.repeats"));
}
