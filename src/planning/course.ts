import type { CardIdentity } from "../parsing/cards.js";
import { formatCardKey } from "../parsing/cards.js";
import { holdsName, mayMean, nameKey, pathKey, type TopicPath } from "../parsing/names.js";
import type { Question, Sides } from "../parsing/questions.js";
import { pickWording } from "../parsing/questions.js";
import type { Day } from "../scheduling/day.js";
import { isRespelt, pairEditions, pairQuestions } from "./question-pairs.js";

/** A topic as a teacher lists it. A field that is absent says nothing, so an update leaves it as it was. */
export interface ListedTopic extends TopicPath, Partial<CardIdentity> {
  slug?: string | null;
  note?: string;
  taughtDay?: Day | null;
  questions?: CourseQuestion[];
}

export interface CourseQuestion extends Question {
  /** It is given when a version is stored, and outlasts a rewording. */
  key?: string;
}

export interface CourseTopic extends ListedTopic {
  /** It outlasts a rename, and is never used again. */
  id: number;
}

export interface CourseExam {
  /** Absent for an exam of one day. */
  lastDay?: Day | null;
  /** A follower's copy of the exam carries it. */
  key: string;
  name: string;
  day: Day;
}

/** One version of a course. It never changes once it is stored. */
export interface CourseContent {
  /** Empty for a group's syllabus that was given no name and has no one subject. */
  name: string;
  isEnded: boolean;
  topics: CourseTopic[];
  exams: CourseExam[];
}

/** How many there are, and the first few. */
export interface Some<T> {
  count: number;
  first: T[];
}

export interface CourseChanges {
  added: Some<string>;
  removed: Some<string>;
  renamed: Some<[from: string, to: string]>;
  /** Topics with another place, date or questions. */
  editedCount: number;
  /** Questions whose answer has changed. News that was stored by an earlier release has none. */
  corrected?: Some<Sides>;
  /** One that was removed has no day. */
  exams: { name: string; day?: Day }[];
  newName?: string;
  hasEnded: boolean;
}

/** How a list bears on the topics so far. */
export const UPDATE_MANNERS = ["renames", "replaces", "adds"] as const;
export type UpdateManner = (typeof UPDATE_MANNERS)[number];

const MOST_KEPT = 12;

export function someOf<T>(all: readonly T[]): Some<T> {
  return { count: all.length, first: all.slice(0, MOST_KEPT) };
}

export function changesBetween(before: CourseContent, after: CourseContent): CourseChanges {
  const former = new Map(before.topics.map((topic) => [topic.id, topic]));
  const remaining = new Set(after.topics.map(({ id }) => id));
  const kept = after.topics.flatMap((now) => {
    const was = former.get(now.id);
    return was ? { was, now } : [];
  });
  const restOf = ({ subject, section, taughtDay, note, questions = [] }: CourseTopic): string =>
    JSON.stringify([subject, section, taughtDay ?? null, note, questions.map(pickWording)]);
  return {
    added: someOf(after.topics.flatMap(({ id, name }) => (former.has(id) ? [] : name))),
    removed: someOf(before.topics.flatMap(({ id, name }) => (remaining.has(id) ? [] : name))),
    renamed: someOf(kept.filter(({ was, now }) => was.name !== now.name).map(({ was, now }) => [was.name, now.name])),
    editedCount: kept.filter(({ was, now }) => restOf(was) !== restOf(now)).length,
    corrected: someOf(kept.flatMap(({ was, now }) => findCorrected(was.questions ?? [], now.questions ?? []))),
    exams: [
      ...after.exams.filter(
        (now) =>
          !before.exams.some((was) => was.day === now.day && was.lastDay === now.lastDay && was.name === now.name),
      ),
      ...before.exams.filter((was) => !after.exams.some(({ key }) => key === was.key)).map(({ name }) => ({ name })),
    ],
    newName: before.name === after.name ? undefined : after.name,
    hasEnded: after.isEnded && !before.isEnded,
  };
}

function findCorrected(before: Question[], after: Question[]): Sides[] {
  return [...pairQuestions(before, after)].flatMap(([{ prompt, answer }, was]) =>
    was.answer === answer ? [] : { prompt, answer },
  );
}

export function hasChanges({ added, removed, renamed, editedCount, exams, newName, hasEnded }: CourseChanges): boolean {
  return added.count + removed.count + renamed.count + editedCount + exams.length > 0 || !!newName || hasEnded;
}

