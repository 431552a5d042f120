import { checkRowCount } from "../../../core/limits.js";
import { message } from "../../../core/message.js";
import { Refusal } from "../../../core/refusal.js";
import { patternFor, readTruth } from "../../../parsing/question-words.js";
import type { Document } from "../document.js";
import type { ReadContext } from "../reading.js";
import type { FileQuestion, PlacedQuestion } from "./file-question.js";
import { placeUnder, trueOrFalse } from "./file-question.js";
import type { ListedKey } from "./key-lists.js";
import { takeKeyLists } from "./key-lists.js";
import { dropBold } from "./marked-choices.js";
import { continueChoice, looksAsked, markChoices, readChoices } from "./written-choices.js";
import type { WrittenLine } from "./written-lines.js";
import { readWrittenLines } from "./written-lines.js";

// The last step in reading questions as people write them: which lines make up each question.

interface Block {
  stem: WrittenLine[];
  choices: WrittenLine[];
  key?: string;
  explanation?: string[];
  headings: string[];
  lineCount: number;
}

/** These head a part of a paper, and name no topic. */
const NO_TOPIC =
  /^((practice |multiple[- ]choice |short[- ]answer )?(questions?|mcqs?|quiz|test)|multiple[- ]choice|true (or|\/) ?false|(part|section) \w|instructions|preguntas|quest[oõ]es|perguntas|вопросы|тест)\W*$/iu;
/** A text with none of these has no key and no mark, and a long list of topics need not be gone through. */
const MAY_HOLD_ANSWERS = new RegExp(
  `[?*+:^[(✓✔✅☑☒●√<←]|^\\W*(${patternFor("answer")}|1\\W*\\p{L}(?!\\p{L}))|A\\d*\\. `,
  "imu",
);
const MOST_WORDS_IN_A_TITLE = 8;
/** A list of topics may hold a line or two that looks like a question and its answer. */
const LEAST_SHARE_OF_LINES = 0.3;

const isAnswered = ({ key, choices }: Block): boolean =>
  key !== undefined || readChoices(choices, false).some(({ isMarked }) => isMarked);

