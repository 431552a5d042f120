import { LIMITS } from "../../../core/limits.js";
import { tidy } from "../../../core/text.js";
import type { KeyStyle } from "../../../parsing/key-styles.js";
import { isSameName } from "../../../parsing/names.js";
import { patternFor, readTruth } from "../../../parsing/question-words.js";
import type { FileChoice } from "./file-question.js";
import { LABEL_LETTER, listSlots } from "./labels.js";

/** The choices that a key points to in each style that it could be in. More than one means several right answers. */
export interface KeyReadings {
  byStyle: Partial<Record<KeyStyle, FileChoice[]>>;
  /** The key gives a label and that choice's text, so its style does not matter. */
  sure?: FileChoice;
  /** What follows the key, where that is a reason. */
  remark?: string;
}

const LABEL_WORD = `(?:${patternFor("option")}|${patternFor("answer")}|opt|alt)`;
const LABEL = `(?:${LABEL_WORD}[ _.-]*)?[([]?(${LABEL_LETTER}|\\d\\d?)(?:\\.0)?[)\\]]?`;
const LONE_LABEL = new RegExp(`^${LABEL}[.:]?$`, "iu");
const LABEL_AND_MORE = new RegExp(`^${LABEL}(?:(?<=[)\\]])|[.:,;]\\s| ?[-–—] | (?=\\()|(?<!\\d)\\.| )\\s*(.+)$`, "isu");
const BETWEEN_KEYS = /\s*[,;|/&+\n]\s*(?:and )?| (?:and|or|y|e|и) /;
const ANOTHER_KEY = new RegExp(`^(?:(?:and|or|y|e|и|&) |\\(?${LABEL_LETTER}(?:[).,]| \\(|$))`, "u");
const FEWEST_WORDS_IN_A_REMARK = 3;

const plainText = (text: string): string =>
  tidy(text)
    .replace(/^["“«(](.*)["”»)]$/, "$1")
    .replace(/[.;]$/, "");

/** An exact match wins, as two choices may differ only in their case. */
function findByText(key: string, choices: FileChoice[]): FileChoice | undefined {
  const truth = choices.length === 2 ? readTruth(key) : undefined;
  const tests: ((text: string) => boolean)[] = [
    (text) => tidy(text) === tidy(key),
    (text) => plainText(text) === plainText(key),
    (text) => isSameName(plainText(text), plainText(key)),
    (text) => /^-?[\d.]+$/.test(key) && /^-?[\d.]+$/.test(text) && Number(text) === Number(key),
    (text) => truth !== undefined && readTruth(text) === truth,
  ];
  for (const isKey of tests) {
    const [found, ...others] = choices.filter(({ text }) => isKey(text));
    if (found) return others.every(({ text }) => text === found.text) ? found : undefined;
  }
  return undefined;
}

/** A Latin B among Cyrillic labels may be the second choice or the third, so it points to neither. */
function findByLetter(letter: string, choices: FileChoice[]): FileChoice | undefined {
  const [own, twin] = choices.filter(({ label }) => label === letter.toUpperCase());
  if (own) return twin ? undefined : own;
  const isLatin = (text: string): boolean => /[a-z]/i.test(text);
  const hasOtherScript = choices.some(({ label = "" }) => /\p{L}/u.test(label) && isLatin(label) !== isLatin(letter));
  const slots = listSlots(letter).slice(0, hasOtherScript ? undefined : 1);
  const [found, another] = choices.filter(({ slot }) => slots.includes(slot));
  return another ? undefined : found;
}

function readLabels(labels: string[], choices: FileChoice[]): KeyReadings["byStyle"] {
  const each = (find: (label: string) => FileChoice | undefined): FileChoice[] | undefined => {
    const found = labels.map(find);
    return found.every((choice) => choice !== undefined) ? [...new Set(found)] : undefined;
  };
  if (!labels.every((label) => /\d/.test(label)))
    return { letters: each((label) => (/\d/.test(label) ? undefined : findByLetter(label, choices))) };
  const countingFrom = (first: number) => each((label) => choices.find(({ slot }) => slot === Number(label) - first));
  return { "from-1": countingFrom(1), "from-0": countingFrom(0) };
}

