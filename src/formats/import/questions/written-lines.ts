import { patternFor } from "../../../parsing/question-words.js";
import { PICTURE_MARK } from "./file-question.js";
import { LABEL_LETTER } from "./labels.js";
import { dropBold } from "./marked-choices.js";
import { evenOutLayout, splitLine } from "./written-layout.js";

// The first step in reading questions as people write them: what each line is, going by itself and its neighbours.

export interface WrittenLine {
  /** Its place in the file, from 1. */
  lineNumber: number;
  kind: "text" | "heading" | "key" | "explanation" | "choice" | "clutter";
  /** Without whatever showed its kind. */
  text: string;
  /** As it was written. */
  whole: string;
  followsGap: boolean;
  followsRule?: boolean;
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

const AFTER_WORD = "\\s*(?:[:：]|[-–—.](?=\\s|$))\\s*";
const KEY = new RegExp(
  `^(?:the )?${patternFor("answer")}(?: \\d+(?=:))?(?:${AFTER_WORD}|$|(?<=s|ы) (?=(?:and|y|e|и) \\p{L}+:?$)| (?:is|es|é):? | ?(?=\\(?${LABEL_LETTER}\\)?\\.?$)(?<!\\p{L}))(.*)$`,
  "isu",
);
const LONE_LABEL = `\\(?${LABEL_LETTER}\\)?\\.?$`;
/** These words mean other things too, so they begin a key only before a label. */
const LABEL_KEY = new RegExp(
  `^(?:key|answer|solution|soluci[oó]n|solu[cç][aã]o)\\s*[:=] ?(${LONE_LABEL}|${LABEL_LETTER}\\) .*)`,
  "iu",
);
const SHORT_KEY = /^R ?[:=/] ?(.+)$/s;
/** What a web page, a test bank's tags or a page's footer leaves between the questions. */
const CLUTTER =
  /^((view|show|hide|see) answers?|your answer\b.*|flag question|question text|select one:|(in)?correct|marks? [\d.]+ out of [\d.]+|page \d+( of \d+)?|©.*|I:|(pts|dif|diff|ref|obj|top|msc|skill|difficulty|bloom\S*|points|marks|page ref): .{1,80}|\|[ :|-]+\||\|\s*(q|question|no|#)\b.*\|)$/i;
const EXPLANATION = new RegExp(`^${patternFor("explanation")}\\??(?:${AFTER_WORD}|$)(.*)$`, "isu");
const TOPIC = new RegExp(`^${patternFor("topic")}(?:\\s*:\\s*(.+)| \\d[\\d.]*(?:\\s*[:.–—-]\\s*(.+))?)$`, "iu");
const NAMED_QUESTION = new RegExp(
  `^(?:#Q |S: |\\?(?=\\s*\\S)|${patternFor("question")}(?:[ .]*(?:№|#|no\\.?|n[º°]\\.?)? ?(\\d{1,5})(?![\\p{L}\\d])\\s*[:.)–—-]?|\\s*[:.)]))\\s*(.*)$`,
  "isu",
);
const NUMBERED = /^[(№]? ?(\d{1,5})(?:\\?[.)](?!\d)| ?[-–—:] |\t)\s*(.*)$/s;
const SIGN = "[-*+=•◦▪●○–]|[✓✔✅☑☒☐]\\ufe0f?";
const BOX = "\\[[ xX*✓]?\\]|\\([ xX*]\\)";
const LEAD = new RegExp(`^((?:(?![-+–]\\d+$)(?:${SIGN}):?\\s*)?(?:(?:${BOX})\\s*)?)(.*)$`, "su");
const LABELLED = new RegExp(
  `^[([]?(${LABEL_LETTER}|[1-9])(?:\\\\?[)\\]]|\\\\?\\.(?!\\d|\\p{L}\\.)|:\\s| [-–—] |\\t)\\s*(.*)$`,
  "su",
);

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

const dropLead = (text: string): string =>
  text.replace(/^(?:[-•*] |\p{Extended_Pictographic}\ufe0f?|[*_](?=\p{L}))\s*/u, "");

/** A line to be filled in gives an empty key. */
function readKey(text: string): string | undefined {
  const key = LABEL_KEY.exec(text)?.[1] ?? KEY.exec(text)?.[1] ?? SHORT_KEY.exec(text)?.[1];
  return key?.replace(/ (PTS|DIF|REF): .*/s, "").replace(/^[_.…\s]+$|^(and|y|e|и) \p{L}+:?$/u, "");
}

function classify(whole: string, isTrivia: boolean): Omit<WrittenLine, "lineNumber" | "followsGap" | "whole"> {
  const [, hashes = "", headed = whole] = /^(#{1,6}) +(.*)$/s.exec(whole) ?? [];
  const text = dropBold(headed);
  if (CLUTTER.test(text)) return { kind: "clutter", text };
  const bare = dropLead(text);
  const key = readKey(bare) ?? (isTrivia ? /^\^ (.*)$/.exec(text)?.[1] : undefined);
  if (key !== undefined)
    return { kind: "key", text: /^[*_]\p{L}/u.test(text) ? key.replace(/^[*_] |[*_]$/g, "") : key };
  const explanation = EXPLANATION.exec(bare)?.[1];
  if (explanation !== undefined) return { kind: "explanation", text: explanation.replace(/^[*_] /, "") };

  const named = NAMED_QUESTION.exec(text);
  const [, number, stem = text] = named ?? NUMBERED.exec(text) ?? [];
  const [isTopic, title, numberedTitle] = TOPIC.exec(text) ?? [];
  if (isTopic && !text.endsWith("?"))
    return { kind: "heading", text: title ?? numberedTitle ?? text, depth: hashes.length || 7 };
  const marker = hashes || named ? undefined : readMarker(whole);
  const line = { text: stem, number: number ? Number(number) : undefined, isNamedQuestion: named !== null, marker };
  return hashes && !named && !text.endsWith("?")
    ? { ...line, kind: "heading", text, depth: hashes.length }
    : { ...line, kind: "text" };
}

export function readWrittenLines(source: string): WrittenLine[] {
  const isTrivia = /^#Q /m.test(source);
  const lines: WrittenLine[] = [];
  let [followsGap, followsRule, isInCode] = [true, false, false];
  for (const [index, raw] of evenOutLayout(source).split("\n").entries()) {
    const text = raw
      .replace(/<\/?(details|summary|p)>|^\s*> ?(?=\D)/g, " ")
      .replace(/<\/?(b|strong)>/g, "**")
      .replace(/!\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)|<img [^>\n]{0,500}>/g, PICTURE_MARK)
      .replace(/(?<=^|[-.)] )==([^=\n]{1,2000})==\s*$/, "**$1**")
      .replace(/^X(?=[A-E]\) )/, "*")
      .trim();
    const isFence = text.startsWith("```");
    if (isFence) isInCode = !isInCode;
    else if (!isInCode && /^([-_*=] ?){3,200}$/.test(text)) [followsGap, followsRule] = [true, true];
    else if (text === "") followsGap ||= !isInCode;
    else {
      const bare = dropLead(dropBold(text));
      for (const whole of isInCode || EXPLANATION.test(bare) ? [text] : splitLine(text, KEY.test(bare))) {
        const line = isInCode ? { kind: "text" as const, text: raw.trim() } : classify(whole, isTrivia);
        lines.push({ ...line, whole: isInCode ? raw.trim() : whole, lineNumber: index + 1, followsGap, followsRule });
        if (line.kind !== "clutter") [followsGap, followsRule] = [false, false];
      }
    }
  }
  return lines;
}
