import { isCatchAll } from "../parsing/choices.js";
import { nameWords } from "../parsing/names.js";
import type { Question } from "../parsing/questions.js";

// Questions that come from outside have no ids, and several may share a prompt, so one is recognised by its content.

type KeyOf = (question: Question) => string | undefined;

const sorted = (texts: readonly string[]): string => texts.toSorted().join("\0");
const hasChoices = ({ wrongChoices }: Question): boolean => wrongChoices.length > 0;

const byEverything: KeyOf = ({ answer, wrongChoices }) => `${answer}\0\0${sorted(wrongChoices)}`;
const byChoices: KeyOf = (one) => (hasChoices(one) ? sorted([one.answer, ...one.wrongChoices]) : undefined);
const byWrongChoices: KeyOf = (one) => (hasChoices(one) ? sorted(one.wrongChoices) : undefined);
const byAnswer: KeyOf = ({ answer }) => (isCatchAll(answer) ? undefined : answer);
const ifTyped: KeyOf = (one) => (hasChoices(one) ? undefined : "");
const always: KeyOf = () => "";

/** What a stored question and an incoming one with the same prompt must share to be the same, surest first. */
const LIKENESSES: [stored: KeyOf, incoming: KeyOf][] = [
  [byEverything, byEverything],
  [byChoices, byChoices],
  // A key such as "C" was once stored as the answer, with every choice as a wrong one.
  [byWrongChoices, byChoices],
  [byAnswer, byAnswer],
  [byWrongChoices, byWrongChoices],
  [ifTyped, always],
  [always, ifTyped],
];

function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string | undefined): Map<string | undefined, Set<T>> {
  const groups = new Map<string | undefined, Set<T>>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && !groups.get(key)?.add(item)) groups.set(key, new Set([item]));
  }
  return groups;
}

/** The stored question that each incoming one repeats or corrects, among those with its prompt. No two get the same. */
export function pairQuestions<S extends Question, I extends Question>(
  stored: readonly S[],
  incoming: readonly I[],
  mayPair: (stored: S, incoming: I) => boolean = () => true,
): Map<I, S> {
  const pairs = new Map<I, S>();
  const prompts = new Set(incoming.map(({ prompt }) => prompt));
  const free = new Set(stored.filter(({ prompt }) => prompts.has(prompt)));
  const withPrompt = (keyOf: KeyOf, question: Question): string | undefined => {
    const key = keyOf(question);
    return key === undefined ? undefined : `${question.prompt}\0${key}`;
  };
  for (const [storedKey, incomingKey] of LIKENESSES) {
    if (free.size === 0) break;
    const groups = groupBy(free, (question) => withPrompt(storedKey, question));
    for (const question of incoming) {
      const group = pairs.has(question) ? undefined : groups.get(withPrompt(incomingKey, question));
      for (const own of group ?? []) {
        if (!mayPair(own, question)) continue;
        pairs.set(question, own);
        group?.delete(own);
        free.delete(own);
        break;
      }
    }
  }
  return pairs;
}

/**
 * Pairs two editions of one list. Besides those with the same prompt, a question that has gone is paired with a new one
 * that alone has its answer and choices, and half of its words.
 */
export function pairEditions<S extends Question, I extends Question>(
  stored: readonly S[],
  incoming: readonly I[],
): Map<I, S> {
  const pairs = pairQuestions(stored, incoming);
  const paired = new Set(pairs.values());
  const gone = groupBy(
    stored.filter((question) => !paired.has(question)),
    byEverything,
  );
  const fresh = groupBy(gone.size > 0 ? incoming.filter((question) => !pairs.has(question)) : [], byEverything);
  for (const [key, [now, another]] of fresh) {
    const [was, alike] = gone.get(key) ?? [];
    if (now && was && !another && !alike && sharesMostWords(was.prompt, now.prompt)) pairs.set(now, was);
  }
  return pairs;
}

function sharesMostWords(one: string, other: string): boolean {
  const [words, others] = [new Set(nameWords(one)), new Set(nameWords(other))];
  return 2 * [...words].filter((word) => others.has(word)).length >= Math.max(words.size, others.size);
}
