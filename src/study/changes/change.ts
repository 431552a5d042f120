import { checkTopicCount, LIMITS } from "../../core/limits.js";
import type { Message } from "../../core/message.js";
import { encodeMessage, message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { nameKey, slugOf, type TopicPath } from "../../parsing/names.js";
import { regrades, rulesFor } from "../../scheduling/pass-marks.js";
import { canStepFrom, type HistoryEntry, review } from "../../scheduling/replay.js";
import { insertChange } from "../../store/changes.js";
import { deleteEntries, historyOf, type StoredEntry, saveEntry } from "../../store/history.js";
import { findQuestions } from "../../store/questions.js";
import { updateStudent } from "../../store/students.js";
import { deleteTopic, saveTopic, type TopicDetails } from "../../store/topics.js";
import type { Student, StudentContext, Topic } from "../student/context.js";
import { dbOf } from "../student/database.js";
import {
  cardTotals,
  latestStudyDayOf,
  loadedTopics,
  readTopics,
  readTopicsAndCards,
  topicById,
} from "../student/records.js";
import { replayTopic, storeProgress } from "../student/refresh.js";
import { checkSettings } from "../student/setting-ranges.js";
import { earnPoints } from "../today/points.js";
import type { Reversal } from "./reversal.js";
import { emptyReversal } from "./reversal.js";

/** An edit in the making, inside `transact`. Once it is saved as an undo step, one `/undo` takes it all back. */
export interface Change {
  context: StudentContext;
  reversal: Reversal;
  touched: Set<Topic>;
  /** Topics whose stored state is behind their history. */
  stale: Set<Topic>;
  /** Topics given a mark for today, which is what earns points. */
  reviewedIds: number[];
  /** Each id in use, with the last suffix given to a topic that wanted it too. */
  slugs?: Map<string, number>;
}

export function beginChange(context: StudentContext): Change {
  return { context, reversal: emptyReversal(), touched: new Set(), stale: new Set(), reviewedIds: [] };
}

export function isEmpty({ reversal }: Change): boolean {
  return Object.values(reversal).every(({ length }) => length === 0);
}

export function replayStale({ context, stale }: Change): void {
  for (const topic of stale) replayTopic(context, topic);
  stale.clear();
}

/** Puts the change on the undo stack, with the points that it earns, and returns its id. `label` says what it did. */
export function saveUndoStep(change: Change, label: Message): number {
  const { context, reversal, touched, reviewedIds } = change;
  replayStale(change);
  if (reversal.addedEntryIds.length > 0) checkMarkCount(markCount(context));
  const before = latestStudyDayOf(context);
  if (reviewedIds.length > 0 && earnPoints(context, reviewedIds)) {
    if (before?.day === context.today) reversal.formerDays.push(before);
    else reversal.addedDays.push(context.today);
  }
  reversal.touchedTopicIds = [...touched].map(({ id }) => id);
  const used = Object.entries(reversal).filter(([, value]) => value.length !== 0);
  return insertChange(dbOf(context), {
    studentId: context.student.id,
    label: encodeMessage(label),
    reversal: JSON.stringify(Object.fromEntries(used)),
    madeAt: context.now,
  });
}

export function markCount(context: StudentContext): number {
  return readTopics(context, "with archived").reduce(
    (sum, { progress }) => sum + (progress?.totalReviews ?? 0),
    cardTotals(context).markCount,
  );
}

export function checkMarkCount(count: number): void {
  if (count <= LIMITS.marks) return;
  throw new Refusal(message("log.tooManyMarks", { most: LIMITS.marks }));
}

export function addTopic(change: Change, draft: TopicPath & Partial<TopicDetails>): Topic {
  const { context } = change;
  const slug = claimSlug(change, draft.slug ?? slugOf(draft.name));
  // Claiming an id has read them all.
  checkTopicCount(loadedTopics(context).byId.size + 1);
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
  change.reversal.addedTopicIds.push(topic.id);
  return topic;
}

export function claimSlug(change: Change, wanted: string): string {
  change.slugs ??= new Map(readTopicsAndCards(change.context, "with archived").map(({ slug }) => [slug, 1]));
  let [slug, suffix] = [wanted, change.slugs.get(wanted) ?? 1];
  while (change.slugs.has(slug)) slug = `${wanted}_${++suffix}`;
  change.slugs.set(slug, 1).set(wanted, suffix);
  return slug;
}

export function editTopic(change: Change, topic: Topic, patch: Partial<TopicDetails>): void {
  const former = detailsOf(topic);
  change.reversal.formerTopics.push(former);
  Object.assign(topic, patch, { nameKey: nameKey(patch.name ?? topic.name) });
  loadedTopics.writeThrough(change.context, () =>
    saveTopic(dbOf(change.context), change.context.student.id, topic, topic.id),
  );
  const { student } = change.context;
  const isRegraded = rulesFor(student, topic).passMark !== rulesFor(student, former).passMark;
  if (topic.isKnown !== former.isKnown || isRegraded) markStale(change, topic);
}

export function editSettings(change: Change, patch: Partial<Student>): void {
  const { context } = change;
  checkSettings(patch);
  const before = context.student;
  const from = Object.fromEntries(Object.keys(patch).map((key) => [key, before[key as keyof Student]]));
  change.reversal.changedSettings.push({ from, to: patch });
  updateStudent(dbOf(context), before.id, patch);
  if (regrades(before, context.student))
    for (const topic of readTopicsAndCards(context, "with archived")) markStale(change, topic);
}

/** The day's first mark is one step from stored state; anything else replays the topic. Returns the entry's id. */
export function addEntry(change: Change, topic: Topic, entry: HistoryEntry): number {
  const db = dbOf(change.context);
  const { student, now } = change.context;
  const id = saveEntry(db, { topicId: topic.id, recordedAt: now, ...entry });
  change.reversal.addedEntryIds.push(id);
  const isTyped = entry.source === "test" || entry.source === "rating";
  if (isTyped && entry.day === change.context.today) change.reviewedIds.push(topic.id);
  if (isTyped && !change.stale.has(topic) && canStepFrom(topic.progress, entry.day, student)) {
    topic.progress = review(topic.progress, [entry.mark], entry.day, rulesFor(student, topic), topic.isKnown);
    topic.lastEntryId = id;
    storeProgress(change.context, topic);
    change.touched.add(topic);
  } else {
    markStale(change, topic);
  }
  return id;
}

export function removeEntry(change: Change, topic: Topic, entry: StoredEntry): void {
  change.reversal.formerEntries.push(entry);
  deleteEntries(dbOf(change.context), [entry.id]);
  markStale(change, topic);
}

/** `edited` may belong to another topic. */
export function editEntry(change: Change, former: StoredEntry, edited: StoredEntry): void {
  const { context } = change;
  change.reversal.formerEntries.push(former);
  saveEntry(dbOf(context), edited, former.id);
  for (const { topicId } of [former, edited]) {
    const topic = topicById(context, topicId);
    if (topic) markStale(change, topic);
  }
}

export function removeTopic(change: Change, topic: Topic): void {
  const { context, reversal } = change;
  reversal.formerTopics.push(detailsOf(topic));
  for (const entry of historyOf(dbOf(context), topic.id)) reversal.formerEntries.push(entry);
  if (topic.questionCount > 0) reversal.formerQuestions.push(...findQuestions(dbOf(context), topic.id));
  loadedTopics.writeThrough(context, ({ byId }) => {
    deleteTopic(dbOf(context), topic.id);
    byId.delete(topic.id);
  });
  change.touched.add(topic);
  change.stale.delete(topic);
}

export function detailsOf(topic: Topic): TopicDetails & { id: number } {
  const { progress, lastEntryId, questionCount, onlyQuestion, ...details } = topic;
  return details;
}

export function markStale(change: Change, topic: Topic): void {
  change.touched.add(topic);
  change.stale.add(topic);
}
