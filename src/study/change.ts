import { checkTopicCount, LIMITS } from "../parsing/limits.js";
import { nameKey, slugOf, type TopicPath } from "../parsing/names.js";
import { Refusal } from "../parsing/refusal.js";
import { plural } from "../parsing/text.js";
import type { StudyDay } from "../planning/points.js";
import type { Day } from "../scheduling/day.js";
import { rulesFor } from "../scheduling/pass-marks.js";
import { canStepFrom, type HistoryEntry, review } from "../scheduling/replay.js";
import { insertChange } from "../store/changes.js";
import type { ExamRow } from "../store/exams.js";
import { deleteEntries, type Entry, historyOf, saveEntry } from "../store/history.js";
import { deleteTopic, saveProgress, saveTopic, type TopicDetails } from "../store/topics.js";
import { earnPoints } from "./points.js";
import { replayTopic, settle } from "./settle.js";
import { allTopics, patchStudent, type Student, standingOf, type Topic, topicsById, type Visit } from "./visit.js";

/** What it takes to go back. Rows that were edited or deleted are kept whole, earliest version first. */
export interface Reversal {
  addedTopicIds: number[];
  addedEntryIds: number[];
  addedBatchIds: number[];
  addedDays: Day[];
  formerDays: StudyDay[];
  formerTopics: (TopicDetails & { id: number })[];
  formerEntries: Entry[];
  addedExamIds: number[];
  formerExams: ExamRow[];
  addedPauseIds: number[];
  changedSettings: { from: Partial<Student>; to: Partial<Student> }[];
  touchedTopicIds: number[];
}

/** An edit in the making, inside a `write`. Whatever goes through it, one `/undo` takes back. */
export interface Change {
  visit: Visit;
  reversal: Reversal;
  touched: Set<Topic>;
  /** Topics whose stored state is behind their history. */
  stale: Set<Topic>;
  /** Topics given a mark for today, which is what earns points. */
  reviewedIds: number[];
  /** Each id in use, with the last suffix given to a topic that wanted it too. */
  slugs?: Map<string, number>;
}

export function emptyReversal(): Reversal {
  return {
    addedTopicIds: [],
    addedEntryIds: [],
    addedBatchIds: [],
    addedDays: [],
    formerDays: [],
    formerTopics: [],
    formerEntries: [],
    addedExamIds: [],
    formerExams: [],
    addedPauseIds: [],
    changedSettings: [],
    touchedTopicIds: [],
  };
}

export function beginChange(visit: Visit): Change {
  return { visit, reversal: emptyReversal(), touched: new Set(), stale: new Set(), reviewedIds: [] };
}

export function isEmpty({ reversal }: Change): boolean {
  return Object.values(reversal).every(({ length }) => length === 0);
}

/** Puts the change on the undo stack and returns its id. `label` finishes the sentence "Undone: …". */
export function commitChange({ visit, reversal, touched, stale, reviewedIds }: Change, label: string): number {
  for (const topic of stale) replayTopic(visit, topic);
  if (reversal.addedEntryIds.length > 0) checkMarkCount(markCount(visit));
  const before = standingOf(visit);
  if (reviewedIds.length > 0 && earnPoints(visit, reviewedIds)) {
    if (before?.day === visit.today) reversal.formerDays.push(before);
    else reversal.addedDays.push(visit.today);
  }
  settle(visit);
  reversal.touchedTopicIds = [...touched].map(({ id }) => id);
  const used = Object.entries(reversal).filter(([, value]) => value.length !== 0);
  const stored = JSON.stringify(Object.fromEntries(used));
  return insertChange(visit.db, { studentId: visit.student.id, label, reversal: stored, madeAt: visit.now });
}

export function markCount(visit: Visit): number {
  return allTopics(visit).reduce((sum, { progress }) => sum + (progress?.totalReviews ?? 0), 0);
}

export function checkMarkCount(count: number): void {
  if (count <= LIMITS.marks) return;
  throw new Refusal(`That would be more than ${plural(LIMITS.marks, "mark")}, the most I keep for one student.`);
}

