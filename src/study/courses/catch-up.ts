import type { Message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import type { CourseContent } from "../../planning/course.js";
import { type CourseChanges, changesBetween, hasChanges } from "../../planning/course.js";
import { type Course, contentOf, findCourse } from "../../store/courses.js";
import { coursesAheadOf, type Follower, findFollower, updateFollower } from "../../store/followers.js";
import type { Change } from "../changes/change.js";
import { transact } from "../changes/transact.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { type ClassTest, untakenTests } from "./class-tests.js";
import { deliverMarks, type MarksNews } from "./given-marks.js";
import { applyExams, applyTopics } from "./own-copy.js";
import { isLarge } from "./reach.js";

/** It is stored until the student has seen it. */
export type Tidings =
  | ({ kind: "changes" } & CourseChanges)
  | ({ kind: "marks" } & MarksNews)
  | { kind: "refused"; reason: Message }
  | { kind: "tests"; afterId: number };

export interface CourseNews {
  courseId: number;
  name: string;
  tidings: Tidings[];
  tests: ClassTest[];
}

/** More would have piled up only behind reminders that were never sent. */
const MOST_TIDINGS = 6;

export function isBehindLargeCourse(context: StudentContext): boolean {
  return coursesAheadOf(dbOf(context), context.student.id).some(isLarge);
}

/** Brings in what the student's courses have for them. It is no undo step. True if there is news to tell. */
export function catchUp(context: StudentContext, unnamedExam: string): boolean {
  const db = dbOf(context);
  const ahead = coursesAheadOf(db, context.student.id);
  for (const { courseId } of ahead) {
    const inTurn = (work: (change: Change, course: Course, follower: Follower) => Tidings[]): void =>
      transact(context, (change) => {
        const [course, follower] = [findCourse(db, courseId), findFollower(db, courseId, context.student.id)];
        if (course && follower && follower.revision !== course.revision)
          keepTidings(context, course, follower, work(change, course, follower));
      });
    const refusal = attempt(() => inTurn((...args) => bringUpToDate(...args, unnamedExam)));
    // The student is told once, and it is tried again at the course's next change.
    if (!(refusal instanceof Refusal)) continue;
    const refused: Tidings = { kind: "refused", reason: refusal.reason };
    // Their marks need not wait for that.
    attempt(() =>
      inTurn((change, course, follower) => [refused, ...marksFor(change, follower, contentOf(db, course.versionId))]),
    );
    inTurn(() => [refused]);
  }
  return ahead.length > 0;
}

export function bringUpToDate(change: Change, course: Course, follower: Follower, unnamedExam: string): Tidings[] {
  const db = dbOf(change.context);
  const { topicIds } = follower;
  const after = contentOf(db, course.versionId);
  const before = follower.versionId === course.versionId ? after : contentOf(db, follower.versionId);
  if (before !== after) {
    applyTopics(change, before, after, topicIds);
    applyExams(change, before, after, unnamedExam);
  }
  const changes = changesBetween(before, after);
  const marks = marksFor(change, follower, after);
  const lastTestId = untakenTests(change.context, course.id, follower.lastTestId).at(-1)?.id;
  updateFollower(db, follower.id, { versionId: course.versionId, lastTestId });
  const tidings: (Tidings | false)[] = [
    hasChanges(changes) && { kind: "changes", ...changes },
    ...marks,
    lastTestId !== undefined && { kind: "tests", afterId: follower.lastTestId },
  ];
  return tidings.filter((each) => each !== false);
}

function marksFor(change: Change, follower: Follower, content: CourseContent): Tidings[] {
  const marks = deliverMarks(change, follower, content);
  updateFollower(dbOf(change.context), follower.id, { topicIds: follower.topicIds, delivered: follower.delivered });
  return marks.given.count + marks.withdrawnCount > 0 ? [{ kind: "marks", ...marks }] : [];
}

export function keepTidings(context: StudentContext, { revision }: Course, follower: Follower, more: Tidings[]): void {
  const all = [...JSON.parse(follower.news ?? "[]"), ...more].slice(-MOST_TIDINGS);
  updateFollower(dbOf(context), follower.id, { revision, news: all.length > 0 ? JSON.stringify(all) : null });
}

function followingsWithNews(context: StudentContext): Follower[] {
  const db = dbOf(context);
  return coursesAheadOf(db, context.student.id).flatMap(
    ({ courseId }) => findFollower(db, courseId, context.student.id) ?? [],
  );
}

export function courseNews(context: StudentContext): CourseNews[] {
  return followingsWithNews(context).map(({ courseId, news }) => {
    const tidings: Tidings[] = JSON.parse(news ?? "[]");
    const announced = tidings.find((each) => each.kind === "tests");
    return {
      courseId,
      name: findCourse(dbOf(context), courseId)?.name ?? "",
      tidings,
      tests: announced ? untakenTests(context, courseId, announced.afterId) : [],
    };
  });
}

/** News that came after `told` was read stays, to be told next time. */
export function noteNewsTold(context: StudentContext, told: readonly CourseNews[]): void {
  for (const { courseId, tidings } of told) {
    const follower = findFollower(dbOf(context), courseId, context.student.id);
    if (follower?.news === JSON.stringify(tidings)) updateFollower(dbOf(context), follower.id, { news: null });
  }
}
