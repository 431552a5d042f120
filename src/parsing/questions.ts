import { LIMITS } from "../core/limits.js";
import { refusal } from "../core/refusal.js";
import { excerpt, tidy, tidyLines } from "../core/text.js";
import type { Day } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import { dependsOnOrder } from "./choices.js";
import { splitOutsideMaths, tidySide } from "./sides.js";

export interface Sides {
  prompt: string;
  answer: string;
}

export interface Question extends Sides {
  wrongChoices: string[];
  /** Where the answer stands among the choices. It is kept only where a choice refers to the others. */
  answerIndex?: number;
  explanation?: string;
}

/** How a question last went. */
export interface Asking {
  askedAt: Instant;
  wasWrong: boolean;
  /** The day of its latest miss, until it is got right on a later one. */
  missedDay: Day | null;
}

/** Blank text gives null. */
function readLines(lines: string, most: number): string | null {
  const length = lines.length > most ? [...lines].length : lines.length;
  if (length <= most) return lines || null;
  throw refusal("parsing.note.tooLong", { text: excerpt(lines), length, most });
}

/** One side of a question, which may be several lines. Blank text gives null. */
export function readSide(text: string): string | null {
  return readLines(tidySide(text), LIMITS.sideLength);
}

/** The same for a note or a choice, which is always shown whole. */
export function readNote(text: string): string | null {
  return readLines(tidyLines(text), LIMITS.noteLength);
}

/** A question with no answer is only a prompt, which the student marks for themselves. */
export function readPrompt(front: string, back = ""): Question {
  const prompt = readSide(front);
  if (!prompt) throw refusal("question.noPrompt");
  return { prompt, answer: readSide(back) ?? "", wrongChoices: [] };
}

/** `choices` are in the order in which they were written, and may include the answer. */
export function readQuestion(front: string, back: string, choices: readonly string[] = [], why = ""): Question {
  const [prompt, answer] = [readSide(front), choices.some(tidy) ? readNote(back) : readSide(back)];
  if (!prompt || !answer) throw refusal(prompt ? "question.noAnswer" : "question.noPrompt");
  const distinct = [...new Set(choices.flatMap((choice) => readNote(choice) ?? []))];
  const question: Question = { prompt, answer, wrongChoices: distinct.filter((choice) => choice !== answer) };
  if (question.wrongChoices.length > LIMITS.wrongChoices)
    throw refusal("question.tooManyChoices", { most: LIMITS.wrongChoices });
  if (distinct.includes(answer) && dependsOnOrder(distinct)) question.answerIndex = distinct.indexOf(answer);
  const explanation = readLines(tidyLines(why), LIMITS.explanationLength);
  if (explanation) question.explanation = explanation;
  return question;
}

/** Leaves out a stored question's id, place and record. */
export function pickWording({ prompt, answer, wrongChoices, answerIndex, explanation }: Question): Question {
  return { prompt, answer, wrongChoices, answerIndex, explanation };
}

/** All of a question's text, for finding what it holds. */
export function joinWording({ prompt, answer, wrongChoices, explanation = "" }: Question): string {
  return [prompt, answer, ...wrongChoices, explanation].join("\n");
}

export function isSameWording(one: Question, other: Question): boolean {
  return JSON.stringify(pickWording(one)) === JSON.stringify(pickWording(other));
}

/** A note has no blank line of its own, so one parts the notes of topics that were merged. */
export function splitNotes(note: string | null | undefined): string[] {
  return note?.split("\n\n") ?? [];
}

export function joinNotes(...notes: (string | null | undefined)[]): string | null {
  return [...new Set(notes.flatMap(splitNotes))].join("\n\n") || null;
}

export function hasMeanings(answer: string, other: string): boolean {
  return other.split("; ").every((meaning) => answer.split("; ").includes(meaning));
}

export function joinMeanings(own: string, other: string): string {
  return hasMeanings(own, other) || !other ? own : own ? `${own}; ${other}` : other;
}

/** A `→` parts values only where no `->` does, as a question may hold an equation. */
export function splitAtArrows(text: string): string[] {
  return splitOutsideMaths(text, splitOutsideMaths(text, "->").length > 1 ? "->" : "→").map((value) => value.trim());
}
