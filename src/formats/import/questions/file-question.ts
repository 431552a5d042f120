import type { Message } from "../../../core/message.js";
import { message } from "../../../core/message.js";
import type { Refusal } from "../../../core/refusal.js";
import { translatorFor } from "../../../language/languages.js";
import type { KeyStyle } from "../../../parsing/key-styles.js";
import { fitName, type TopicPath } from "../../../parsing/names.js";
import { LeftOut } from "../reading.js";

export interface FileChoice {
  text: string;
  /** Its place from 0, which its label gives if it has one. */
  slot: number;
  /** Its own letter or number, in capitals. */
  label?: string;
  /** A tick, a star or bold says that it is right. */
  isMarked?: boolean;
}

/** A question as a file has it, before its key is understood. */
export interface FileQuestion {
  prompt: string;
  choices: FileChoice[];
  /** It says which of the `choices` is right, or where there are none, is the answer. */
  key: string;
  /** Choices that the file itself calls wrong. */
  wrongChoices?: string[];
  explanation?: string;
  /** How its key is meant, unless the file's other keys show otherwise. */
  usualStyle?: KeyStyle;
  /** How its choices are counted, unless the file's other keys show otherwise. */
  usualCounting?: "from-0" | "from-1";
  /** Its choices may all be wrong ones, and its key the answer itself. */
  mayLackAnswer?: boolean;
  /** Why it cannot be used, where its reader knows that already. */
  fault?: Refusal;
}

export interface PlacedQuestion extends FileQuestion {
  place: Message;
  /** With a name, it is a question of that topic. Without one, it is a card. */
  path: TopicPath;
}

/** These stand in a question's text for what cannot be kept. */
export const PICTURE_MARK: string = "\ufffc";
export const EQUATION_MARK: string = "⟦…⟧";

/** The innermost heading names the topic, and the two above it the subject and section. */
export function placeUnder(headings: readonly string[]): TopicPath {
  const [name = "", ...above] = headings.map(fitName).filter(Boolean).reverse();
  const [subject = "", section = ""] = above.slice(0, 2).reverse();
  return { subject, section, name };
}

export function listInOrder(texts: readonly string[], isMarked?: (index: number) => boolean): FileChoice[] {
  return texts.map((text, slot) => ({ text, slot, isMarked: isMarked?.(slot) }));
}

/** The two choices of a statement whose format gives only whether it is true. */
export function trueOrFalse(isTrue: boolean, language: string | null | undefined): FileChoice[] {
  const t = translatorFor(language);
  return listInOrder([t.text("question.true"), t.text("question.false")], (index) => isTrue === (index === 0));
}

export function checkNothingIsLost(texts: string[]): void {
  if (texts.some((text) => text.includes(EQUATION_MARK))) throw new LeftOut(message("file.skipped.equation"));
  if (texts.some((text) => text.includes(PICTURE_MARK))) throw new LeftOut(message("file.skipped.media"));
}

const MENTIONS_PICTURE =
  /\b(image|picture|figure|diagram|photo|graph|map|shown|this|these|imagen|imagem|figura)\b|рисун|картин/i;

/** A game shows a picture beside many a question that does not need one. */
export function markIfPictured(prompt: string): string {
  return MENTIONS_PICTURE.test(prompt) ? prompt + PICTURE_MARK : prompt;
}
