import { type CourseContent, type Some, someOf } from "../../planning/course.js";
import { decodeMark, type Mark } from "../../scheduling/mark.js";
import { classTestRows, findResults, resultRows } from "../../store/class-tests.js";
import type { Follower } from "../../store/followers.js";
import { followerRows } from "../../store/followers.js";
import { findEntry } from "../../store/history.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change, Step } from "../core/journal.js";
import { topicById } from "../core/records.js";
import { addEntry, checkMarkCount, editEntry, markCount, removeEntry } from "../core/writes.js";
import { listedTopic, ownTopicFor } from "./own-copy.js";
import { findOwnEntries } from "./taking.js";

export interface MarksNews {
  given: Some<{ topic: string; mark: Mark; entryId: number; isCorrection: boolean }>;
  withdrawnCount: number;
}

/** A score below zero stays in the markbook as it was given, and is zero in the student's own history. */
function readOwnMark(text: string): Mark {
  return decodeMark(text.replace(/^-[\d.]+/, "0"));
}

/**
 * Brings the student's history in step with the teacher's marks, and notes that in `follower`, for the caller to store.
 * One that the student removed stays out until it changes.
 */
export function deliverMarks(change: Change, follower: Follower, content: CourseContent): MarksNews {
  const { context } = change;
  const db = dbOf(context);
  const { id: followerId, courseId, delivered, topicIds } = follower;
  const results = findResults(db, { followerId });
  const standing = (results.size > 0 ? classTestRows.all(db, { courseId }) : []).flatMap((test) => {
    const result = results.get(test.id)?.get(followerId);
    return result?.isGiven
      ? test.topics.map((topic) => ({ key: `${test.id} ${topic.id}`, test, topic, text: result.mark }))
      : [];
  });
  const entryOf = (key: string) => findEntry(db, context.student.id, delivered[key]?.entryId ?? 0);

  const keys = new Set(standing.map(({ key }) => key));
  const withdrawn = Object.keys(delivered).filter((key) => !keys.has(key));
  for (const key of withdrawn) {
    const entry = entryOf(key);
    const topic = entry && topicById(context, entry.topicId);
    const own = resultRows.find(db, { testId: Number.parseInt(key, 10) || 0, followerId, revision: 0 });
    const ownAt = findEntry(db, context.student.id, own?.entryId ?? 0)?.recordedAt;
    // The teacher's mark took the place of the student's own, which stands again.
    if (entry?.source === "teacher" && own?.mark && entry.recordedAt === ownAt)
      editEntry(change, entry, { ...entry, source: "test", mark: decodeMark(own.mark) });
    else if (topic) removeEntry(change, topic, entry);
    delete delivered[key];
  }

  const given = standing.flatMap(({ key, test, topic: listed, text }) => {
    const { day } = test;
    if (delivered[key]?.mark === text && delivered[key].day === day) return [];
    const earlier = entryOf(key);
    const topic =
      (earlier && topicById(context, earlier.topicId)) ?? ownTopicFor(change, listedTopic(content, listed), topicIds);
    const entered = findOwnEntries(context, test, resultRows.find(db, { testId: test.id, followerId, revision: 0 }));
    const former = earlier ?? entered.find(({ topicId }) => topicId === topic.id);
    const entry = { source: "teacher", day: Math.min(day, context.today), mark: readOwnMark(text) } as const;
    const keepsDay = former && (!earlier || delivered[key]?.day === day);
    if (former) editEntry(change, former, { ...former, ...entry, ...(keepsDay && { day: former.day }) });
    const entryId = former?.id ?? addEntry(change, topic, entry);
    delivered[key] = { entryId, topicId: listed.id, mark: text, day };
    return { topic: topic.name, mark: decodeMark(text), entryId, isCorrection: earlier !== undefined };
  });
  if (given.length > 0) checkMarkCount(markCount(context) + given.length);
  return { given: someOf(given), withdrawnCount: withdrawn.length };
}

/** An undo that takes a teacher's mark with it does not mean to refuse it, so that mark is delivered again. */
export function redeliverMarksIn(context: StudentContext, readSteps: () => Iterable<Step>): void {
  const db = dbOf(context);
  const followings = followerRows
    .all(db, { studentId: context.student.id })
    .filter(({ delivered }) => Object.keys(delivered).length > 0);
  const [topicIds, entryIds] = [new Set<number>(), new Set<number>()];
  for (const step of followings.length > 0 ? readSteps() : []) {
    if (step.kind === "topic" && !step.former) topicIds.add(step.id);
    if (step.kind === "entries") for (const id of step.addedIds ?? []) entryIds.add(id);
  }
  for (const { id, delivered } of followings) {
    const kept = Object.entries(delivered).filter(
      ([, { entryId }]) =>
        !entryIds.has(entryId) && !topicIds.has(findEntry(db, context.student.id, entryId)?.topicId ?? 0),
    );
    if (kept.length < Object.keys(delivered).length)
      followerRows.update(db, { id }, { delivered: Object.fromEntries(kept), revision: -1 });
  }
}
