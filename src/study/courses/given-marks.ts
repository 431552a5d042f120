import { type CourseContent, type Some, someOf } from "../../planning/course.js";
import { decodeMark, type Mark } from "../../scheduling/mark.js";
import type { Follower } from "../../store/followers.js";
import { marksGivenTo } from "../../store/given-marks.js";
import { findEntry } from "../../store/history.js";
import { addEntry, type Change, checkMarkCount, editEntry, markCount, removeEntry } from "../changes/change.js";
import { dbOf } from "../student/database.js";
import { topicById } from "../student/records.js";
import { ownTopicFor } from "./own-copy.js";

export interface MarksNews {
  given: Some<{ topic: string; mark: Mark; entryId: number; isCorrection: boolean }>;
  withdrawnCount: number;
}

/** Brings the student's history in step with the teacher's marks. One that the student removed stays out until it changes. */
export function deliverMarks(change: Change, follower: Follower, { topics }: CourseContent): MarksNews {
  const { context } = change;
  const db = dbOf(context);
  const { delivered, topicIds } = follower;
  const standing = marksGivenTo(db, follower.id);
  const entryOf = (key: string) => findEntry(db, context.student.id, delivered[key]?.entryId ?? 0);

  const withdrawn = Object.keys(delivered).filter((key) => !standing.has(key));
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
    const former = entryOf(key);
    const topic = (former && topicById(context, former.topicId)) ?? ownTopicFor(change, listed, topicIds);
    // As an import, it earns no points: the student did not turn up for it.
    const entry = { source: "import", day: Math.min(day, context.today), mark: decodeMark(text) } as const;
    if (former) editEntry(change, former, { ...former, ...entry });
    const entryId = former?.id ?? addEntry(change, topic, entry);
    delivered[key] = { entryId, mark: text, day };
    return { topic: topic.name, mark: entry.mark, entryId, isCorrection: former !== undefined };
  });
  if (given.length > 0) checkMarkCount(markCount(context) + given.length);
  return { given: someOf(given), withdrawnCount: withdrawn.length };
}
