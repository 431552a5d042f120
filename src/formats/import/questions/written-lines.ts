import { patternFor } from "../../../parsing/question-words.js";
import { PICTURE_MARK } from "./file-question.js";
import { LABEL_LETTER, listSlots } from "./labels.js";
import { dropBold } from "./marked-choices.js";

// The first step in reading questions as people write them: what each line is, going by itself and its neighbours.

export interface WrittenLine {
  /** Its place in the file, from 1. */
  lineNumber: number;
  kind: "text" | "heading" | "key" | "explanation" | "choice";
  /** Without whatever showed its kind. */
  text: string;
  /** As it was written. */
  whole: string;
  followsGap: boolean;
  /** Of a heading. */
  depth?: number;
  /** The number that it begins with, which may be a question's. */
  number?: number;
  /** It begins with a word such as `Question`. */
  isNamedQuestion?: boolean;
  /** What would make it a choice, if it stands among others like it. */
  marker?: ChoiceMarker;
  /** Of a choice. */
  slot?: number;
}

export interface ChoiceMarker {
  family: "letter" | "number" | "box" | "bullet";
  label?: string;
  /** A bullet, star, sign or box before the choice. */
  sign: string;
  text: string;
}

const AFTER_WORD = "\\s*(?:[:：=]|[-–—.](?=\\s|$))\\s*";
const KEY = new RegExp(
  `^(?:the )?${patternFor("answer")}(?: \\d+(?=:))?(?:${AFTER_WORD}|$| (?:is|es|é):? | ?(?=\\(?${LABEL_LETTER}\\)?\\.?$)(?<!\\p{L}))(.*)$`,
  "isu",
);
const EXPLANATION = new RegExp(`^${patternFor("explanation")}\\??(?:${AFTER_WORD}|$)(.*)$`, "isu");
const TOPIC = new RegExp(`^${patternFor("topic")}(?:\\s*:\\s*(.+)| \\d[\\d.]*(?:\\s*[:.–—-]\\s*(.+))?)$`, "iu");
const NAMED_QUESTION = new RegExp(
  `^(?:#Q |\\?(?=\\s*\\S)|${patternFor("question")}(?:[ .]*(?:№|#|no\\.?|n[º°]\\.?)? ?(\\d{1,5})(?![\\p{L}\\d])\\s*[:.)–—-]?|\\s*[:.)]))\\s*(.*)$`,
  "isu",
);
const NUMBERED = /^[(№]? ?(\d{1,5})(?:\\?[.)](?!\d)| ?[-–—:] |\t)\s*(.*)$/s;
const SIGN = "[-*+=•◦▪●○–]|[✓✔✅☑☒☐]\\ufe0f?";
const BOX = "\\[[ xX*✓]?\\]|\\([ xX*]\\)";
const LEAD = new RegExp(`^((?:(?:${SIGN})\\s*)?(?:(?:${BOX})\\s*)?)(.*)$`, "su");
const LABELLED = new RegExp(
  `^[([]?(${LABEL_LETTER}|[1-9])(?:\\\\?[)\\]]|\\\\?\\.(?!\\d|\\p{L}\\.)|:\\s| [-–—] |\\t)\\s*(.*)$`,
  "su",
);
const INLINE_LABEL = new RegExp(
  `(?<=^|\\s)[*+]?(?:\\*\\*)?(\\(?)(${LABEL_LETTER})([.)])(?=\\s|\\*\\*)|(?<=^|\\s)(\\()([1-8])(\\))(?=\\s)`,
  "gu",
);
const INLINE_PART = new RegExp(
  `(?<=\\S)\\s+(?=(?:\\*\\*)?(?:${patternFor("answer")}|${patternFor("explanation")})(?:\\*\\*)?:)`,
  "giu",
);
/** In "Correct answer: B", the second word begins no key of its own. */
const START_OF_A_KEY = new RegExp(`^\\W*(the )?(${patternFor("right")}|the)$`, "iu");
const LONGEST_SPLIT = 10_000;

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

function splitLine(text: string): string[] {
  const bare = dropBold(text);
  if (text.length > LONGEST_SPLIT || !/[.):]/.test(text) || EXPLANATION.test(bare)) return [text];
  const [first = "", ...rest] = text.includes(":") ? text.split(INLINE_PART) : [text];
  const isKey = KEY.test(bare);
  const pieces = isKey ? [first] : splitAtLabels(first);
  const mayEndInKey = isKey || pieces.length > 1 || LABELLED.test(bare) || /\?\W*$/.test(first);
  if (!mayEndInKey || START_OF_A_KEY.test(first)) return [text];
  return [...pieces, ...rest.filter((part) => !START_OF_A_KEY.test(part))];
}

