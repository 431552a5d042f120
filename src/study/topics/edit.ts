import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { quote } from "../../core/text.js";
import { pathKey, pathText, type TopicPath } from "../../parsing/names.js";
import { historyOf } from "../../store/history.js";
import type { TopicDetails } from "../../store/topics.js";
import { editEntry, editTopic, removeTopic, saveUndoStep } from "../changes/change.js";
import { transact } from "../changes/transact.js";
import { coveringExams } from "../exams/exams.js";
import type { StudentContext, Topic } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { allTopics, topicsById } from "../student/records.js";
import { createPlacer } from "./find.js";
import { moveExams, movePassMark } from "./follow-move.js";

/** Each function here gives undefined when its topics have gone, or are like that already. */
export interface Amended {
  changeId: number;
  /** The first of those changed. */
  topic: Topic;
  count: number;
}

/** What was done to some topics, for their undo step. */
export type TopicsVerb = "add" | "rename" | "move" | "note" | "later" | "known" | "archive" | "restore" | "delete";

export function topicsLabel(verb: TopicsVerb, topics: readonly Topic[]): Message {
  return message("undo.label.topics", { verb, count: topics.length, name: topics[0]?.name ?? "" });
}

function existing(context: StudentContext, ids: readonly number[]): Topic[] {
  return ids.flatMap((id) => topicsById(context).get(id) ?? []);
}

export function amendTopic(
  context: StudentContext,
  id: number,
  patch: Partial<TopicDetails>,
  verb: TopicsVerb,
): Amended | undefined {
  return amendTopics(context, [id], patch, verb);
}

export function amendTopics(
  context: StudentContext,
  ids: readonly number[],
  patch: Partial<TopicDetails>,
  verb: TopicsVerb,
): Amended | undefined {
  return transact(context, (change) => {
    const topics = existing(context, ids).filter((topic) =>
      Object.entries(patch).some(([key, value]) => topic[key as keyof Topic] !== value),
    );
    const [topic] = topics;
    if (!topic) return undefined;
    const label = topicsLabel(verb, topics);
    const exams = coveringExams(context);
    const moves = topics.map((each) => ({ from: { subject: each.subject, section: each.section }, topic: each }));
    for (const each of topics) editTopic(change, each, patch);
    if (patch.subject !== undefined) {
      moveExams(change, exams, moves);
      movePassMark(change, moves);
    }
    if (patch.name !== undefined || patch.subject !== undefined) checkPathsDiffer(context, topics);
    return { topic, count: topics.length, changeId: saveUndoStep(change, label) };
  });
}

function checkPathsDiffer(context: StudentContext, changed: Topic[]): void {
  const moved = new Set(changed);
  const seen = new Set(allTopics(context).flatMap((topic) => (moved.has(topic) ? [] : pathKey(topic))));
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
export function moveTopics(
  context: StudentContext,
  ids: readonly number[],
  place: Omit<TopicPath, "name">,
): Amended | undefined {
  const { subject, section } = createPlacer(context)({ ...place, name: "" });
  return amendTopics(context, ids, ids.length > 1 && !section ? { subject } : { subject, section }, "move");
}

export function deleteTopics(context: StudentContext, ids: readonly number[]): Amended | undefined {
  return transact(context, (change) => {
    const topics = existing(context, ids);
    const [topic] = topics;
    if (!topic) return undefined;
    for (const each of topics) removeTopic(change, each);
    return { topic, count: topics.length, changeId: saveUndoStep(change, topicsLabel("delete", topics)) };
  });
}

/** The topic that is kept gets the other's marks, and whatever else it has that the kept one lacks. */
export function mergeTopics(context: StudentContext, mergedId: number, keptId: number): Amended | undefined {
  if (mergedId === keptId) throw new Refusal("Those are the same topic. Name two.", "/topics merge acid -> acids");
  return transact(context, (change) => {
    const [merged, topic] = existing(context, [mergedId, keptId]);
    if (!merged || !topic) return undefined;
    for (const entry of historyOf(dbOf(context), merged.id)) editEntry(change, entry, { ...entry, topicId: topic.id });
    editTopic(change, topic, combinedDetails(topic, merged));
    removeTopic(change, merged);
    checkPathsDiffer(context, [topic]);
    return {
      topic,
      count: 1,
      changeId: saveUndoStep(change, message("undo.label.merge", { merged: merged.name, kept: topic.name })),
    };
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