/** The topics that a list leads to. One that was there already keeps its id, and the others have id 0. */
export function updatedTopics(former: CourseTopic[], listed: ListedTopic[], manner: UpdateManner): CourseTopic[] {
  const matches = sureMatches(former, listed);
  if (manner === "renames") matchRenamed(former, listed, matches);
  const updated = listed.map((topic) => {
    const was = matches.get(topic);
    const stated = Object.fromEntries(Object.entries(topic).filter(([, value]) => value !== undefined && value !== ""));
    if (!was) return { ...topic, id: 0 };
    const added = manner === "adds" && topic.kind !== "card" ? topic.questions : undefined;
    return {
      ...was,
      ...stated,
      slug: was.slug ?? topic.slug,
      ...(added && { questions: withQuestions(was.questions ?? [], added) }),
    };
  });
  if (manner !== "adds") return updated;
  const byId = new Map(updated.map((topic) => [topic.id, topic]));
  return [...former.map((topic) => byId.get(topic.id) ?? topic), ...updated.filter(({ id }) => id === 0)];
}

/** Adding corrects the questions that are there already, and removes none. */
function withQuestions(former: CourseQuestion[], added: CourseQuestion[]): CourseQuestion[] {
  const pairs = pairEditions(former, added, isRespelt);
  const corrections = new Map([...pairs].map(([now, was]) => [was, now]));
  return [...former.map((was) => corrections.get(was) ?? was), ...added.filter((question) => !pairs.has(question))];
}

function sureMatches(former: CourseTopic[], listed: ListedTopic[]): Map<ListedTopic, CourseTopic> {
  const matches = new Map<ListedTopic, CourseTopic>();
  const free = new Set(former);
  const keysOf: ((topic: ListedTopic) => string | null | undefined)[] = [
    formatCardKey,
    (topic) => (topic.kind !== "card" ? pathKey(topic) : undefined),
    ({ slug }) => slug,
    (topic) => (topic.kind !== "card" ? pathKey({ ...topic, section: "" }) : undefined),
  ];
  for (const keyOf of keysOf) {
    const byKey = new Map([...free].reverse().map((topic) => [keyOf(topic), topic]));
    for (const topic of listed) {
      const was = matches.has(topic) || !keyOf(topic) ? undefined : byKey.get(keyOf(topic));
      if (was && free.delete(was)) matches.set(topic, was);
    }
  }
  // A card whose choices were corrected has another key.
  const questionsIn = <T extends ListedTopic>(topics: T[]): (Question & { topic: T })[] =>
    topics.flatMap((topic) => (topic.kind === "card" ? (topic.questions ?? []) : []).map((one) => ({ ...one, topic })));
  const pairs = pairQuestions(questionsIn([...free]), questionsIn(listed.filter((topic) => !matches.has(topic))));
  for (const [now, was] of pairs) matches.set(now.topic, was.topic);
  return matches;
}

/** Each is compared with each, and a file that replaces more than this is no list of renames. */
const MOST_COMPARED = 200;

/** A new name is taken for an old one that it resembles, or whose place it takes between the same neighbours. */
function matchRenamed(former: CourseTopic[], listed: ListedTopic[], matches: Map<ListedTopic, CourseTopic>): void {
  const kept = new Set(matches.values());
  const gone = new Set(former.filter((topic) => !kept.has(topic) && topic.kind !== "card"));
  if (gone.size > MOST_COMPARED || listed.length - kept.size > MOST_COMPARED) return;
  listed.forEach((topic, index) => {
    if (matches.has(topic) || topic.kind === "card") return;
    const isAlike = ({ name }: CourseTopic): boolean =>
      mayMean(nameKey(name), nameKey(topic.name)) || holdsName(topic.name, name) || holdsName(name, topic.name);
    const isInPlace = (was: CourseTopic): boolean =>
      kept.size > 0 &&
      [-1, 1].every((step) => {
        const [neighbour, formerNeighbour] = [listed[index + step], former[former.indexOf(was) + step]];
        return neighbour
          ? formerNeighbour !== undefined && matches.get(neighbour) === formerNeighbour
          : !formerNeighbour;
      });
    const was = [...gone].find(isAlike) ?? [...gone].find(isInPlace);
    if (was && gone.delete(was)) matches.set(topic, was);
  });
}
