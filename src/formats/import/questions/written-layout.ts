import { patternFor } from "../../../parsing/question-words.js";
import { LABEL_LETTER, listSlots } from "./labels.js";

// However a paper is laid out, it is first put into one shape, with each choice and each key on a line of its own.

const INLINE_LABEL = new RegExp(
  `(?<=^|\\s)[*+]?(?:\\*\\*)?(\\(?)(${LABEL_LETTER})([.)])(?=\\s|\\*\\*)|(?<=^|\\s)(\\()([1-8])(\\))(?=\\s)`,
  "gu",
);
const INLINE_PART = new RegExp(
  `(?<=\\S)\\s{1,3}(?=(?:\\*\\*)?(?:${patternFor("answer")}|${patternFor("explanation")})(?:\\*\\*)?:)`,
  "giu",
);
/** In "Correct answer: B", the second word begins no key of its own. */
const START_OF_A_KEY = new RegExp(
  `^\\P{L}{0,8}(the )?(${patternFor("right")}|the|правильный|верный)$|^[^\\p{L}\\d]+$`,
  "iu",
);
const LONGEST_SPLIT = 10_000;

const BARE_LABELS = /^A \S.*\n+B \S.*(?:\n+[C-E] \S.*)*/gm;
const LABEL_ALONE = new RegExp(`^(\\(?${LABEL_LETTER}[.)]|\\d{1,4}[.)])[ \\t]*\\n+(?=\\S)(?!\\(?\\w{1,4}[.)])`, "gmu");
const TWO_COLUMNS = /^(\(?[Aa][.)] .*?)[ \t]+(\(?[Cc][.)] .*)\n+(\(?[Bb][.)] .*?)[ \t]+(\(?[Dd][.)] .*)$/gm;
const KEY_AND_NEXT = new RegExp(
  `(${patternFor("answer")}: ?\\(?${LABEL_LETTER}\\)?) (?=\\S.{0,1000}? \\(?[aAаА][.)] )`,
  "giu",
);
const NAMED_CHOICE = new RegExp(`^${patternFor("option")} (${LABEL_LETTER})[:.)] `, "gimu");
const STATEMENT_AND_TRUTH =
  /^(\d{1,4}[.)] .{10,1000}?) (?:[-–] |\()(true|false|verdade[i]?ro|falso|верно|неверно)\)?$/gim;
/** A row of a Markdown table of keys, such as `| 1 | B | Its reason |`. */
const KEY_ROW = /^\| ?(\d{1,4}) ?\|([^|\n]{1,200})\|(?:([^|\n]*)\|)?$/gm;

export function evenOutLayout(source: string): string {
  const text = source.replace(/[ \t]{3,}/g, "  ");
  // A slash command's box turns line breaks into spaces, so a whole bank may come as one line.
  if (!text.trim().includes("\n")) return text.length > LONGEST_SPLIT ? text : text.replace(KEY_AND_NEXT, "$1\n\n");
  const labelled = text.replace(BARE_LABELS, (choices) => choices.replace(/^([A-E]) /gm, "$1) "));
  // A paper that puts no full stop after its letters puts none after its numbers.
  return (labelled === text ? text : labelled.replace(/^(\d{1,3}) +(?=\p{Lu})/gmu, "$1. "))
    .replace(/^(\d{1,4}|\p{L})\.- ?/gmu, "$1. ")
    .replace(NAMED_CHOICE, "$1) ")
    .replace(LABEL_ALONE, (whole, label) => `${whole.replace(/[^\n]/g, "")}${label} `)
    .replace(TWO_COLUMNS, (whole, a, c, b, d) => (/ \(?[Bb][.)] /.test(a) ? whole : `${a}  ${b}\n${c}  ${d}`))
    .replace(STATEMENT_AND_TRUTH, "$1 Answer: $2")
    .replace(
      KEY_ROW,
      (_, number, key, reason = "") => `${number}. ${key.trim()}${reason.trim() && ` Explanation: ${reason.trim()}`}`,
    );
}

/** Choices that share a line, such as `(a) 1  (b) 2`, each get their own. So does a key that follows them. */
function splitAtLabels(text: string): string[] {
  const labels = [...text.matchAll(INLINE_LABEL)].map((found) => ({
    index: found.index,
    style: `${found[1] ?? found[4]}${found[3] ?? found[6]}${/\p{Lu}/u.test(found[2] ?? "")}`,
    slots: listSlots(found[2] ?? found[5] ?? ""),
  }));
  const first = labels.find(({ index, slots }) => index === 0 || slots[0] === 0);
  if (!first) return [text];
  const cuts = [first.index];
  for (const { index, style, slots } of labels) {
    const isMention = /(\b(both|and|n?or|only|y|e|ou?)|[ (]и|&|^\W*\w\W*)\s*$/i.test(text.slice(cuts.at(-1), index));
    if (
      index > first.index &&
      style === first.style &&
      slots.includes((first.slots[0] ?? 0) + cuts.length) &&
      !isMention
    )
      cuts.push(index);
  }
  const fewest = first.index === 0 || /[?:]\W*$/.test(text.slice(0, first.index)) ? 2 : 3;
  if (cuts.length < fewest) return [text];
  return [0, ...cuts].map((cut, index, all) => text.slice(cut, all[index + 1]).trim()).filter(Boolean);
}

/** `isKey` is whether the line begins with a key, in which case its labels are no choices. */
export function splitLine(text: string, isKey: boolean): string[] {
  if (text.length > LONGEST_SPLIT || !/[.):]/.test(text)) return [text];
  const [first = "", ...rest] = text.includes(":") ? text.split(INLINE_PART) : [text];
  const pieces = isKey ? [first] : splitAtLabels(first);
  const mayEndInKey = isKey || pieces.length > 1 || /^\W{0,3}[\p{L}\d]{1,4}[.)] |\?\W{0,3}$/u.test(first);
  if (!mayEndInKey || START_OF_A_KEY.test(first)) return [text];
  return [...pieces, ...rest.filter((part) => !START_OF_A_KEY.test(part))];
}
