import { setImmediate as yieldToCommands } from "node:timers/promises";
import { nameKey, slugOf } from "../../parsing/names.js";
import type { IsSeen } from "../../planning/class-figures.js";
import { type Figure, figuresOf, renewedSnapshot, type Values } from "../../planning/class-figures.js";
import type { CourseTopic } from "../../planning/course.js";
import type { Day } from "../../scheduling/day.js";
import { percentOf, type TestMark } from "../../scheduling/mark.js";
import { followerRows } from "../../store/followers.js";
import { historiesOf } from "../../store/history.js";
import { type Readership, saveSnapshot, snapshotOf } from "../../store/snapshots.js";
import { topicsOf } from "../../store/topics.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { transact } from "../core/transact.js";

export interface LatestMark {
  topic: CourseTopic;
  mark: TestMark;
  day: Day;
  /** The teacher gave it. */
  isGiven: boolean;
}

/** One student's work on a course's topics, and on nothing else. */
export interface Work {
  studentId: number;
  /** By the id of the course's topic. A rating is no mark here. */
  latest: Map<number, LatestMark>;
  own: Map<CourseTopic, Topic>;
  /** Of their own latest mark or rating. */
  lastDay: Day;
}

const DAYS_COUNTED = 365;
const STUDENTS_PER_TURN = 10;

export async function workOf(
  context: StudentContext,
  courseId: number,
  topics: CourseTopic[],
  studentIds: number[],
): Promise<Work[]> {
  const all: Work[] = [];
  for (const studentId of studentIds) {
    all.push(studentsWork(context, courseId, topics, studentId));
    if (all.length % STUDENTS_PER_TURN === 0) await yieldToCommands();
  }
  return all;
}

function studentsWork(context: StudentContext, courseId: number, topics: CourseTopic[], studentId: number): Work {
  const db = dbOf(context);
  const follower = followerRows.find(db, { courseId, studentId });
  const ownOf = ownTopicFinder(topicsOf(db, studentId), follower?.topicIds);
  const histories = historiesOf(db, studentId, context.today - DAYS_COUNTED);
  const givenIds = new Set(Object.values(follower?.delivered ?? {}).map(({ entryId }) => entryId));
  const work: Work = { studentId, latest: new Map(), own: new Map(), lastDay: 0 };
  for (const topic of topics) {
    const own = ownOf(topic);
    if (own) work.own.set(topic, own);
    for (const entry of histories.get(own?.id ?? 0) ?? []) {
      if (entry.source === "baseline") continue;
      const isGiven = givenIds.has(entry.id);
      if (!isGiven) work.lastDay = Math.max(work.lastDay, entry.day);
      if (entry.mark.kind !== "quality")
        work.latest.set(topic.id, { topic, mark: entry.mark, day: entry.day, isGiven });
    }
  }
  return work;
}

/** A group's member need not follow its course, and then their topics are found by name. */
function ownTopicFinder(own: Topic[], topicIds?: Record<number, number>): (topic: CourseTopic) => Topic | undefined {
  const byId = new Map(own.map((topic) => [topic.id, topic]));
  if (topicIds) return ({ id }) => byId.get(topicIds[id] ?? 0);
  const byName = new Map(own.map((topic) => [`${nameKey(topic.subject)}>${topic.nameKey}`, topic]));
  const bySlug = new Map(own.map((topic) => [topic.slug, topic]));
  return ({ subject, name, slug }) => {
    const alike = bySlug.get(slug ?? slugOf(name));
    const isSame = alike && (!subject || !alike.subject || nameKey(alike.subject) === nameKey(subject));
    return byName.get(`${nameKey(subject)}>${nameKey(name)}`) ?? (isSame ? alike : undefined);
  };
}

export function percentsOf({ latest }: Work): Values {
  return Object.fromEntries([...latest].map(([id, { mark }]) => [id, percentOf(mark)]));
}

/** Renews what may be renewed of the readership's snapshot, and gives the figures that it allows. */
export function classFigures(
  context: StudentContext,
  courseId: number,
  readership: Readership,
  current: Map<number, Values>,
  isSeen: IsSeen = () => false,
): Map<string, Figure> {
  const db = dbOf(context);
  const former = snapshotOf(db, courseId, readership);
  const snapshot = renewedSnapshot(former, current, isSeen);
  transact(context, () => saveSnapshot(db, courseId, readership, snapshot), { isGuest: true });
  return figuresOf(snapshot, isSeen);
}
