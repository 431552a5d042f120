import type { Attainment, MarkedTest } from "../../planning/markbook.js";
import { averageOf, judgeAttainment } from "../../planning/markbook.js";
import type { Day } from "../../scheduling/day.js";
import type { Mark } from "../../scheduling/mark.js";
import { decodeMark, percentOf, withoutFloatError } from "../../scheduling/mark.js";
import type { ClassTestRow } from "../../store/class-tests.js";
import { classTestRows, findResults } from "../../store/class-tests.js";
import type { Course } from "../../store/courses.js";
import { teacherRows } from "../../store/courses.js";
import type { FollowerName } from "../../store/followers.js";
import { findRoll } from "../../store/followers.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { isSetToTake, lastDayAnnounced, questionsOf } from "./class-tests.js";
import { isPartOfName } from "./gradebook.js";
import { listedTopic } from "./own-copy.js";
import { courseContent } from "./versions.js";

// The markbook reads only the results of a teacher's own tests, so nothing that a student does in private can move it.

export interface MarkbookTest extends ClassTestRow, MarkedTest {
  /** By the id of the follower. */
  marks: Map<number, Mark>;
  takerCount: number;
  average?: number;
  /** Most missed first. */
  missed: { prompt: string; missCount: number }[];
  /** A live round has these, by the id of each of its topics, as it asks about each separately. */
  topicAverages?: Map<number, number | undefined>;
  /** It can still be taken, or its deadline moved. */
  isOpen: boolean;
}

export interface MarkbookStudent extends Attainment {
  id: number;
  /** It is empty for someone who has left, or who took a test without following. */
  name: string;
  sheetId: string | null;
  isActive: boolean;
}

export interface Markbook {
  course: Course;
  today: Day;
  getsWeekly: boolean;
  /** Oldest first. */
  tests: MarkbookTest[];
  /** By name, with those who have none last. */
  students: MarkbookStudent[];
  /** Lowest first. Each is the average of every result in the tests on that topic. */
  topics: { name: string; percent: number; testCount: number }[];
}

/** Older sheets could give a rating in place of a mark. */
export const percentIn = (mark: Mark): number => (mark.kind === "quality" ? 20 * mark.quality : percentOf(mark));

/** The name that the teacher knows them by, unless that is only part of the one that they go by. */
function markbookName({ name, sheetName }: FollowerName): string {
  return sheetName && !isPartOfName(sheetName, name) ? sheetName : name;
}

export function readMarkbook(context: StudentContext, course: Course): Markbook {
  const [db, courseId, { today }] = [dbOf(context), course.id, context];
  const content = courseContent(context, course);
  const results = findResults(db, { courseId });
  const teachers = teacherRows.all(db, { courseId });
  const markedIds = new Set([...results.values()].flatMap((ofTest) => [...ofTest.keys()]));
  const followers = findRoll(db, courseId).filter(
    ({ id, isActive, studentId }) =>
      markedIds.has(id) || (isActive && !teachers.some((one) => one.studentId === studentId)),
  );
  const tests = classTestRows.all(db, { courseId }).flatMap((row): MarkbookTest[] => {
    const given = [...(results.get(row.id) ?? [])];
    if (!isSetToTake(row) && given.length === 0) return [];
    const marks = new Map(given.map(([id, { mark }]) => [id, decodeMark(mark)]));
    const percents = new Map([...marks].map(([id, mark]) => [id, percentIn(mark)]));
    const missed = questionsOf(row, content).map(({ prompt }, index) => ({
      prompt,
      missCount: given.filter(([, { answers }]) => answers?.[index] === false).length,
    }));
    const isOver = course.isEnded || !isSetToTake(row) || lastDayAnnounced(row) < today;
    return [
      {
        ...row,
        topics: row.topics.map((topic) => ({ id: topic.id, name: listedTopic(content, topic).name })),
        isFinished:
          isOver ||
          given.some(([, { isGiven }]) => isGiven) ||
          (marks.size > 0 && followers.every(({ id, isActive }) => !isActive || marks.has(id))),
        isOptional: row.kind === "live",
        isOpen: isSetToTake(row) && !row.unnamed && !course.isEnded && (row.dueDay ?? Infinity) >= today,
        topicAverages:
          row.kind === "live"
            ? averageLiveTopics(
                row,
                given.map(([, { answers }]) => answers ?? []),
              )
            : undefined,
        marks,
        percents,
        takerCount: row.unnamed?.count ?? marks.size,
        average: row.unnamed?.percent ?? averageOf([...percents.values()]),
        missed: missed.filter(({ missCount }) => missCount > 0).sort((a, b) => b.missCount - a.missCount),
      },
    ];
  });
  const students = followers
    .map((follower) => {
      const { id, sheetId, isActive, sinceDay } = follower;
      return { id, name: markbookName(follower), sheetId, isActive, ...judgeAttainment(id, sinceDay, tests) };
    })
    .sort((a, b) => Number(b.isActive) - Number(a.isActive) || a.name.localeCompare(b.name));
  const getsWeekly = teachers.some((teacher) => teacher.studentId === context.student.id && teacher.getsWeekly);
  return { course, today, getsWeekly, tests, students, topics: averageByTopic(tests) };
}

function averageLiveTopics(row: ClassTestRow, players: (boolean | null)[][]): Map<number, number | undefined> {
  const percentsOn = (id: number): number[] =>
    players.flatMap((answers) =>
      answers.flatMap((isRight, index) =>
        isRight !== null && row.questions[index]?.topicId === id ? 100 * +isRight : [],
      ),
    );
  return new Map(row.topics.map(({ id }) => [id, averageOf(percentsOn(id))]));
}

export function averageByTopic(tests: readonly MarkbookTest[]): Markbook["topics"] {
  const totals = new Map<number, { name: string; sum: number; count: number; testCount: number }>();
  for (const { topics, topicAverages, average: overall, takerCount } of tests) {
    for (const { id, name } of topics) {
      const average = topicAverages ? topicAverages.get(id) : overall;
      if (average === undefined) continue;
      const { sum = 0, count = 0, testCount = 0 } = totals.get(id) ?? {};
      totals.set(id, { name, sum: sum + average * takerCount, count: count + takerCount, testCount: testCount + 1 });
    }
  }
  return [...totals.values()]
    .map(({ name, sum, count, testCount }) => ({ name, percent: withoutFloatError(sum / count), testCount }))
    .sort((a, b) => a.percent - b.percent);
}
