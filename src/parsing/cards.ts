import { fitName } from "./names.js";
import type { Question } from "./questions.js";
import { plainSide } from "./sides.js";

export type TopicKind = "topic" | "card";

/** What tells a card from every other, from one import to the next. */
export interface CardIdentity {
  kind: "card";
  /** The entry of a word list or the note of Anki's that it was made from. A word and its reverse share one. */
  sourceKey: string;
  /** Its number among the cards of that source. */
  ordinal: number;
}

const WORD_PREFIX = "word:";

/** What a card goes by in a list. It is no part of its identity. */
export const cardName = (front: string): string => fitName(plainSide(front)) || fitName(front);

/** A list gives no ids, so a card is told by its whole front, case and all, and by its choices if it has any. */
export function identifyByFront({ prompt, answer, wrongChoices }: Question, ordinal = 0): CardIdentity {
  const choices = wrongChoices.length > 0 ? [answer, ...wrongChoices].sort() : [];
  return { kind: "card", sourceKey: WORD_PREFIX + [prompt, ...choices].join("\n"), ordinal };
}

export function identifyByGuid(guid: string, ordinal: number): CardIdentity {
  return { kind: "card", sourceKey: `anki:${guid}`, ordinal };
}

type MaybeCard = { sourceKey?: string | null; ordinal?: number | null };

/** A topic that is no card gives undefined. */
export function pickIdentity({ sourceKey, ordinal }: MaybeCard): CardIdentity | undefined {
  return sourceKey ? { kind: "card", sourceKey, ordinal: ordinal ?? 0 } : undefined;
}

export function isKnownByFront({ sourceKey }: MaybeCard): boolean {
  return sourceKey?.startsWith(WORD_PREFIX) ?? false;
}

/** A card's identity as one text, as the JSON export has it. A topic that is no card gives null. */
export function formatCardKey({ sourceKey, ordinal }: MaybeCard): string | null {
  return sourceKey ? `${sourceKey}#${ordinal}` : null;
}

export function readCardKey(text: string): CardIdentity {
  const [, sourceKey = text, ordinal = "0"] = /^(.+)#(\d{1,9})$/s.exec(text) ?? [];
  return { kind: "card", sourceKey, ordinal: Number(ordinal) };
}

/** Fluent's files and the first version of our export know no cards, and hold one as a topic named after its question. */
export function identifyByName(name: string, [question, another]: readonly Question[]): CardIdentity | undefined {
  return question && !another && name === cardName(question.prompt) ? identifyByFront(question) : undefined;
}
