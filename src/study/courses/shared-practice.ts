import type { Day } from "../../scheduling/day.js";
import type { TestMark } from "../../scheduling/mark.js";
import { decodeMark } from "../../scheduling/mark.js";
import { classTestRows, resultRows } from "../../store/class-tests.js";
import type { Course } from "../../store/courses.js";
import type { Follower } from "../../store/followers.js";
import { followerRows } from "../../store/followers.js";
import { findLastEntryId, findLatestTestMark } from "../../store/history.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { courseContent } from "./versions.js";

export interface SharedPractice {
  followerId: number;
  name: string;
  /** Their latest own mark in each of the course's topics. A rating is no mark here. */
  marks: { topic: string; mark: TestMark; day: Day }[];
}

/** Only those who chose to share, and only the marks that they made while the topic was in this course. */
export function readSharedPractice(context: StudentContext, course: Course, followerId?: number): SharedPractice[] {
  // Nobody can turn sharing off in a course that has ended, so it ends with the course.
  if (course.isEnded) return [];
  const db = dbOf(context);
  const { topics } = courseContent(context, course);
  const sharers = followerRows.all(db, {
    courseId: course.id,
    isActive: true,
    shares: true,
    ...(followerId && { id: followerId }),
  });
  const topicCounts = new Map(
    classTestRows.all(db, { courseId: course.id }).map((test) => [test.id, test.topics.length]),
  );
  return sharers.map(({ id, name, topicIds, topicStarts }) => {
    const resultIds = resultRows
      .all(db, { followerId: id, revision: 0 })
      .flatMap(({ entryId, testId }) =>
        Array.from({ length: topicCounts.get(testId) ?? 0 }, (_, index) => (entryId ?? -Infinity) + index),
      );
    const marks = topics.flatMap((topic) => {
      const [lastId = 0, startedAt] = topicStarts[topic.id] ?? [];
      const entry =
        startedAt && findLatestTestMark(db, { topicId: topicIds[topic.id] ?? 0, lastId, startedAt }, resultIds);
      return entry ? { topic: topic.name, mark: decodeMark(entry.value) as TestMark, day: entry.day } : [];
    });
    return { followerId: id, name, marks };
  });
}

/** A topic that takes the place of a deleted copy may hold private marks, so sharing starts again for it. */
export function saveTopicIds(context: StudentContext, { id, topicIds, topicStarts }: Follower): void {
  const db = dbOf(context);
  const former = followerRows.find(db, { id })?.topicIds ?? {};
  for (const topicId of Object.keys(topicStarts).map(Number))
    if (former[topicId] !== topicIds[topicId]) topicStarts[topicId] = [findLastEntryId(db), context.now + 1];
  followerRows.update(db, { id }, { topicIds, topicStarts });
}
