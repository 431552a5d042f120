import { formatCardKey } from "../../parsing/cards.js";
import { pathKey } from "../../parsing/names.js";
import { encodeMark } from "../../scheduling/mark.js";
import { resultRows } from "../../store/class-tests.js";
import { teacherRows } from "../../store/courses.js";
import { followerRows } from "../../store/followers.js";
import { findEntry, historyOf } from "../../store/history.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readTopicsAndCards, topicById } from "../core/records.js";
import { findFollowing } from "./reach.js";
import { queueNextWeekly } from "./weekly.js";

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

  for (const { id, courseId, isActive, sheetName, topicIds, delivered } of followings) {
    for (const { id: resultId, entryId } of resultRows.all(db, { followerId: id, revision: 0 }))
      resultRows.update(db, { id: resultId }, { entryId: copyOfEntry(entryId ?? 0) });
    // Where both follow, the one whom a teacher matched to a gradebook's row goes on, with the results of both.
    const hosts = findFollowing(host, courseId);
    const hostGoesOn = hosts && (!isActive || (hosts.isActive && (hosts.sheetName !== null || sheetName === null)));
    if (hosts)
      resultRows.update(db, { followerId: hostGoesOn ? id : hosts.id }, { followerId: hostGoesOn ? hosts.id : id });
    if (hostGoesOn) continue;
    if (hosts) followerRows.remove(db, { id: hosts.id });
    const moved = {
      studentId: hostId,
      topicIds: Object.fromEntries(Object.entries(topicIds).map(([key, own]) => [key, copyOf(own)])),
      delivered: Object.fromEntries(
        Object.entries(delivered).map(([key, mark]) => [key, { ...mark, entryId: copyOfEntry(mark.entryId) }]),
      ),
    };
    followerRows.update(db, { id }, moved);
  }
}
