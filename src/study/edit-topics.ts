import { pathKey, pathText, type TopicPath } from "../parsing/names.js";
import { Refusal } from "../parsing/refusal.js";
import { plural, quote } from "../parsing/text.js";
import { historyOf } from "../store/history.js";
import type { TopicDetails } from "../store/topics.js";
import { beginChange, commitChange, editEntry, editTopic, removeTopic } from "./change.js";
import { coveringExams } from "./exams.js";
import { createPlacer } from "./find-topics.js";
import { moveExams, movePassMark } from "./follow-move.js";
import { allTopics, type Topic, topicsById, type Visit, write } from "./visit.js";

/** Each function here gives undefined when its topics have gone, or are like that already. */
export interface Amended {
  changeId: number;
  /** The first of those changed. */
  topic: Topic;
  count: number;
}

function topicsWords(topics: readonly Topic[]): string {
  return topics.length === 1 ? (topics[0]?.name ?? "") : plural(topics.length, "topic");
}

function existing(visit: Visit, ids: readonly number[]): Topic[] {
  return ids.flatMap((id) => topicsById(visit).get(id) ?? []);
}

export function amendTopic(visit: Visit, id: number, patch: Partial<TopicDetails>, verb: string): Amended | undefined {
  return amendTopics(visit, [id], patch, verb);
}

/** `verb` goes before the topics' name in "Undone: …". */
export function amendTopics(
  visit: Visit,
  ids: readonly number[],
  patch: Partial<TopicDetails>,
  verb: string,
): Amended | undefined {
  return write(visit, () => {
    const topics = existing(visit, ids).filter((topic) =>
      Object.entries(patch).some(([key, value]) => topic[key as keyof Topic] !== value),
    );
    const [topic] = topics;
    if (!topic) return undefined;
    const label = `${verb} ${topicsWords(topics)}`;
    const change = beginChange(visit);
    const exams = coveringExams(visit);
    const moves = topics.map((each) => ({ from: { subject: each.subject, section: each.section }, topic: each }));
    for (const each of topics) editTopic(change, each, patch);
    if (patch.subject !== undefined) {
      moveExams(change, exams, moves);
      movePassMark(change, moves);
    }
    if (patch.name !== undefined || patch.subject !== undefined) checkPathsDiffer(visit, topics);
    return { topic, count: topics.length, changeId: commitChange(change, label) };
  });
}

function checkPathsDiffer(visit: Visit, changed: Topic[]): void {
  const moved = new Set(changed);
  const seen = new Set(allTopics(visit).flatMap((topic) => (moved.has(topic) ? [] : pathKey(topic))));
  for (const topic of changed) {
    const key = pathKey(topic);
    if (seen.has(key)) {
      throw new Refusal(
        `You already have ${quote(pathText(topic))}. To make two topics one:`,
        "/topics merge acid -> acids",
      );
    }
    seen.add(key);
  }
}

/** Topics that move together keep their sections, unless one is given. */
export function moveTopics(visit: Visit, ids: readonly number[], place: Omit<TopicPath, "name">): Amended | undefined {
  const { subject, section } = createPlacer(visit)({ ...place, name: "" });
  return amendTopics(visit, ids, ids.length > 1 && !section ? { subject } : { subject, section }, "moving");
}

export function deleteTopics(visit: Visit, ids: readonly number[]): Amended | undefined {
  return write(visit, () => {
    const topics = existing(visit, ids);
    const [topic] = topics;
    if (!topic) return undefined;
    const change = beginChange(visit);
    for (const each of topics) removeTopic(change, each);
    return { topic, count: topics.length, changeId: commitChange(change, `deleting ${topicsWords(topics)}`) };
  });
}

/** The topic that is kept gets the other's marks, and whatever else it has that the kept one lacks. */
export function mergeTopics(visit: Visit, mergedId: number, keptId: number): Amended | undefined {
  if (mergedId === keptId) throw new Refusal("Those are the same topic. Name two.", "/topics merge acid -> acids");
  return write(visit, () => {
    const [merged, topic] = existing(visit, [mergedId, keptId]);
    if (!merged || !topic) return undefined;
    const change = beginChange(visit);
    for (const entry of historyOf(visit.db, merged.id)) editEntry(change, entry, { ...entry, topicId: topic.id });
    editTopic(change, topic, combinedDetails(topic, merged));
    removeTopic(change, merged);
    checkPathsDiffer(visit, [topic]);
    return { topic, count: 1, changeId: commitChange(change, `merging ${merged.name} into ${topic.name}`) };
  });
}

/** What `kept` should have once it stands for `other` too. */
export function combinedDetails(kept: TopicDetails, other: TopicDetails): Partial<TopicDetails> {
  const both = (own: string | null, theirs: string | null): string | null =>
    own && theirs && !own.includes(theirs) ? `${own} · ${theirs}` : (own ?? theirs);
  return {
    subject: kept.subject || other.subject,
    section: kept.section || (kept.subject && kept.subject !== other.subject ? "" : other.section),
    prompt: both(kept.prompt, other.prompt),
    answer: both(kept.answer, other.answer),
    isKnown: kept.isKnown || other.isKnown,
    isArchived: kept.isArchived && other.isArchived,
  };
}
