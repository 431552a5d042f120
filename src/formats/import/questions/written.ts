import { checkRowCount } from "../../../core/limits.js";
import { patternFor, readTruth } from "../../../parsing/question-words.js";
import { type Document, linePlace, skippedNote } from "../document.js";
import type { ReadContext } from "../reading.js";
import type { FileQuestion, PlacedQuestion } from "./file-question.js";
import { placeUnder, trueOrFalse } from "./file-question.js";
import type { ListedKey } from "./key-lists.js";
import { takeKeyLists } from "./key-lists.js";
import { dropBold } from "./marked-choices.js";
import type { Block } from "./written-blocks.js";
import { countMarks, gatherBlocks } from "./written-blocks.js";
import { looksLikeStem, markChoices, readChoices } from "./written-choices.js";
import type { WrittenLine } from "./written-lines.js";
import { readWrittenLines } from "./written-lines.js";

// The last step in reading questions as people write them: whether the text is a bank at all, and what each question says.

/** A text with none of these has no key and no mark, and a long list of topics need not be gone through. */
const MAY_HOLD_ANSWERS = new RegExp(
  `[?*+:^[(✓✔✅☑☒●√<←]|^[^\\p{L}\\n]{0,8}(${patternFor("answer")}|\\p{L}$)|A\\d*\\. `,
  "imu",
);
/** A list of topics may hold a line or two that looks like a question and its answer. */
const LEAST_SHARE_OF_LINES = 0.3;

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
    const byNumber = new Map(isUnique ? keys.map((listed) => [listed.number, listed]) : []);
    for (const [index, block] of above.entries()) {
      const listed = isInOrder ? keys[index] : byNumber.get(numbers[index] ?? 0);
      block.key ??= listed?.key;
      if (listed?.explanation) block.explanation ??= [listed.explanation];
    }
    start = end;
  }
}

function toQuestion(
  { stem, choices: run, key = "", explanation = [], headings }: Block,
  context: ReadContext,
): PlacedQuestion {
  const [first, ...rest] = stem;
  const prompt = [first?.text ?? "", ...rest.map(({ whole }) => dropBold(whole))]
    .join("\n")
    .replace(/\n(Options|Choices):$/, "");
  const choices = readChoices(run, key !== "");
  const isTruth =
    /^(true|false|verdadei?ro|falso|верно|неверно)\.?$/i.test(key) ||
    (/^[TF]$/.test(key) && rest.length === 0 && prompt.endsWith("."));
  const truth = run.length === 0 && isTruth && prompt.split(" ").length > 2 ? readTruth(key) : undefined;
  const isLettered = run[0]?.marker?.family === "letter";

  return {
    place: linePlace(first?.lineNumber ?? run[0]?.lineNumber ?? 0),
    path: placeUnder(headings),
    prompt,
    ...(truth === undefined ? { choices, key } : { choices: trueOrFalse(truth, context.language), key: "" }),
    explanation: explanation.join("\n"),
    usualStyle: isLettered ? (/\d/.test(key) ? "text" : "letters") : run[0]?.marker?.label ? undefined : "text",
    usualCounting: "from-1",
  };
}

/**
 * The blocks that show the text to be a bank. A word list may hold the word "answer", and ticks and bold are also how a
 * checklist is kept, so those count only beside other signs.
 */