export function addTopic(change: Change, draft: TopicPath & Partial<TopicDetails>): Topic {
  const { visit } = change;
  const topics = topicsById(visit);
  checkTopicCount(topics.size + 1);
  const details: TopicDetails = {
    prompt: null,
    answer: null,
    isKnown: false,
    isArchived: false,
    notBeforeDay: null,
    ...draft,
    nameKey: nameKey(draft.name),
    slug: claimSlug(change, draft.slug ?? slugOf(draft.name)),
  };
  const topic = { ...details, id: saveTopic(visit.db, visit.student.id, details), lastEntryId: 0, progress: null };
  topics.set(topic.id, topic);
  change.reversal.addedTopicIds.push(topic.id);
  return topic;
}

export function claimSlug(change: Change, wanted: string): string {
  change.slugs ??= new Map(allTopics(change.visit).map(({ slug }) => [slug, 1]));
  let [slug, suffix] = [wanted, change.slugs.get(wanted) ?? 1];
  while (change.slugs.has(slug)) slug = `${wanted}_${++suffix}`;
  change.slugs.set(slug, 1).set(wanted, suffix);
  return slug;
}

export function editTopic(change: Change, topic: Topic, patch: Partial<TopicDetails>): void {
  const former = detailsOf(topic);
  change.reversal.formerTopics.push(former);
  Object.assign(topic, patch, { nameKey: nameKey(patch.name ?? topic.name) });
  saveTopic(change.visit.db, change.visit.student.id, topic, topic.id);
  const { student } = change.visit;
  const isRegraded = rulesFor(student, topic).passMark !== rulesFor(student, former).passMark;
  if (topic.isKnown !== former.isKnown || isRegraded) markStale(change, topic);
}

export function editSettings(change: Change, patch: Partial<Student>): void {
  const { visit } = change;
  const before = visit.student;
  const from = Object.fromEntries(Object.keys(patch).map((key) => [key, before[key as keyof Student]]));
  change.reversal.changedSettings.push({ from, to: patch });
  patchStudent(visit, patch);
}

/** The day's first mark is one step from stored state; anything else replays the topic. Returns the entry's id. */
export function addEntry(change: Change, topic: Topic, entry: HistoryEntry): number {
  const { db, student, now } = change.visit;
  const id = saveEntry(db, { ...entry, topicId: topic.id, recordedAt: now });
  change.reversal.addedEntryIds.push(id);
  const isTyped = entry.source === "test" || entry.source === "rating";
  if (isTyped && entry.day === change.visit.today) change.reviewedIds.push(topic.id);
  if (isTyped && !change.stale.has(topic) && canStepFrom(topic.progress, entry.day, student)) {
    topic.progress = review(topic.progress, [entry.mark], entry.day, rulesFor(student, topic), topic.isKnown);
    topic.lastEntryId = id;
    saveProgress(db, topic);
    change.touched.add(topic);
  } else {
    markStale(change, topic);
  }
  return id;
}

export function removeEntry(change: Change, topic: Topic, entry: Entry): void {
  change.reversal.formerEntries.push(entry);
  deleteEntries(change.visit.db, [entry.id]);
  markStale(change, topic);
}

/** `edited` may belong to another topic. */
export function editEntry(change: Change, former: Entry, edited: Entry): void {
  const { visit } = change;
  change.reversal.formerEntries.push(former);
  saveEntry(visit.db, edited, former.id);
  for (const { topicId } of [former, edited]) {
    const topic = topicsById(visit).get(topicId);
    if (topic) markStale(change, topic);
  }
}

export function removeTopic(change: Change, topic: Topic): void {
  const { visit, reversal } = change;
  reversal.formerTopics.push(detailsOf(topic));
  for (const entry of historyOf(visit.db, topic.id)) reversal.formerEntries.push(entry);
  deleteTopic(visit.db, topic.id);
  topicsById(visit).delete(topic.id);
  change.touched.add(topic);
  change.stale.delete(topic);
}

export function detailsOf({ progress: _, lastEntryId: __, ...details }: Topic): TopicDetails & { id: number } {
  return details;
}

export function markStale(change: Change, topic: Topic): void {
  change.touched.add(topic);
  change.stale.add(topic);
}
