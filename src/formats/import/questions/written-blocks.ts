import { withoutMedia } from "../../../parsing/sides.js";
import { dropBold } from "./marked-choices.js";
import { continueChoice, looksAsked, readChoices } from "./written-choices.js";
import type { WrittenLine } from "./written-lines.js";

// The third step in reading questions as people write them: which lines make up each question.

export interface Block {
  stem: WrittenLine[];
  choices: WrittenLine[];
  key?: string;
  explanation?: string[];
  headings: string[];
}

interface Gathering {
  blocks: Block[];
  /** Lines that are part of no question. */
  notes: WrittenLine[];
  headings: WrittenLine[];
  open?: Block;
  /** Lines that belong to no question yet. They may end the one before, or begin the next. */
  loose: WrittenLine[];
}

/** These head a part of a paper, and name no topic. */
const NO_TOPIC =
  /^((part|section|parte|вариант|часть) \w{1,3}\b\W*)?((practice |multiple[- ]choice |short[- ]answer )?(questions?|mcqs?|quiz|test)|multiple[- ]choice|short answers?|true ?(or|\/) ?false|instructions|preguntas|quest[oõ]es|perguntas|вопросы|тест)?\W*$/iu;
const FIGURE = /diagram|figur|picture|image|graph|gr[aá]fic|shown|above|рисун|график|схем/i;
const MOST_WORDS_IN_A_TITLE = 8;
/** A bold line under other headings is below all of them. */
const BOLD_DEPTH = 8;

export const countMarks = ({ choices }: Block): number =>
  choices.length > 0 ? readChoices(choices, false).filter(({ isMarked }) => isMarked).length : 0;

const isAnswered = (block: Block): boolean => block.key !== undefined || countMarks(block) > 0;

const isInStem = (block: Block | undefined): block is Block =>
  block?.choices.length === 0 && block.key === undefined && !block.explanation;

function enter(gathering: Gathering, heading: WrittenLine): void {
  const { headings } = gathering;
  if (!NO_TOPIC.test(heading.text)) {
    while ((headings.at(-1)?.depth ?? 0) >= (heading.depth ?? 1)) headings.pop();
    headings.push(heading);
  }
  gathering.open = undefined;
}

/** Decides what the first `count` loose lines are, now that they are known to begin no question. */
function settle(gathering: Gathering, count = gathering.loose.length): void {
  const { blocks, headings, notes, loose } = gathering;
  for (const [index, line] of loose.splice(0, count).entries()) {
    const text = dropBold(line.whole);
    if (line.followsRule || (line.followsGap && text.endsWith("?"))) gathering.open = undefined;
    const { open } = gathering;
    const isTitle = text.split(" ").length <= MOST_WORDS_IN_A_TITLE && /^[^:_]*[\p{L}\d)]$/u.test(text) && !line.marker;
    const isFirst = blocks.length + headings.length + notes.length === 0;
    const goesOn = open?.key !== undefined && (!line.followsGap || open.stem[0]?.isNamedQuestion);
    if (isTitle && (isFirst || NO_TOPIC.test(text) || (text !== line.whole && index === count - 1)))
      enter(gathering, { ...line, text, depth: isFirst ? 1 : BOLD_DEPTH });
    else if (open?.explanation) open.explanation.push(text);
    else if (goesOn && open.choices.length === 0) open.key += `\n${text}`;
    else if (goesOn && !line.followsGap) open.explanation = [text];
    else notes.push(line);
  }
}

function begin(gathering: Gathering, stem: WrittenLine[]): Block {
  const block = { stem, choices: [], headings: gathering.headings.map(({ text }) => text) };
  gathering.blocks.push(block);
  gathering.open = block;
  return block;
}

/** With no number to show where it starts, a question is the last paragraph, or one line where there are no gaps. */
function beginWithLoose(gathering: Gathering): Block {
  const { loose, blocks, open } = gathering;
  const gap = loose.findLastIndex(({ followsGap }) => followsGap);
  const [first = "", second = ""] = loose.map(({ whole }) => whole);
  const isTitled =
    blocks.length === 0 && loose.length === 2 && /^[^:.]*[\p{L}\d*]$/u.test(first) && /^\W*\p{Lu}/u.test(second);
  settle(gathering, Math.max(isTitled || (gap < 0 && open?.explanation) ? loose.length - 1 : gap, 0));
  return begin(gathering, loose.splice(0));
}

/** A numbered line begins a question, unless it is an item of a list inside a question, an answer or an explanation. */
function startsQuestion({ open, loose }: Gathering, line: WrittenLine, next: WrittenLine | undefined): boolean {
  if (line.isNamedQuestion || line.number === undefined) return line.isNamedQuestion ?? false;
  const above = (isInStem(open) ? open.stem.slice(1) : loose).findLast(({ number }) => number !== undefined);
  const isInList =
    line.number === 1
      ? next?.number === 2 && next.kind === "text" && !looksAsked(line.text)
      : line.number - 1 === above?.number;
  if (!isInList || (!open && loose.length === 0)) return true;
  const isOwnNumber = line.number - 1 === open?.stem[0]?.number && isAnswered(open);
  return isOwnNumber && (line.followsGap || next?.kind === "choice" || next?.kind === "key");
}