function findSureBlocks(blocks: Block[]): Block[] {
  const isAsked = ({ stem }: Block): boolean =>
    stem.some(
      ({ text, number, kind, isNamedQuestion }) =>
        isNamedQuestion || (kind === "text" && (looksLikeStem(text) || (number !== undefined && text.endsWith(":")))),
    );
  const keyed = blocks.filter(({ key, stem }) => key !== undefined && stem.length > 0);
  const markCounts = blocks.map((block) => (block.key === undefined ? countMarks(block) : 0));
  const marked = blocks.filter((_, index) => markCounts[index] === 1);
  const listCount = blocks.filter(({ key, choices }) => key === undefined && choices.length > 0).length;
  const sizes = new Set(marked.map(({ choices }) => choices.length));
  const isEven =
    marked.length === listCount &&
    listCount > 2 &&
    sizes.size === 1 &&
    marked.every(({ choices }) => choices[0]?.marker?.label);
  const areMarksKeys =
    keyed.length > marked.length ||
    (2 * marked.length > listCount &&
      (isEven ||
        4 * marked.filter(isAsked).length >= marked.length ||
        marked.every(({ choices }) => choices.some(({ marker }) => marker?.sign.startsWith("+")))));
  return [
    ...keyed.filter(
      (block) => keyed.length > 2 || block.choices.length > 0 || block.stem[0]?.number !== undefined || isAsked(block),
    ),
    ...(areMarksKeys ? blocks.filter((_, index) => markCounts[index] !== 0) : []),
  ];
}

/** A text may be nothing but questions, each with its answer on the next line. Under a heading, an answer may be longer. */
function labelBareAnswers(lines: WrittenLine[]): WrittenLine[] {
  const body = lines.filter(({ kind }) => kind !== "heading");
  const isAsked = (line: WrittenLine | undefined): boolean => line?.text.endsWith("?") ?? false;
  const isUnderHeadings = body.every((line) => (isAsked(line) ? line.whole.startsWith("#") : !line.marker));
  const fits = (line: WrittenLine, index: number): boolean =>
    line.kind === "text" &&
    (isAsked(line)
      ? index + 1 < body.length && !isAsked(body[index + 1])
      : line.number === undefined && (isAsked(body[index - 1]) || (isUnderHeadings && index > 0)));
  const areCards = body.every(({ text }) => / = |\t| [-–—] /.test(text));
  if (areCards || body.filter(isAsked).length < 2 || !body.every(fits)) return lines;
  const answers = new Set(body.filter((_, index) => isAsked(body[index - 1])));
  const unlabelled = ({ whole }: WrittenLine): string => dropBold(whole).replace(/^(A\d*[:.]|[-•]) /, "");
  return lines.map((line) => {
    if (answers.has(line)) return { ...line, kind: "key", text: unlabelled(line) };
    return isAsked(line) ? { ...line, isNamedQuestion: true } : line;
  });
}

/** Undefined for a text that is not mostly questions with their answers. */
export function readWrittenQuestions(text: string, context: ReadContext): Document | undefined {
  if (!MAY_HOLD_ANSWERS.test(text)) return undefined;
  checkRowCount(text.match(/^.*\S/gm)?.length ?? 0);
  const lines = readWrittenLines(text);
  const { rest, lists } = takeKeyLists(labelBareAnswers(lines.filter(({ kind }) => kind !== "clutter")));
  const { blocks, notes } = gatherBlocks(markChoices(rest, lists.size > 0));
  applyKeyLists(blocks, lists);
  const countLines = ({ stem, choices, key = "", explanation = [] }: Block): number =>
    stem.length + choices.length + key.split("\n").length + explanation.length;
  const lineCount = findSureBlocks(blocks).reduce((sum, block) => sum + countLines(block), 0);
  if (lineCount === 0 || lineCount < LEAST_SHARE_OF_LINES * rest.length) return undefined;
  return {
    questions: blocks.map((block) => toQuestion(block, context)),
    skipped: [...notes, ...lines.filter(({ kind }) => kind === "clutter")].map(({ lineNumber }) =>
      skippedNote(lineNumber),
    ),
  };
}

/** Parts the lettered choices from the end of one cell or field. */
export function splitWrittenChoices(text: string): Pick<FileQuestion, "prompt" | "choices"> | undefined {
  const lines = markChoices(readWrittenLines(text), false);
  const start = lines.findLastIndex(({ slot }) => slot === 0);
  const run = lines.slice(start);
  if (start < 0 || run.some(({ kind, marker }) => kind !== "choice" || !marker?.label)) return undefined;
  const above = lines.slice(0, start).map(({ whole }) => whole);
  return { prompt: above.join("\n"), choices: readChoices(run, true) };
}
