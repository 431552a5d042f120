import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import type { CourseContent, CourseQuestion, CourseTopic } from "../../planning/course.js";
import type { Day } from "../../scheduling/day.js";
import type { ClassTestRow } from "../../store/class-tests.js";
import { classTestRows, findResults } from "../../store/class-tests.js";
import type { Db } from "../../store/connection.js";
import type { Course } from "../../store/courses.js";
import { contentOf, findCourse, reviseCourse } from "../../store/courses.js";
import { enqueueCourseNews } from "../../store/followers.js";
import { gameRows } from "../../store/games.js";
import { groupWithId } from "../../store/groups.js";
import { enqueue } from "../../store/outbox.js";
import { randomCode } from "../conversation/codes.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { record } from "../core/journal.js";
import { transact, transactWithUndo } from "../core/transact.js";
import { findCourseTopic } from "./edits.js";
import { findFollowing } from "./reach.js";

export type { ClassTestRow };

export interface ClassTest extends ClassTestRow {
  course: Course;
  takerCount: number;
}

export interface NewTest {
  topicNames: string;
  /** A quiz has none. */
  outOf: number | null;
  dueDay?: Day;
}

/** A quiz with no deadline is open for this long, and a test to be entered is announced for as long. */
const USUAL_DAYS_OPEN = 7;
const QUESTIONS_A_QUIZ = 5;

export const POST_KEY: string = "class-test:";

export const lastDayAnnounced = ({ day, dueDay }: ClassTestRow): Day => dueDay ?? day + USUAL_DAYS_OPEN;

/** Students take these in their own time, which they cannot do with a sheet's test or a live round. */
export const isSetToTake = ({ kind }: ClassTestRow): boolean => kind === "entered" || kind === "quiz";

function withCourse(db: Db, row: ClassTestRow, course: Course): ClassTest {
  return { ...row, course, takerCount: findResults(db, { testId: row.id }).get(row.id)?.size ?? 0 };
}

/** Undefined once its course has ended. */
export function classTestWithId(db: Db, id: number): ClassTest | undefined {
  const row = classTestRows.find(db, { id });
  const course = row && findCourse(db, row.courseId);
  return course && !course.isEnded ? withCourse(db, row, course) : undefined;
}

/** The tests and quizzes that students are still being asked to take. */
export function openTests(context: StudentContext, course: Course): ClassTestRow[] {
  return classTestRows
    .all(dbOf(context), { courseId: course.id })
    .filter((test) => isSetToTake(test) && !course.isEnded && !test.unnamed && lastDayAnnounced(test) >= context.today);
}

export function countTakers(context: StudentContext, course: Course, tests: ClassTestRow[]): ClassTest[] {
  return tests.map((test) => withCourse(dbOf(context), test, course));
}

export function untakenTests(context: StudentContext, course: Course, afterId = 0): ClassTestRow[] {
  const taken = findResults(dbOf(context), { followerId: findFollowing(context, course.id)?.id ?? 0 });
  return openTests(context, course).filter(({ id }) => id > afterId && !taken.get(id)?.size);
}

/** A quiz's questions as they were set, with any corrections that the course has had since. */
export function questionsOf({ questions, topics }: ClassTestRow, content: CourseContent): CourseQuestion[] {
  return questions.map((asked) => {
    const topic = content.topics.find(({ id }) => id === (asked.topicId ?? topics[0]?.id));
    return topic?.questions?.find(({ key }) => key === asked.key) ?? asked;
  });
}

/** Those that earlier quizzes have asked least come first. A game that is on would show its own questions' answers. */
function pickQuestions(db: Db, { id: courseId }: Course, topic: CourseTopic): CourseQuestion[] {
  if (!topic.questions?.length) throw new Refusal(message("course.quiz.noQuestions", { name: topic.name }));
  const inPlay = gameRows.all(db, { courseId }).flatMap(({ dueAt, questions }) => (dueAt === null ? [] : questions));
  const playedKeys = new Set(inPlay.flatMap(({ topicId, key }) => (topicId === topic.id ? [key] : [])));
  const free = topic.questions.filter(({ key }) => !playedKeys.has(key));
  // A question of the day is open for hours, so a quiz does without that one and need not wait.
  const fewest = Math.max(Math.min(topic.questions.length, QUESTIONS_A_QUIZ) - 1, 1);
  if (free.length < fewest) throw new Refusal(message("course.quiz.inPlay", { name: topic.name }));
  const earlier = classTestRows.all(db, { courseId, kind: "quiz" });
  const asked = earlier.flatMap(({ topics, questions }) => (topics[0]?.id === topic.id ? questions : []));
  const timesAsked = ({ key }: CourseQuestion): number => asked.filter((other) => other.key === key).length;
  return free.sort((a, b) => timesAsked(a) - timesAsked(b)).slice(0, QUESTIONS_A_QUIZ);
}

/** The same again on one day is the same test, whose deadline may move. From private, it is posted to the group. */
export function setClassTest(
  context: StudentContext,
  course: Course,
  { topicNames, outOf, dueDay }: NewTest,
  isInGroup: boolean,
): { test: ClassTest; changeId?: number } {
  const db = dbOf(context);
  const { today: day, now } = context;
  const content = contentOf(db, course.versionId);
  const names = outOf === null ? [topicNames] : topicNames.split(";").filter((name) => name.trim());
  const found = [...new Set(names.map((name) => findCourseTopic(content, name)))];
  const topics = found.map(({ id, name }) => ({ id, name }));
  const name = topics.map((topic) => topic.name).join(", ");
  const kind = outOf === null ? "quiz" : "entered";
  return transactWithUndo(context, (change) => {
    const undoLabel = message("undo.label.course", { verb: "test", name });
    const same = openTests(context, course).find(
      (test) => test.day === day && test.name === name && test.outOf === outOf,
    );
    if (same && dueDay !== undefined) setDeadline(context, same, dueDay);
    if (same) return { test: withCourse(db, { ...same, dueDay: dueDay ?? same.dueDay }, course), undoLabel };
    const row = classTestRows.insert(db, {
      courseId: course.id,
      kind,
      name,
      topics,
      outOf,
      day,
      dueDay: dueDay ?? (kind === "quiz" ? day + USUAL_DAYS_OPEN : null),
      code: randomCode(),
      questions: kind === "quiz" ? found.flatMap((topic) => pickQuestions(db, course, topic)) : [],
    });
    reviseCourse(db, course.id);
    enqueueCourseNews(db, course.id, day, now);
    const group = isInGroup ? undefined : groupWithId(db, course.groupId);
    // A syllabus of release 0.1.0 has no channel, and Discord has no post without one.
    if (group && (course.channel !== null || group.platform !== "discord")) {
      const post = { platform: group.platform, groupId: group.id, channel: course.channel, day, meantForAt: now };
      enqueue(db, { ...post, key: POST_KEY + row.id, kind: "class test" });
    }
    record(change, { kind: "course", edit: { kind: "test", courseId: course.id, testId: row.id } });
    return { test: { ...row, course, takerCount: 0 }, undoLabel };
  });
}

/** A day that has passed closes it. */
export function setDeadline(
  context: StudentContext,
  { id, courseId }: Pick<ClassTestRow, "id" | "courseId">,
  dueDay: Day,
): void {
  transact(context, () => {
    classTestRows.update(dbOf(context), { id, courseId }, { dueDay });
    reviseCourse(dbOf(context), courseId);
  });
}

export function hasOpenQuiz(context: StudentContext, course: Course): boolean {
  return untakenTests(context, course).some(({ kind }) => kind === "quiz");
}
