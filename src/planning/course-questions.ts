import type { Question } from "../parsing/questions.js";
import { isSameWording } from "../parsing/questions.js";
import type { CourseContent, CourseQuestion, Some } from "./course.js";
import { someOf } from "./course.js";
import { isRephrased, isRespelt, pairEditions, pairQuestions } from "./question-pairs.js";

/** How a follower's questions change when the course's do. Those that they edited, added or removed stay so. */
export function followQuestions<Own extends Question>(
  own: Own[],
  before: CourseQuestion[],
  after: CourseQuestion[],
): { added: Question[]; corrected: { before: Own; now: Question }[]; removed: Own[] } {
  const copies = pairQuestions(own, before);
  const [formerKeys, byKey] = [new Set(before.map(({ key }) => key)), new Map(after.map((now) => [now.key, now]))];
  const unedited = [...copies].filter(([was, copy]) => isSameWording(was, { ...copy, explanation: was.explanation }));
  const fresh = after.filter(({ key }) => !formerKeys.has(key));
  const copied = new Set(copies.values());
  const hadAlready = pairQuestions(
    own.filter((question) => !copied.has(question)),
    fresh,
  );
  return {
    added: fresh.filter((question) => !hadAlready.has(question)),
    corrected: unedited.flatMap(([was, copy]) => {
      const next = byKey.get(was.key);
      const now = next && (copy.explanation === was.explanation ? next : { ...next, explanation: copy.explanation });
      return now && !isSameWording(copy, now) ? { before: copy, now } : [];
    }),
    removed: unedited.flatMap(([was, copy]) => (byKey.has(was.key) ? [] : copy)),
  };
}

/** These are the prompts. */
export type QuestionChanges = Record<"added" | "changed" | "removed", Some<string>>;

/** What becomes of every question, those of topics that are added or removed included. */
export function questionChangesBetween(before: CourseContent, after: CourseContent): QuestionChanges {
  const former = new Map(before.topics.map(({ id, questions = [] }) => [id, questions]));
  const [added, changed, removed]: [Question[], Question[], Question[]] = [[], [], []];
  for (const { id, questions = [] } of after.topics) {
    const had = former.get(id) ?? [];
    former.delete(id);
    const pairs = pairEditions(had, questions, isRephrased);
    const kept = new Set(pairs.values());
    for (const question of questions) {
      const was = pairs.get(question);
      if (!was || !isSameWording(was, question)) (was ? changed : added).push(question);
    }
    removed.push(...had.filter((question) => !kept.has(question)));
  }
  const promptsOf = (all: Question[]): Some<string> => someOf(all.map(({ prompt }) => prompt));
  return {
    added: promptsOf(added),
    changed: promptsOf(changed),
    removed: promptsOf([...removed, ...[...former.values()].flat()]),
  };
}

/** What a follower of an open course may make of it: `after` without any change to what `before` has. */
export function onlyAdditions(before: CourseContent, after: CourseContent): CourseContent {
  const former = new Map(before.topics.map((topic) => [topic.id, topic]));
  const topics = after.topics.map((topic) => {
    const was = former.get(topic.id);
    if (!was || was.kind === "card" || !topic.questions) return was ?? topic;
    const pairs = pairEditions(was.questions ?? [], topic.questions, isRespelt);
    return {
      ...was,
      questions: [...(was.questions ?? []), ...topic.questions.filter((question) => !pairs.has(question))],
    };
  });
  return { ...before, topics };
}
