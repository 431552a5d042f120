import { checkTopicCount, LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { nameKey, slugOf, type TopicPath } from "../../parsing/names.js";
import { regrades, rulesFor } from "../../scheduling/pass-marks.js";
import { canStepFrom, type HistoryEntry, review } from "../../scheduling/replay.js";
import { deleteEntries, historyOf, type StoredEntry, saveEntry } from "../../store/history.js";
import { deleteQuestions, findQuestions } from "../../store/questions.js";
import { studentRows } from "../../store/students.js";
import { findSlugs, saveTopic, type TopicDetails, topicRows } from "../../store/topics.js";
import type { Student, StudentContext, Topic } from "./context.js";
import { dbOf } from "./database.js";
import type { Change } from "./journal.js";
import { betweenStages, inStages, record } from "./journal.js";
import { cardTotals, loadedTopics, readTopics, readTopicsAndCards, topicById } from "./records.js";
import { storeProgress } from "./replay.js";
import { checkSettings } from "./setting-ranges.js";

export function markCount(context: StudentContext): number {
  return readTopics(context, "with archived").reduce(
    (sum, { progress }) => sum + (progress?.totalReviews ?? 0),
    cardTotals(context).markCount,
  );
}

export function checkMarkCount(count: number, most: number = LIMITS.allMarks): void {
  if (count > most) throw new Refusal(message("log.tooManyMarks", { most }));
}

/** Cards count too. */
export function countTopics({ context, topicCount }: Change): number {
  return topicCount ?? readTopics(context, "with archived").length + cardTotals(context).cardCount;
}

export function addTopic(change: Change, draft: TopicPath & Partial<TopicDetails>): Topic {
  const { context } = change;
  change.topicCount = countTopics(change) + 1;
  checkTopicCount(change.topicCount);
  const slug = claimSlug(change, draft.slug ?? slugOf(draft.name));

  const details: TopicDetails = {
    note: null,
    kind: "topic",
    sourceKey: null,
    ordinal: null,
    isKnown: false,
    isArchived: false,
    notBeforeDay: null,
    ...draft,
    nameKey: nameKey(draft.name),
    slug,
  };
  const topic = loadedTopics.writeThrough(context, ({ byId }) => {
    const added = {
      ...details,
      id: saveTopic(dbOf(context), context.student.id, details),
      questionCount: 0,
      onlyQuestion: null,
      lastEntryId: 0,
      progress: null,
    };
    byId.set(added.id, added);
    return added;
  });
  record(change, { kind: "topic", id: topic.id });
  return topic;
}

export function claimSlug(change: Change, wanted: string): string {
  change.slugs ??= new Map(findSlugs(dbOf(change.context), change.context.student.id).map((slug) => [slug, 1]));
  let [slug, suffix] = [wanted, change.slugs.get(wanted) ?? 1];
  while (change.slugs.has(slug)) slug = `${wanted}_${++suffix}`;
  change.slugs.set(slug, 1).set(wanted, suffix);
  return slug;
}

export function editTopic(change: Change, topic: Topic, patch: Partial<TopicDetails>): void {
  const former = detailsOf(topic);
  record(change, { kind: "topic", id: topic.id, former });
  Object.assign(topic, patch, { nameKey: nameKey(patch.name ?? topic.name) });
  loadedTopics.writeThrough(change.context, () =>
    saveTopic(dbOf(change.context), change.context.student.id, topic, topic.id),
  );
  const { student } = change.context;
  const isRegraded = rulesFor(student, topic).passMark !== rulesFor(student, former).passMark;
  if (topic.isKnown !== former.isKnown || isRegraded) change.stale.add(topic);
}

export function editSettings(change: Change, patch: Partial<Student>): void {
  const { context } = change;
  checkSettings(patch);
  const before = context.student;
  const from = Object.fromEntries(Object.keys(patch).map((key) => [key, before[key as keyof Student]]));
  record(change, { kind: "settings", from, to: patch });
  studentRows.update(dbOf(context), { id: before.id }, patch);
  if (regrades(before, context.student)) inStages(change, () => markAllStale(change));
}

export function markAllStale(change: Change): void {
  for (const topic of betweenStages(change, () => readTopicsAndCards(change.context, "with archived")))
    change.stale.add(topic);
}

/** The day's first mark is one step from stored state; anything else replays the topic. Returns the entry's id. */
export function addEntry(change: Change, topic: Topic, entry: HistoryEntry): number {
  const db = dbOf(change.context);
  const { student, now } = change.context;
  const id = saveEntry(db, { topicId: topic.id, recordedAt: now, ...entry });
  record(change, { kind: "entries", topicIds: [topic.id], addedIds: [id] });
  const isTyped = entry.source === "test" || entry.source === "rating";
  if (isTyped && entry.day === change.context.today) change.reviewedIds.push(topic.id);
  if (isTyped && !change.stale.has(topic) && canStepFrom(topic.progress, entry.day, student)) {
    topic.progress = review(topic.progress, [entry.mark], entry.day, rulesFor(student, topic), topic.isKnown);
    topic.lastEntryId = id;
    storeProgress(change.context, topic);
  } else {
    change.stale.add(topic);
  }
  return id;
}

export function removeEntry(change: Change, topic: Topic, entry: StoredEntry): void {
  record(change, { kind: "entries", topicIds: [topic.id], former: [entry] });
  deleteEntries(dbOf(change.context), [entry.id]);
  change.stale.add(topic);
}

/** `edited` may belong to another topic. */
export function editEntry(change: Change, former: StoredEntry, edited: StoredEntry): void {
  const { context } = change;
  record(change, { kind: "entries", topicIds: [former.topicId, edited.topicId], former: [former] });
  saveEntry(dbOf(context), edited, former.id);
  for (const { topicId } of [former, edited]) {
    const topic = topicById(context, topicId);
    if (topic) change.stale.add(topic);
  }
}

export function removeTopic(change: Change, topic: Topic): void {
  const { context } = change;
  const db = dbOf(context);
  for (const former of inBatches(historyOf(db, topic.id))) {
    deleteEntries(
      db,
      former.map(({ id }) => id),
    );
    record(change, { kind: "entries", topicIds: [topic.id], former });
  }
  for (const former of topic.questionCount > 0 ? findQuestions(db, topic.id) : []) {
    deleteQuestions(db, [former.id]);
    record(change, { kind: "question", id: former.id, former });
  }
  record(change, { kind: "topic", id: topic.id, former: detailsOf(topic) });
  loadedTopics.writeThrough(context, ({ byId }) => {
    topicRows.remove(dbOf(context), { id: topic.id });
    byId.delete(topic.id);
  });
  change.stale.delete(topic);
  change.topicCount = undefined;
}

export function detailsOf(topic: Topic): TopicDetails & { id: number } {
  const { progress, lastEntryId, questionCount, onlyQuestion, ...details } = topic;
  return details;
}

const ROWS_AT_ONCE = 1_000;

/** One topic may have more marks than a stage has time for. */
export function* inBatches<T>(rows: readonly T[]): Generator<T[]> {
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) yield rows.slice(start, start + ROWS_AT_ONCE);
}