function readMarker(whole: string): ChoiceMarker | undefined {
  // Bold that takes in the label is moved past it, and bold on the label alone is a sign.
  const [, before = "", boldLabel, rest = ""] = /^(\W{0,2}?\s*)\*\*(\(?[\p{L}\d][.):])\s*(.*)$/su.exec(whole) ?? [];
  const isLabelAlone = rest.startsWith("**");
  const text = boldLabel ? `${before}${boldLabel} ${isLabelAlone ? rest.slice(2) : `**${rest}`}` : whole;
  const [, lead = "", body = ""] = text.startsWith("**") ? ["", "", text] : (LEAD.exec(text) ?? []);
  const sign = lead.replace(/\s/g, "") + (isLabelAlone ? "bold" : "");
  const [, label, labelled = ""] = LABELLED.exec(body) ?? [];
  if (label && labelled)
    return { family: /\d/.test(label) ? "number" : "letter", label: label.toUpperCase(), sign, text: labelled };
  if (!lead || !body) return undefined;
  return { family: /[[(☐☑☒]/.test(lead) ? "box" : "bullet", sign, text: body };
}

function classify(whole: string, isTrivia: boolean): Omit<WrittenLine, "lineNumber" | "followsGap" | "whole"> {
  const [, hashes = "", headed = whole] = /^(#{1,6}) +(.*)$/s.exec(whole) ?? [];
  const text = dropBold(headed);
  const bare = text.replace(/^(?:[-•]|\p{Extended_Pictographic}\ufe0f?|[*_](?=\p{L}))\s*/u, "");
  const key = KEY.exec(bare)?.[1] ?? (isTrivia ? /^\^ (.*)$/.exec(text)?.[1] : undefined);
  if (key !== undefined) return { kind: "key", text: /^[*_]/.test(text) ? key.replace(/^[*_] |[*_]$/g, "") : key };
  const explanation = EXPLANATION.exec(bare)?.[1];
  if (explanation !== undefined) return { kind: "explanation", text: explanation.replace(/^[*_] /, "") };

  const named = NAMED_QUESTION.exec(text);
  const [, number, stem = text] = named ?? NUMBERED.exec(text) ?? [];
  const [isTopic, title, numberedTitle] = TOPIC.exec(text) ?? [];
  if (isTopic && !text.endsWith("?"))
    return { kind: "heading", text: title ?? numberedTitle ?? text, depth: hashes.length || 7 };
  const marker = hashes || named ? undefined : readMarker(isTrivia ? whole.replace(/^([A-H]) /, "$1) ") : whole);
  const line = { text: stem, number: number ? Number(number) : undefined, isNamedQuestion: named !== null, marker };
  return hashes && !named && !text.endsWith("?")
    ? { ...line, kind: "heading", text, depth: hashes.length }
    : { ...line, kind: "text" };
}

/** A slash command's box turns line breaks into spaces, so a whole bank may come as one line. */
function restoreBreaks(text: string): string {
  if (text.trim().includes("\n") || text.length > LONGEST_SPLIT) return text;
  return text.replace(
    new RegExp(`(${patternFor("answer")}: ?\\(?${LABEL_LETTER}\\)?)\\s+(?=\\S.*?\\s\\(?[aAаА][.)]\\s)`, "giu"),
    "$1\n\n",
  );
}

export function readWrittenLines(source: string): WrittenLine[] {
  const isTrivia = /^#Q /m.test(source);
  const lines: WrittenLine[] = [];
  let [followsGap, isInCode] = [true, false];
  for (const [index, raw] of restoreBreaks(source).split("\n").entries()) {
    const text = raw
      .replace(/<\/?(details|summary|p)>|^\s*> ?(?=\D)/g, " ")
      .replace(/<\/?(b|strong)>/g, "**")
      .replace(/!\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)|<img [^>\n]{0,500}>/g, PICTURE_MARK)
      .trim();
    const isFence = text.startsWith("```");
    if (isFence) isInCode = !isInCode;
    else if (/^([-_*=]\s?){3,}$|^$/.test(text)) followsGap ||= !isInCode;
    else
      for (const whole of isInCode ? [raw.trim()] : splitLine(text)) {
        const line = isInCode ? { kind: "text" as const, text: whole } : classify(whole, isTrivia);
        lines.push({ ...line, whole, lineNumber: index + 1, followsGap });
        followsGap = false;
      }
  }
  return lines;
}