/** After a question's key, an explanation may go through its choices by their letters. No key of their own follows those. */
function explainsChoices({ open, loose }: Gathering, lines: readonly WrittenLine[], start: number): boolean {
  if (
    open?.key === undefined ||
    open.choices.length === 0 ||
    !(loose.at(-1)?.whole.match(/:\W*$/) ?? (loose.length === 0 && open.explanation))
  )
    return false;
  let end = start;
  while (lines[end]?.kind === "choice") end++;
  return lines[end]?.kind !== "key";
}

function takeChoice(gathering: Gathering, line: WrittenLine): void {
  const { open, loose } = gathering;
  const [earlier] = open?.choices ?? [];
  const styleOf = ({ marker, whole }: WrittenLine): string => `${marker?.family} ${/^\W*\p{Lu}/u.test(whole)}`;
  // A first list in another style was the question's own statements.
  if (line.slot === 0 && open && earlier && styleOf(earlier) !== styleOf(line) && !isAnswered(open))
    open.stem.push(...open.choices.splice(0), ...loose.splice(0));
  else if (line.slot === 0 && (!open || earlier || loose.length > 0)) beginWithLoose(gathering);
  gathering.open?.choices.push(line);
}

function takeKey(gathering: Gathering, line: WrittenLine, key: string): void {
  const { open, loose, notes } = gathering;
  const isAnother = loose.length > 0 && (!open || isAnswered(open) || loose.some(({ text }) => looksAsked(text)));
  const block = isAnother ? beginWithLoose(gathering) : open;
  notes.push(...loose.splice(0), ...(block ? [] : [line]));
  if (block) block.key = block.key ? `${block.key}, ${key}` : key;
}

function takeText(gathering: Gathering, line: WrittenLine, [previous, next]: (WrittenLine | undefined)[]): void {
  const { open, loose } = gathering;
  if (line.kind === "heading" || startsQuestion(gathering, line, next)) {
    // A picture between two questions belongs to the one that speaks of it.
    const above = isInStem(open) && open.stem.length > 1 ? open.stem : loose;
    const isShown = FIGURE.test(line.text) && withoutMedia(above.at(-1)?.whole ?? "none").trim() === "";
    const picture = isShown ? above.splice(-1) : [];
    settle(gathering);
    begin(gathering, [
      line.kind === "heading" ? { ...line, text: line.text.replace(/^\d+[.)] /, "") } : line,
      ...picture,
    ]);
  } else if (open?.key === "" && loose.length === 0 && line.number === undefined && next?.kind !== "key")
    open.key = dropBold(line.whole);
  else if (isInStem(open)) open.stem.push(line);
  else if (previous?.kind === "choice" && !line.followsGap && /^\p{Ll}/u.test(line.whole) && next?.kind !== "choice")
    continueChoice(previous, line);
  else loose.push(line);
}

export function gatherBlocks(lines: readonly WrittenLine[]): Pick<Gathering, "blocks" | "notes"> {
  const gathering: Gathering = { blocks: [], notes: [], headings: [], loose: [] };
  let isExplaining = false;
  for (const [index, line] of lines.entries()) {
    const { open } = gathering;
    const next = lines[index + 1];
    if (line.kind === "choice" && line.slot === 0) isExplaining = explainsChoices(gathering, lines, index);
    if (line.kind === "choice" && isExplaining && open) {
      open.explanation ??= [];
      open.explanation.push(...[...gathering.loose.splice(0), line].map(({ whole }) => dropBold(whole)));
    } else if (line.kind === "choice") takeChoice(gathering, line);
    else if (line.kind === "key") takeKey(gathering, line, line.text);
    else if (isInStem(open) && open.stem[0]?.isNamedQuestion && /^A\d*[:.] /.test(line.whole))
      takeKey(gathering, line, line.whole.replace(/^\S+ /, ""));
    else if (line.kind === "heading" && next?.kind !== "choice") {
      settle(gathering);
      // A test bank names each question's topic straight after its answer.
      const isTag =
        open && isAnswered(open) && !line.followsGap && /^\p{L}+:/u.test(line.whole) && gathering.headings.length === 0;
      if (isTag) open.headings = [line.text];
      else enter(gathering, line);
    } else if (line.kind === "explanation" && open && !(isInStem(open) && next?.kind === "choice")) {
      settle(gathering);
      open.explanation = [...(open.explanation ?? []), line.text];
    } else takeText(gathering, line, [lines[index - 1], next]);
  }
  settle(gathering);
  return gathering;
}