function createBlocks(lines: readonly WrittenLine[]): { blocks: Block[]; notes: WrittenLine[] } {
  const [blocks, notes]: [Block[], WrittenLine[]] = [[], []];
  const headings: WrittenLine[] = [];
  let open: Block | undefined;
  /** Lines that belong to no question yet. They may end the one before, or begin the next. */
  const loose: WrittenLine[] = [];

  function settle(count = loose.length): void {
    for (const [index, line] of loose.splice(0, count).entries()) {
      const text = dropBold(line.whole);
      const isTitle =
        text.split(" ").length <= MOST_WORDS_IN_A_TITLE && /^[^:_]*[\p{L}\d)]$/u.test(text) && !line.marker;
      const isBoldTitle = isTitle && text !== line.whole && index === count - 1;
      if (isBoldTitle || (isTitle && blocks.length + headings.length + notes.length === 0))
        enter({ ...line, text, depth: isBoldTitle && headings.length > 0 ? 8 : 1 });
      else if (open?.explanation) open.explanation.push(text);
      else if (
        open?.key !== undefined &&
        open.choices.length === 0 &&
        (open.stem[0]?.isNamedQuestion || !line.followsGap)
      )
        open.key += `\n${text}`;
      else if (open?.key !== undefined && !line.followsGap && index === 0) open.explanation = [text];
      else notes.push(line);
    }
  }

  function enter(heading: WrittenLine): void {
    while ((headings.at(-1)?.depth ?? 0) >= (heading.depth ?? 1)) headings.pop();
    if (!NO_TOPIC.test(heading.text)) headings.push(heading);
    open = undefined;
  }

  function begin(stem: WrittenLine[]): Block {
    open = { stem, choices: [], headings: headings.map(({ text }) => text), lineCount: stem.length };
    blocks.push(open);
    return open;
  }

  /** With no number to show where it starts, a question is the last paragraph, or one line where there are no gaps. */
  function beginWithLoose(): Block {
    const gap = loose.findLastIndex(({ followsGap }) => followsGap);
    const mayBeTitled =
      blocks.length === 0 &&
      loose.length === 2 &&
      /^[^:.]*[\p{L}\d*]$/u.test(loose[0]?.whole ?? "") &&
      /^\W*\p{Lu}/u.test(loose[1]?.whole ?? "");
    const start = mayBeTitled || (gap < 0 && open?.explanation) ? loose.length - 1 : Math.max(gap, 0);
    settle(Math.max(start, 0));
    return begin(loose.splice(0));
  }

  function startsQuestion(line: WrittenLine, next: WrittenLine | undefined): boolean {
    if (line.isNamedQuestion || line.number === undefined) return line.isNamedQuestion ?? false;
    const above = (open && open.choices.length === 0 && open.key === undefined ? open.stem.slice(1) : loose).findLast(
      ({ number }) => number !== undefined,
    );
    const isInList =
      line.number === 1
        ? next?.number === 2 && next.kind === "text" && !looksAsked(line.text)
        : line.number === (above?.number ?? -1) + 1;
    const hasLeadIn = open !== undefined || loose.length > 0;
    return !(isInList && hasLeadIn && !(line.followsGap && next?.kind === "choice" && open?.explanation));
  }

  for (const [index, line] of lines.entries()) {
    const next = lines[index + 1];
    const isInStem = open !== undefined && open.choices.length === 0 && open.key === undefined && !open.explanation;
    if (line.kind === "heading" && next?.kind !== "choice") {
      settle();
      enter(line);
    } else if (line.kind === "choice") {
      if (line.slot === 0 && open?.stem[0]?.number !== undefined && open.choices.length > 0 && !isAnswered(open))
        // The first list was the question's own statements.
        open.stem.push(...open.choices.splice(0), ...loose.splice(0));
      else if (line.slot === 0 && !isInStem && (loose.length > 0 || open?.choices.length !== 0)) beginWithLoose();
      open?.choices.push(line);
    } else if (line.kind === "key" || (open?.stem[0]?.isNamedQuestion && isInStem && /^A\d*[:.] /.test(line.whole))) {
      const text = line.kind === "key" ? line.text : line.whole.replace(/^\S+ /, "");
      const isAnother =
        !open || (loose.length > 0 && isAnswered(open)) || loose.some(({ text: own }) => looksAsked(own));
      const block = isAnother && loose.length > 0 ? beginWithLoose() : open;
      const last = block?.choices.at(-1);
      if (last)
        for (const wrapped of loose.splice(0)) wrapped.followsGap ? notes.push(wrapped) : continueChoice(last, wrapped);
      if (block) block.key = block.key ? `${block.key}, ${text}` : text;
      else notes.push(line);
    } else if (line.kind === "explanation" && open) {
      settle();
      if (open) open.explanation = [...(open.explanation ?? []), line.text];
    } else if (open?.key === "") open.key = dropBold(line.whole);
    else if (line.kind === "heading" || startsQuestion(line, next)) {
      settle();
      begin([{ ...line, text: line.kind === "heading" ? line.text.replace(/^\d+[.)] /, "") : line.text }]);
    } else if (isInStem) open?.stem.push(line);
    else if (
      loose.length === 0 &&
      lines[index - 1]?.kind === "choice" &&
      !line.followsGap &&
      /^\p{Ll}/u.test(line.whole) &&
      next?.kind !== "choice"
    )
      continueChoice(lines[index - 1] as WrittenLine, line);
    else loose.push(line);
    if (open) open.lineCount++;
  }
  settle();
  return { blocks, notes };
}

/** A list's keys go to the questions above it that have none. Where those are numbered afresh in each part, they go in order. */
function applyKeyLists(blocks: Block[], lists: Map<number, ListedKey[]>): void {
  let start = 0;
  for (const [lineNumber, keys] of lists) {
    const end = blocks.findLastIndex(({ stem }) => (stem[0]?.lineNumber ?? 0) < lineNumber) + 1;
    const above = blocks.slice(start, end);
    const numbers = above.map(({ stem }) => stem[0]?.number);
    const isInOrder = numbers.length === keys.length && keys.every(({ number }, index) => number === numbers[index]);
    const isUnique =
      new Set(numbers).size === numbers.length && new Set(keys.map(({ number }) => number)).size === keys.length;
    const byNumber = new Map(isUnique ? keys.map(({ number, key }) => [number, key]) : []);
    for (const [index, block] of above.entries())
      block.key ??= isInOrder ? keys[index]?.key : byNumber.get(numbers[index] ?? 0);
    start = end;
  }
}

