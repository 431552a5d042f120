import { formatCardKey } from "../../parsing/cards.js";
import { pathKey } from "../../parsing/names.js";
import { encodeMark } from "../../scheduling/mark.js";
import type { ResultRow } from "../../store/class-tests.js";
import { resultRows } from "../../store/class-tests.js";
import type { Db } from "../../store/connection.js";
import { teacherRows } from "../../store/courses.js";
import type { Follower } from "../../store/followers.js";
import { followerRows } from "../../store/followers.js";
import { findEntry, historyOf } from "../../store/history.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readTopicsAndCards, topicById } from "../core/records.js";
import { findFollowing } from "./reach.js";
import { queueNextWeekly } from "./weekly.js";
import { isSameQuestion } from "./withheld.js";

/** Hands one student's courses to the `host` that now has copies of their topics and marks. */
export function moveCoursesTo(context: StudentContext, host: StudentContext): void {
  const db = dbOf(context);
  const [studentId, hostId] = [context.student.id, host.student.id];
  for (const { id: _, ...teacher } of teacherRows.all(db, { studentId }))
    teacherRows.insertIfNew(db, { ...teacher, studentId: hostId });
  queueNextWeekly(host);
  const followings = followerRows.all(db, { studentId });
  // The other account's marks in a course's topics were made outside it, so sharing starts again.
  for (const owner of [studentId, hostId])
    followerRows.update(db, { studentId: owner }, { topicStarts: {}, revision: -1 });
  if (followings.length === 0) return;
  const keyOf = (topic: Topic): string => formatCardKey(topic) ?? pathKey(topic);
  const copies = new Map(
    readTopicsAndCards(host, "with archived").flatMap(
      (topic) =>
        [
          [topic.nameKey, topic.id],
          [keyOf(topic), topic.id],
        ] as const,
    ),
  );
  const copyOf = (id: number): number => {
    const topic = topicById(context, id);
    return (topic && (copies.get(keyOf(topic)) ?? copies.get(topic.nameKey))) ?? 0;
  };
  const copyOfEntry = (id: number): number => {
    const entry = findEntry(db, context.student.id, id);
    if (!entry || entry.source === "baseline") return 0;
    const copy = historyOf(db, copyOf(entry.topicId)).find(
      (other) =>
        other.source === entry.source && other.day === entry.day && encodeMark(other.mark) === encodeMark(entry.mark),
    );
    return copy?.id ?? 0;
  };

  for (const following of followings) {
    const { id, courseId, isActive, sheetName, topicIds, delivered } = following;
    for (const { id: resultId, entryId } of resultRows.all(db, { followerId: id, revision: 0 }))
      resultRows.update(db, { id: resultId }, { entryId: copyOfEntry(entryId ?? 0) });
    const moved = {
      ...following,
      studentId: hostId,
      topicIds: Object.fromEntries(Object.entries(topicIds).map(([key, own]) => [key, copyOf(own)])),
      delivered: Object.fromEntries(
        Object.entries(delivered).map(([key, mark]) => [key, { ...mark, entryId: copyOfEntry(mark.entryId) }]),
      ),
    };
    // Where both follow, the one whom a teacher matched to a gradebook's row goes on, with the results of both.
    const hosts = findFollowing(host, courseId);
    const hostGoesOn = hosts && (!isActive || (hosts.isActive && (hosts.sheetName !== null || sheetName === null)));
    if (hosts) joinFollowers(db, hostGoesOn ? hosts : moved, hostGoesOn ? moved : hosts);
    else followerRows.update(db, { id }, { studentId: hostId, topicIds: moved.topicIds, delivered: moved.delivered });
  }
}

/** What had reached either is in the one history now, and must not be delivered again. */
function joinFollowers(db: Db, kept: Follower, dropped: Follower): void {
  const [keptRows, droppedRows] = [
    resultRows.all(db, { followerId: kept.id }),
    resultRows.all(db, { followerId: dropped.id }),
  ];
  for (const { id } of [...findOutranked(keptRows, droppedRows), ...findOutranked(droppedRows, keptRows)])
    resultRows.remove(db, { id });
  resultRows.update(db, { followerId: dropped.id }, { followerId: kept.id });
  followerRows.remove(db, { id: dropped.id });
  const more = dropped.withheld.filter((held) => !kept.withheld.some((other) => isSameQuestion(held, other)));
  followerRows.update(
    db,
    { id: kept.id },
    {
      studentId: kept.studentId,
      topicIds: kept.topicIds,
      delivered: { ...dropped.delivered, ...kept.delivered },
      withheld: [...kept.withheld, ...more],
      releaseDay: kept.releaseDay ?? dropped.releaseDay,
    },
  );
}

/** A student has one result of their own in a test, the first finished. A mark taken from one account stands for the other. */
function findOutranked(rows: ResultRow[], others: ResultRow[]): ResultRow[] {
  return rows.filter(({ id, testId, revision, mark }) => {
    const other = others.findLast((each) => each.testId === testId && each.revision > 0 === revision > 0);
    if (!other) return false;
    if (revision > 0) return mark === null && other.mark !== null;
    return (mark === null) === (other.mark === null) ? other.id < id : mark === null;
  });
}