/** `A, C`, `1 3` and `AC` each give two. */
function splitLabels(key: string): string[] | undefined {
  const lone = LONE_LABEL.exec(key)?.[1];
  if (lone) return [lone];
  if (/^([A-H]{2,5}|[А-З]{2,5})$/.test(key)) return [...key];
  const parts = key.split(BETWEEN_KEYS).flatMap((part) => (LONE_LABEL.test(part) ? part : part.split(" ")));
  const labels = parts.filter(Boolean).map((part) => LONE_LABEL.exec(part)?.[1] ?? "");
  return labels.length > 0 && labels.every(Boolean) ? labels : undefined;
}

export function listKeyReadings(given: string, choices: FileChoice[]): KeyReadings {
  const key = given.trim().slice(0, LIMITS.sideLength + LIMITS.explanationLength);
  const whole = findByText(key, choices);
  // In "B) A", what follows the label is its choice's text.
  const labels = /^\(?[\p{L}\d][.)] [^)]*$/u.test(key)
    ? undefined
    : splitLabels(key.replace(/^\[(.*)\]$/s, "$1").replace(/["']/g, ""));
  const flags = /^[01]( [01])+$/.test(key) && !whole ? key.split(" ") : [];
  if (flags.length >= choices.length)
    return { byStyle: { letters: choices.filter(({ slot }) => flags[slot] === "1") } };
  if (whole || labels) return { byStyle: { text: whole && [whole], ...(labels && readLabels(labels, choices)) } };

  const [, label, rest = ""] = LABEL_AND_MORE.exec(key) ?? [];
  const labelled = label ? readLabels([label], choices) : {};
  const [choice] = labelled.letters ?? (choices[0]?.label === "1" ? labelled["from-1"] : undefined) ?? [];
  const sure =
    choice && readLabelAndMore(choice, rest, choices, !/^\S+ /.test(key) || /^\S*[).:,;] |^\S+ [-–—(]/.test(key));
  if (sure) return { byStyle: {}, ...sure };

  const parts = key.split(BETWEEN_KEYS).slice(0, LIMITS.wrongChoices + 2);
  const several = parts.flatMap((part) => findByText(part.replace(/^[["' ]+|[\]"' ]+$/g, ""), choices) ?? []);
  return { byStyle: { text: several.length === parts.length ? [...new Set(several)] : undefined } };
}

/** After a label may come its choice's text, or a reason. The text of another choice, or another label, makes it unreadable. */
function readLabelAndMore(
  choice: FileChoice,
  rest: string,
  choices: FileChoice[],
  isSetApart: boolean,
): Omit<KeyReadings, "byStyle"> | undefined {
  const named = findByText(rest, choices);
  if (named) return named === choice ? { sure: choice } : undefined;
  const opening = (text: string): string | undefined =>
    plainText(rest).replace(/^\(/, "").toLowerCase().startsWith(plainText(text).toLowerCase())
      ? /^[).:,;\s]*(?:[-–—(] ?)?(.*)$/s.exec(tidy(rest).replace(/^\(/, "").slice(plainText(text).length))?.[1]
      : undefined;
  const afterOwn = opening(choice.text);
  const remark = afterOwn ?? rest;
  const namesAnother =
    ANOTHER_KEY.test(remark) || (afterOwn === undefined && choices.some(({ text }) => opening(text) !== undefined));
  const isRemark = isSetApart && remark.split(" ").length >= FEWEST_WORDS_IN_A_REMARK;
  return !namesAnother && (isRemark || remark === "") ? { sure: choice, remark } : undefined;
}
