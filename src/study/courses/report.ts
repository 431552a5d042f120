import { FEWEST_STUDENTS, type Figure, type Values } from "../../planning/class-figures.js";
import type { CourseQuestion, CourseTopic } from "../../planning/course.js";
import { isRephrased, pairEditions } from "../../planning/question-pairs.js";
import type { Day } from "../../scheduling/day.js";
import { decodeMark, type Mark } from "../../scheduling/mark.js";
import type { Course } from "../../store/courses.js";
import { type Follower, followerNames, followerRows } from "../../store/followers.js";
import { marksGivenTo } from "../../store/given-marks.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readQuestions } from "../questions/bank.js";
import { classFigures, type LatestMark, percentsOf, type Work, workOf } from "./figures.js";
import { courseContent } from "./versions.js";

export interface CourseReport {
  course: Course;
  followerCount: number;
  /** Absent in a class too small to hide who it is. */
  activeCount?: number;
  /** Lowest first. */
  topics: (Figure & { name: string })[];
  /** Most missed first. The figure is the share who missed it when they were last asked. */
  questions: (Figure & { topic: string; prompt: string })[];
  /** Those who chose to be named. */
  sharers: { name: string; marks: LatestMark[] }[];
  /** Under the names that the gradebook gave. */
  given: { student: string; topic: string; day: Day; mark: Mark }[];
}

const DAYS_IN_WEEK = 7;
const MISSED = 100;

const figureKey = ({ id }: CourseTopic, { key }: CourseQuestion): string => `${id} ${key}`;

export async function courseReport(context: StudentContext, course: Course): Promise<CourseReport> {
  const db = dbOf(context);
  const topics = courseContent(context, course).topics.filter(({ kind }) => kind !== "card");
  const studentIds = followerNames(db, course.id).map(({ studentId }) => studentId);
  // Someone may leave or erase their data while the others are read.
  const students = (await workOf(context, course.id, topics, studentIds)).flatMap((work) => {
    const follower = followerRows.find(db, { courseId: course.id, studentId: work.studentId });
    return follower?.isActive ? { work, follower, given: withGivenMarks(context, work, follower, topics) } : [];
  });
  const byId = new Map(students.map((student) => [student.work.studentId, student]));
  const figures = classFigures(
    context,
    course.id,
    "owners",
    new Map(students.map(({ work }) => [work.studentId, { ...percentsOf(work), ...missesOf(context, work) }])),
    (id, key) => {
      const latest = byId.get(id)?.work.latest.get(Number(key));
      return latest !== undefined && (latest.isGiven || byId.get(id)?.follower.shares === true);
    },
  );
  const withFigure = <T>(key: string, item: T): (Figure & T)[] => {
    const figure = figures.get(key);
    return figure ? [{ ...figure, ...item }] : [];
  };
  const activeCount = students.filter(({ work }) => work.lastDay > context.today - DAYS_IN_WEEK).length;
  return {
    course,
    followerCount: students.length,
    activeCount: students.length >= FEWEST_STUDENTS ? activeCount : undefined,
    topics: topics.flatMap(({ id, name }) => withFigure(String(id), { name })).sort((a, b) => a.percent - b.percent),
    questions: topics
      .flatMap((topic) =>
        (topic.questions ?? []).flatMap((question) =>
          withFigure(figureKey(topic, question), { topic: topic.name, prompt: question.prompt }),
        ),
      )
      .filter(({ percent }) => percent > 0)
      .sort((a, b) => b.percent - a.percent),
    sharers: students.flatMap(({ follower, work }) =>
      follower.shares ? { name: follower.name, marks: [...work.latest.values()] } : [],
    ),
    given: students.flatMap(({ given }) => given),
  };
}

/** A gradebook counts from when it is sent, though its marks reach each student only at their next command. */
function withGivenMarks(
  context: StudentContext,
  { latest }: Work,
  follower: Follower,
  topics: CourseTopic[],
): CourseReport["given"] {
  const standing = marksGivenTo(dbOf(context), follower.id);
  for (const [id, { isGiven }] of latest) if (isGiven) latest.delete(id);
  return [...standing.values()].map(({ topicId, topicName, day, mark: text }) => {
    const [topic, mark] = [topics.find(({ id }) => id === topicId), decodeMark(text)];
    const other = latest.get(topicId);
    const isLatest = !other || day > other.day || (day === other.day && other.isGiven);
    if (topic && mark.kind !== "quality" && isLatest) latest.set(topicId, { topic, mark, day, isGiven: true });
    return { student: follower.sheetName ?? "", topic: topic?.name ?? topicName, day, mark };
  });
}

function missesOf(context: StudentContext, { own }: Work): Values {
  const values: Values = {};
  for (const [topic, copy] of own) {
    const pairs = topic.questions?.length
      ? pairEditions(readQuestions(context, copy), topic.questions, isRephrased)
      : [];
    for (const [question, { lastAsking }] of pairs)
      if (lastAsking) values[figureKey(topic, question)] = lastAsking.wasWrong ? MISSED : 0;
  }
  return values;
}
