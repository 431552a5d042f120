import { CYRILLIC_LABELS, LATIN_LABELS } from "../../../parsing/choices.js";
import type { FileChoice } from "./file-question.js";

/** The Cyrillic letters that look like A, B, C and E, which people type for one another. */
const LOOKALIKES = ["AА", "BВ", "CС", "EЕ"];

export const LABEL_LETTER: string = "[A-Ha-hА-ЗСа-зс]";

/** The place from 0 that a letter or number stands for, and then any that its lookalike stands for. */
export function listSlots(label: string): number[] {
  if (/^\d+$/.test(label)) return [Number(label) - 1];
  const capital = label.toUpperCase();
  const letters = [capital, ...(LOOKALIKES.find((pair) => pair.includes(capital)) ?? "")];
  const slots = letters.map((letter) => Math.max(LATIN_LABELS.indexOf(letter), CYRILLIC_LABELS.indexOf(letter)));
  return [...new Set(slots)].filter((slot) => slot >= 0);
}

const OWN_LABEL = new RegExp(`^\\(?(${LABEL_LETTER}|[1-8](?=\\)|\\. ))(?:\\)|[.:] | [-–] |-> )\\s*(\\S.*)$`, "su");

/** Takes the labels off choices that each begin with their own, as in `A) Venus`. */
export function dropOwnLabels(choices: FileChoice[]): FileChoice[] {
  const bare = choices.flatMap((choice) => {
    const [, label = "", text = ""] = OWN_LABEL.exec(choice.text.trim()) ?? [];
    return label ? { ...choice, text, label: label.toUpperCase() } : [];
  });
  const isInOrder = ({ label = "", slot }: FileChoice): boolean => listSlots(label).includes(slot);
  return bare.length === choices.length && bare.length > 1 && bare.every(isInOrder) ? bare : choices;
}
