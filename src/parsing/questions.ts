import { LIMITS } from "../core/limits.js";
import { message } from "../core/message.js";
import { Refusal } from "../core/refusal.js";
import { clip, excerpt, tidy, tidyLines } from "../core/text.js";

export interface Question {
  prompt: string;
  /** Null for a note that is only a prompt or a link, which a quiz cannot ask. */
  answer: string | null;
  wrongChoices: string[];
}

/** A question as a topic's own row holds it. */
interface FirstQuestion {
  prompt: string | null;
  answer: string | null;
  wrongChoices: string | null;
}

export function firstQuestionOf({
  prompt = null,
  answer = null,
  wrongChoices = null,
}: Partial<FirstQuestion>): Question[] {
  return prompt === null ? [] : [{ prompt, answer, wrongChoices: JSON.parse(wrongChoices ?? "[]") }];
}

export function asFirstQuestion(question: Question | undefined): FirstQuestion {
  const { prompt = null, answer = null, wrongChoices = [] } = question ?? {};
  return { prompt, answer, wrongChoices: wrongChoices.length > 0 ? JSON.stringify(wrongChoices) : null };
}

/** One side of a question, which may be several lines. Null for a blank one. */
export function readSide(text: string): string | null {
  const side = tidyLines(text);
  const length = [...side].length;
  if (length <= LIMITS.sideLength) return side || null;
  throw new Refusal(message("parsing.note.tooLong", { text: excerpt(side), length, most: LIMITS.sideLength }));
}

export function readQuestion(
  front: string,
  back: string,
  wrong: readonly string[] = [],
): Question & { answer: string } {
  const [prompt, answer] = [readSide(front), readSide(back)];
  if (!prompt || !answer) throw new Refusal(message(prompt ? "question.noAnswer" : "question.noPrompt"));
  const wrongChoices = [...new Set(wrong.flatMap((choice) => readSide(choice) ?? []))].filter(
    (choice) => choice !== answer,
  );
  if (wrongChoices.length > LIMITS.wrongChoices)
    throw new Refusal(message("question.tooManyChoices", { most: LIMITS.wrongChoices }));
  return { prompt, answer, wrongChoices };
}

/** What a card goes by in a list. It is no part of its identity. */
export function cardName(front: string): string {
  return clip(tidy(front), LIMITS.nameLength);
}

/** A card's key is its note's, and then its number among that note's cards. */
export function cardKeyOf(noteKey: string, number: number): string {
  return `${noteKey}#${number}`;
}

export function noteKeyOf(cardKey: string): string {
  return cardKey.slice(0, cardKey.lastIndexOf("#"));
}

/** A word list gives no ids, so a note is told by its whole front, case and all. */
export const wordNoteKey = (front: string): string => `word:${front}`;
export const ankiNoteKey = (guid: string): string => `anki:${guid}`;
export const isWordKey = (cardKey: string): boolean => cardKey.startsWith(wordNoteKey(""));

/** Release 0.1.0 kept a card as a topic named after its question, in its exports and undo steps too. */
export function impliedCardKey({
  name,
  prompt,
  answer,
}: {
  name: string;
  prompt?: string | null;
  answer?: string | null;
}): string | null {
  return prompt && answer && name === cardName(prompt) ? cardKeyOf(wordNoteKey(prompt), 0) : null;
}

/** A `→` parts values only where no `->` does, as a question may hold an equation. */
export function splitAtArrows(text: string): string[] {
  return text.split(text.includes("->") ? "->" : "→").map((value) => value.trim());
}
