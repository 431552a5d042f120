import damerauLevenshtein from "damerau-levenshtein";
import { isCatchAll } from "../parsing/choices.js";
import { nameWords } from "../parsing/names.js";
import { readTruth } from "../parsing/question-words.js";
import type { Question } from "../parsing/questions.js";

// Questions that come from outside have no ids, and several may share a prompt, so one is recognised by its content.

type Signature = (question: Question) => string | undefined;

const sorted = (texts: readonly string[]): string => texts.toSorted().join("\0");
const hasChoices = ({ wrongChoices }: Question): boolean => wrongChoices.length > 0;

const byEverything: Signature = ({ answer, wrongChoices }) => `${answer}\0\0${sorted(wrongChoices)}`;
const byChoices: Signature = (one) => (hasChoices(one) ? sorted([one.answer, ...one.wrongChoices]) : undefined);
const byWrongChoices: Signature = (one) => (hasChoices(one) ? sorted(one.wrongChoices) : undefined);
const byAnswer: Signature = ({ answer }) => (isCatchAll(answer) ? undefined : answer);
const ifTyped: Signature = (one) => (hasChoices(one) ? undefined : "");
const always: Signature = () => "";

/** Where only one of two has choices, those must hold the other's answer, or that answer must be a bare key. */
function mayShareChoices(stored: Question, incoming: Question): boolean {
  const [listed, typed] = hasChoices(stored) ? [stored, incoming] : [incoming, stored];
  return listed.wrongChoices.includes(typed.answer) || !hasChoices(listed) || /^.(; .)*$/.test(stored.answer);
}

/** What a stored question and an incoming one with the same prompt must share to be the same, surest first. */
const LIKENESSES: [stored: Signature, incoming: Signature, test?: typeof mayShareChoices][] = [
  [byEverything, byEverything],
  [byChoices, byChoices],
  // A key such as "C" was once stored as the answer, with every choice as a wrong one.
  [byWrongChoices, byChoices],
  [byAnswer, byAnswer],
  [byWrongChoices, byWrongChoices],
  [ifTyped, always, mayShareChoices],
  [always, ifTyped, mayShareChoices],
];

/** Thousands of questions may share a prompt such as "Which is true?", and each cannot be compared with each. */
const MOST_COMPARED = 50;

function groupBy<T>(items: Iterable<T>, sign: (item: T) => string | undefined): Map<string | undefined, Set<T>> {
  const groups = new Map<string | undefined, Set<T>>();
  for (const item of items) {
    const key = sign(item);
    if (key !== undefined) groups.set(key, (groups.get(key) ?? new Set<T>()).add(item));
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
  const withPrompt = (sign: Signature, question: Question): string | undefined => {
    const key = sign(question);
    return key === undefined ? undefined : `${question.prompt}\0${key}`;
  };
  for (const [storedKey, incomingKey, test] of LIKENESSES) {
    if (free.size === 0) break;
    const groups = groupBy(free, (question) => withPrompt(storedKey, question));
    for (const question of incoming) {
      const group = pairs.has(question) ? undefined : groups.get(withPrompt(incomingKey, question));
      let comparedCount = 0;
      for (const own of group ?? []) {
        if (++comparedCount > MOST_COMPARED) break;
        if (!mayPair(own, question) || test?.(own, question) === false) continue;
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
 * that alone has its answer and choices, if `isReworded` holds for the two.
 */
export function pairEditions<S extends Question, I extends Question>(
  stored: readonly S[],
  incoming: readonly I[],
  isReworded: (was: Question, now: Question) => boolean,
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
    if (now && was && !another && !alike && isReworded(was, now)) pairs.set(now, was);
  }
  return pairs;
}

/** The prompts differ only in punctuation, case, articles or one word's spelling, or a multiple-choice one only adds words. */
export function isRespelt(was: Question, now: Question): boolean {
  const [words = [], others = []] = [was, now].map(({ prompt }) =>
    (prompt.toLowerCase().match(/[\p{L}\p{M}]+|[^\s.,?!¿¡:;'"]/gu) ?? []).filter((word) => !/^(the|an?)$/.test(word)),
  );
  const [differing, another] = [...words.entries()].filter(([index, word]) => word !== others[index]);
  const [fewer, more] = words.length < others.length ? [words, others] : [others, words];
  const hasOwnChoices = now.wrongChoices.length > 1 && /\p{L}{2}/u.test(now.answer);
  if (words.length !== others.length) return hasOwnChoices && fewer.every((word) => more.includes(word));
  if (another) return false;
  return (
    !differing || (differing[1].length > 4 && damerauLevenshtein(differing[1], others[differing[0]] ?? "").steps === 1)
  );
}

/** Any number of questions have "True" or "6" for an answer, so those need more than similar words to be one. */
export function isRephrased(was: Question, now: Question): boolean {
  const [words, others] = [new Set(nameWords(was.prompt)), new Set(nameWords(now.prompt))];
  const sharesHalf = 2 * [...words].filter((word) => others.has(word)).length >= Math.max(words.size, others.size);
  return (
    isRespelt(was, now) ||
    ((sharesHalf || now.wrongChoices.length > 1) && /\p{L}/u.test(now.answer) && readTruth(now.answer) === undefined)
  );
}
