import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { readTypedMark, scoreMark } from "../../parsing/marks.js";
import type { CourseTopic } from "../../planning/course.js";
import type { Mark } from "../../scheduling/mark.js";
import {
  type ClassTestRow,
  classTestRows,
  classTestsSince,
  takerCount,
  takerRows,
  takersEntryId,
} from "../../store/class-tests.js";
import type { Db } from "../../store/connection.js";
import { type Course, contentOf, findCourse, reviseCourse } from "../../store/courses.js";
import { followerRows } from "../../store/followers.js";
import { groupWithId } from "../../store/groups.js";
import { enqueue } from "../../store/outbox.js";
import { randomCode } from "../conversation/codes.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { record } from "../core/journal.js";
import { transact, transactWithUndo } from "../core/transact.js";
import { changeMark } from "../marks/edit.js";
import type { Receipt } from "../marks/receipt.js";
import { recordLog } from "../marks/record.js";
import { readLoneMark } from "../marks/scales.js";
import { addQuestions } from "../questions/bank.js";
import { findCourseTopic } from "./edits.js";
import { ownTopicFor } from "./own-copy.js";

export interface ClassTest extends ClassTestRow {
  course: Course;
  topic: CourseTopic;
  takerCount: number;
}

/** For this long, followers who were not there are told of it. */
const ANNOUNCED_DAYS = 7;
export const POST_KEY: string = "class-test:";

/** Undefined once its course has ended, or its topic has gone. */
export function classTestWithId(db: Db, id: number): ClassTest | undefined {
  const row = classTestRows.find(db, { id });
  const course = row && findCourse(db, row.courseId);
  const topic = course && contentOf(db, course.versionId).topics.find((each) => each.id === row.topicId);
  return topic && !course.isEnded ? { ...row, course, topic, takerCount: takerCount(db, id) } : undefined;
}

/** A mark is typed in private, where nobody can show that they are in the group, so its button carries a code. */
export function testInReach(context: StudentContext, id: number, code: string): ClassTest {
  const test = classTestWithId(dbOf(context), id);
  if (test?.code !== code) throw new Refusal(message("course.test.closed"));
  return test;
}

export function recentTests(context: StudentContext, courseId: number, afterId = 0): ClassTest[] {
  return classTestsSince(dbOf(context), courseId, context.today - ANNOUNCED_DAYS)
    .filter(({ id }) => id > afterId)
    .flatMap(({ id }) => classTestWithId(dbOf(context), id) ?? []);
}

export function hasTaken(context: StudentContext, testId: number): boolean {
  return takersEntryId(dbOf(context), testId, context.student.id) !== undefined;
}

export function untakenTests(context: StudentContext, courseId: number, afterId: number): ClassTest[] {
  return recentTests(context, courseId, afterId).filter(({ id }) => !hasTaken(context, id));
}

/** With no `outOf`, it is a quiz. The same again on one day is the same test. From private, it is posted to the group. */
export function setClassTest(
  context: StudentContext,
  course: Course,
  { topicName, outOf, isInGroup }: { topicName: string; outOf: number | null; isInGroup: boolean },
): { test: ClassTest; changeId?: number } {
  const db = dbOf(context);
  const { today: day, now } = context;
  const topic = findCourseTopic(contentOf(db, course.versionId), topicName);
  if (outOf === null && !topic.questions?.length)
    throw new Refusal(message("course.quiz.noQuestions", { name: topic.name }));
  return transactWithUndo(context, (change) => {
    const undoLabel = message("undo.label.course", { verb: "test", name: topic.name });
    const same = classTestsSince(db, course.id, day).find((test) => test.topicId === topic.id && test.outOf === outOf);
    if (same) return { test: { ...same, course, topic, takerCount: takerCount(db, same.id) }, undoLabel };
    const row = classTestRows.insert(db, { courseId: course.id, topicId: topic.id, outOf, day, code: randomCode() });
    reviseCourse(db, course.id);
    const group = isInGroup ? undefined : groupWithId(db, course.groupId);
    // A syllabus of release 0.1.0 has no channel, and Discord has no post without one.
    if (group && (course.channel !== null || group.platform !== "discord")) {
      const post = { platform: group.platform, groupId: group.id, channel: course.channel, day, meantForAt: now };
      enqueue(db, { ...post, key: POST_KEY + row.id, kind: "class test" });
    }
    record(change, { kind: "course", edit: { kind: "test", courseId: course.id, testId: row.id } });
    return { test: { ...row, course, topic, takerCount: 0 }, undoLabel };
  });
}

/** Someone in the group who does not follow the course gets just this topic. */
function takersTopic(change: Change, { course, topic }: ClassTest): Topic {
  const db = dbOf(change.context);
  const follower = followerRows.find(db, { courseId: course.id, studentId: change.context.student.id });
  const own = ownTopicFor(change, topic, follower?.topicIds ?? {});
  if (follower) followerRows.update(db, { id: follower.id }, { topicIds: follower.topicIds });
  return own;
}

export function quizTopicFor(context: StudentContext, test: ClassTest): Topic {
  return transact(context, (change) => {
    const own = takersTopic(change, test);
    if (own.questionCount === 0) addQuestions(change, own, test.topic.questions ?? [], "fills in");
    return own;
  });
}

export function noteTaken(context: StudentContext, testId: number, { marks }: Receipt): void {
  const db = dbOf(context);
  if (classTestRows.find(db, { id: testId }))
    for (const { entryId } of marks) takerRows.save(db, { testId, studentId: context.student.id, entryId });
}

/** A second mark from one student corrects their first, and then there is no receipt. */
export function enterTestMark(
  context: StudentContext,
  test: ClassTest,
  text: string,
): { mark: Mark; receipt?: Receipt; changeId?: number } {
  return transact(context, (change) => {
    const topic = takersTopic(change, test);
    const typed = readTypedMark(text);
    const mark =
      typed.kind === "number" ? scoreMark(typed.value, test.outOf ?? 0) : readLoneMark(context, text, topic.id);
    const entryId = takersEntryId(dbOf(context), test.id, context.student.id);
    if (entryId) return { mark, changeId: changeMark(context, entryId, { mark })?.changeId };
    const receipt = recordLog(context, { marks: [{ topic, mark, day: Math.min(test.day, context.today) }] });
    noteTaken(context, test.id, receipt);
    return { mark, receipt };
  });
}