function toQuestion(
  { stem, choices: run, key = "", explanation = [], headings }: Block,
  context: ReadContext,
): PlacedQuestion {
  const [first, ...rest] = stem;
  const prompt = [first?.text ?? "", ...rest.map(({ whole }) => dropBold(whole))].join("\n");
  const choices = readChoices(run, key !== "");
  const truth =
    run.length === 0 && /^(true|false|verdade[i]?ro|falso|верно|неверно)\.?$/i.test(key) ? readTruth(key) : undefined;
  const isStatement = truth !== undefined && prompt.trim().split(" ").length > 2;
  const isLettered = run[0]?.marker?.family === "letter";
  // A lone letter with no choices above it is a key whose choices could not be found.
  const lacksChoices = run.length === 0 && /\s\(?[aAаА][.)]\s/u.test(prompt) && /^\(?\p{L}\)?\.?$/u.test(key);
  return {
    place: message("file.place.line", { number: first?.lineNumber ?? run[0]?.lineNumber ?? 0 }),
    path: placeUnder(headings),
    prompt,
    ...(isStatement ? { choices: trueOrFalse(truth, context.language), key: "" } : { choices, key }),
    explanation: explanation.join("\n"),
    usualStyle: isLettered ? (/\d/.test(key) ? "text" : "letters") : run[0]?.marker?.label ? undefined : "text",
    usualCounting: "from-1",
    fault: lacksChoices ? new Refusal(message("file.key.unknown", { key })) : undefined,
  };
}

/** Ticks and bold are also how a checklist is kept, so they count only under something that reads as a question. */
function isSurelyQuestion(block: Block): boolean {
  const [first] = block.stem;
  if (!first || block.key !== undefined) return first !== undefined;
  const marks = readChoices(block.choices, false).filter(({ isMarked }) => isMarked).length;
  const isAsked = first.isNamedQuestion || block.stem.some(({ text }) => looksAsked(text));
  const isLettered = block.choices[0]?.marker?.label !== undefined;
  const isSentence =
    first.kind === "text" &&
    block.stem
      .map(({ text }) => text)
      .join(" ")
      .split(" ").length > (isLettered ? 2 : 3);
  return isAsked ? marks > 0 && marks < block.choices.length : marks === 1 && isSentence;
}

/** A question on one line and its answer on the next, all the way down. */
function labelBareAnswers(lines: WrittenLine[]): WrittenLine[] {
  const body = lines.filter(({ kind }) => kind !== "heading");
  const alternates = body.every(
    ({ kind, text, number }, index) =>
      kind === "text" && text.endsWith("?") === (index % 2 === 0) && (index % 2 === 0 || number === undefined),
  );
  if (!alternates || body.length < 4 || body.length % 2 > 0) return lines;
  const answers = new Set(body.filter((_, index) => index % 2 > 0));
  const unlabelled = ({ whole }: WrittenLine): string => dropBold(whole).replace(/^(A\d*[:.]|[-•]) /, "");
  return lines.map((line) => (answers.has(line) ? { ...line, kind: "key", text: unlabelled(line) } : line));
}

/** Undefined for a text that is not mostly questions with their answers. */
export function readWrittenQuestions(text: string, context: ReadContext): Document | undefined {
  if (!MAY_HOLD_ANSWERS.test(text)) return undefined;
  checkRowCount(text.match(/^.*\S/gm)?.length ?? 0);
  const { rest, lists } = takeKeyLists(labelBareAnswers(readWrittenLines(text)));
  const { blocks, notes } = createBlocks(markChoices(rest, lists.size > 0));
  applyKeyLists(blocks, lists);
  const lineCount = blocks.filter(isSurelyQuestion).reduce((sum, block) => sum + block.lineCount, 0);
  if (lineCount === 0 || lineCount < LEAST_SHARE_OF_LINES * rest.length) return undefined;
  return {
    questions: blocks.map((block) => toQuestion(block, context)),
    skipped: notes.map(({ lineNumber: number }) => ({
      place: message("file.place.line", { number }),
      cause: message("file.skipped.note"),
    })),
  };
}

/** Parts the lettered choices from the end of one cell or field. */
export function splitWrittenChoices(text: string): Pick<FileQuestion, "prompt" | "choices"> | undefined {
  const lines = markChoices(readWrittenLines(text), false);
  const start = lines.findLastIndex(({ slot }) => slot === 0);
  const run = lines.slice(start);
  if (start < 0 || run.some(({ kind, marker }) => kind !== "choice" || !marker?.label)) return undefined;
  return {
    prompt: lines
      .slice(0, start)
      .map(({ whole }) => whole)
      .join("\n"),
    choices: readChoices(run, true),
  };
}
