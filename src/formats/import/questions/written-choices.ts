import type { FileChoice } from "./file-question.js";
import { listKeyReadings } from "./key-readings.js";
import { listSlots } from "./labels.js";
import { dropBold, readMarks } from "./marked-choices.js";
import type { WrittenLine } from "./written-lines.js";

// The second step: which of the lines that could be choices are so. A choice stands in a run of others like it.

const MOST_CHOICES = 12;
const MOST_WRAPPED_LINES = 3;

export const looksAsked = (text: string): boolean => /\?\W{0,3}$|_{2,}|^¿/.test(text);

/** A question may also be a sentence that its choices finish, or an order. */
export function looksLikeStem(text: string): boolean {
  const unfinished =
    /(\.{3}|…| (is|are|by|of|the|called|to|as|es|é|это))\W?$|\b(which|following|except|choose|select|pick)\b/i;
  return looksAsked(text) || unfinished.test(text);
}

/** The lines of the run that begins at `start`. A choice may be wrapped over further lines. */
function findRun(lines: WrittenLine[], start: number): WrittenLine[] {
  const first = lines[start];
  const marker = first?.marker;
  if (!first || !marker || first.kind !== "text" || (marker.label && !listSlots(marker.label).includes(0))) return [];
  const run = [first];
  for (let index = start + 1, wrapped = 0; wrapped <= MOST_WRAPPED_LINES && run.length <= MOST_CHOICES; index++) {
    const line = lines[index];
    if (line?.kind !== "text" || line.isNamedQuestion) break;
    const { family, label } = line.marker ?? {};
    // A letter that is skipped or repeated is a slip in the paper, and still a choice.
    const isNext =
      !label || listSlots(label).includes(run.length) || (family === "letter" && !listSlots(label).includes(0));
    if (family === marker.family && isNext) {
      // The next question's number may follow on from the last choice's.
      if (family === "number" && (lines[index + 1]?.marker?.label === "1" || looksAsked(line.text))) break;
      run.push(line);
      wrapped = 0;
    } else if (!marker.label || label || line.followsGap || line.number !== undefined) break;
    else wrapped++;
  }
  return run.length > 1 ? run : [];
}

/** Choices with no label or bullet are the few lines straight under a question. */
function findPlainRun(lines: WrittenLine[], start: number): WrittenLine[] {
  if (!lines[start - 1]?.text.endsWith("?")) return [];
  const run: WrittenLine[] = [];
  for (const line of lines.slice(start, start + MOST_CHOICES)) {
    const isNext = line.number !== undefined || line.isNamedQuestion || looksAsked(line.text);
    if (line.kind !== "text" || isNext || line.marker?.label || (line.followsGap && run.length > 0)) break;
    run.push(line);
  }
  return run.length > 1 ? run : [];
}

const RIGHT_SIGN = /[*+xX✓✔✅☑☒●]|bold/;

export function readChoices(run: readonly WrittenLine[], hasKey: boolean): FileChoice[] {
  const signs = run.map(({ marker }) => marker?.sign ?? "");
  // A sign that every choice has is only a bullet.
  const ownSign = (sign: string): string =>
    sign.replace(/bold|./gu, (part) => (signs.every((other) => other.includes(part)) ? "" : part));
  const slotOf = (label: string | undefined, index: number): number =>
    !label || listSlots(label).includes(index) ? index : (listSlots(label)[0] ?? index);
  const choices = run.map(({ marker, whole }, index) => ({
    text: marker?.text ?? whole,
    slot: slotOf(marker?.label, index),
    label: marker?.label,
    isMarked: RIGHT_SIGN.test(ownSign(marker?.sign ?? "")),
  }));
  const read = readMarks(choices, hasKey).map((choice) => ({ ...choice, text: dropBold(choice.text) }));
  // A Russian or Portuguese list ends each line with a semicolon, and only the last with a full stop.
  const isPunctuated = read.slice(0, -1).every(({ text }) => text.endsWith(";"));
  return isPunctuated ? read.map((choice) => ({ ...choice, text: choice.text.replace(/[;.]$/, "") })) : read;
}

/** Lettered lines are choices. Any others may be a list in the question, unless one is marked or a key follows. */
function areChoices(run: WrittenLine[], next: WrittenLine | undefined, hasKeyList: boolean): boolean {
  const family = run[0]?.marker?.family;
  if (family === "letter" || family === "box" || readChoices(run, false).some(({ isMarked }) => isMarked)) return true;
  if (next?.kind !== "key")
    return (
      family === "number" &&
      hasKeyList &&
      next?.marker?.family !== "letter" &&
      !run.some(({ text }) => looksAsked(text))
    );
  const { sure, byStyle } = listKeyReadings(next.text, readChoices(run, true));
  return (
    family === "number" ||
    sure !== undefined ||
    (family ? Object.values(byStyle).some(Boolean) : byStyle.text !== undefined)
  );
}

/** Gives each choice its kind and its slot, and takes into it the lines that it is wrapped over. */
export function markChoices(lines: WrittenLine[], hasKeyList: boolean): WrittenLine[] {
  const marked: WrittenLine[] = [];
  for (let start = 0; start < lines.length; start++) {
    const labelled = findRun(lines, start);
    const run = labelled.length > 0 ? labelled : findPlainRun(lines, start);
    const end = run.length > 0 ? lines.indexOf(run.at(-1) as WrittenLine, start) : start;
    if (run.length === 0 || !areChoices(run, lines[end + 1], hasKeyList)) {
      marked.push(lines[start] as WrittenLine);
      continue;
    }
    for (const line of lines.slice(start, end + 1)) {
      const above = marked.at(-1);
      const marker = labelled.length > 0 ? line.marker : undefined;
      if (run.includes(line)) marked.push({ ...line, kind: "choice", slot: run.indexOf(line), marker });
      else if (above) continueChoice(above, line);
    }
    start = end;
  }
  return marked;
}

export function continueChoice(choice: WrittenLine, { whole }: WrittenLine): void {
  choice.whole += ` ${whole}`;
  if (choice.marker) choice.marker = { ...choice.marker, text: `${choice.marker.text} ${whole}` };
}
