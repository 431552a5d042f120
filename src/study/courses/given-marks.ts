import { type CourseContent, type Some, someOf } from "../../planning/course.js";
import type { Day } from "../../scheduling/day.js";
import { decodeMark, type Mark } from "../../scheduling/mark.js";
import { classTestsSince, takersEntryId } from "../../store/class-tests.js";
import type { Follower } from "../../store/followers.js";
import { followerRows } from "../../store/followers.js";
import { marksGivenTo } from "../../store/given-marks.js";
import type { StoredEntry } from "../../store/history.js";
import { findEntry } from "../../store/history.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change, Step } from "../core/journal.js";
import { topicById } from "../core/records.js";
import { addEntry, checkMarkCount, editEntry, markCount, removeEntry } from "../core/writes.js";
import { ownTopicFor } from "./own-copy.js";

export interface MarksNews {
  given: Some<{ topic: string; mark: Mark; entryId: number; isCorrection: boolean }>;
  withdrawnCount: number;
}

/** A student may enter a class test's mark some days before the gradebook has it. */
const DAYS_OF_ONE_TEST = 14;

/**
 * Brings the student's history in step with the teacher's marks, and notes that in `follower`, for the caller to store.
 * One that the student removed stays out until it changes.
 */
export function deliverMarks(change: Change, follower: Follower, { topics }: CourseContent): MarksNews {
  const { context } = change;
  const db = dbOf(context);
  const { delivered, topicIds } = follower;
  const standing = marksGivenTo(db, follower.id);
  const entryOf = (key: string) => findEntry(db, context.student.id, delivered[key]?.entryId ?? 0);

  const withdrawn = Object.keys(delivered).filter((key) => standing.get(key)?.topicId !== delivered[key]?.topicId);
  for (const key of withdrawn) {
    const entry = entryOf(key);
    const topic = entry && topicById(context, entry.topicId);
    if (topic) removeEntry(change, topic, entry);
    delete delivered[key];
  }

  const given = [...standing.values()].flatMap(({ key, topicId, day, mark: text, topicName }) => {
    if (delivered[key]?.mark === text && delivered[key].day === day) return [];
    const listed = topics.find(({ id }) => id === topicId) ?? {
      id: topicId,
      subject: topics[0]?.subject ?? "",
      section: "",
      name: topicName,
    };
    const mark = decodeMark(text);
    const earlier = entryOf(key);
    const topic = (earlier && topicById(context, earlier.topicId)) ?? ownTopicFor(change, listed, topicIds);
    const former = earlier ?? selfEntered(context, follower, topicId, mark, day);
    const entry = { source: "teacher", day: Math.min(day, context.today), mark } as const;
    const keepsDay = former && (!earlier || delivered[key]?.day === day);
    if (former) editEntry(change, former, { ...former, ...entry, ...(keepsDay && { day: former.day }) });
    const entryId = former?.id ?? addEntry(change, topic, entry);
    delivered[key] = { entryId, topicId, mark: text, day };
    return { topic: topic.name, mark: entry.mark, entryId, isCorrection: earlier !== undefined };
  });
  if (given.length > 0) checkMarkCount(markCount(context) + given.length);
  return { given: someOf(given), withdrawnCount: withdrawn.length };
}

/** The student's own entry for a recent class test on that topic with that total, which the teacher's mark stands for. */
function selfEntered(
  context: StudentContext,
  { courseId }: Follower,
  topicId: number,
  mark: Mark,
  day: Day,
): StoredEntry | undefined {
  const db = dbOf(context);
  return classTestsSince(db, courseId, day - DAYS_OF_ONE_TEST)
    .filter(
      (test) => test.topicId === topicId && test.outOf !== null && (mark.kind !== "score" || mark.outOf === test.outOf),
    )
    .flatMap(({ id }) => findEntry(db, context.student.id, takersEntryId(db, id, context.student.id) ?? 0) ?? [])
    .findLast(({ source }) => source === "test");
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
