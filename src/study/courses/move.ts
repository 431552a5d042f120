import { formatCardKey } from "../../parsing/cards.js";
import { pathKey } from "../../parsing/names.js";
import { encodeMark } from "../../scheduling/mark.js";
import { saveTaker, takingsOf } from "../../store/class-tests.js";
import { moveCourses } from "../../store/courses.js";
import { deleteFollower, findFollower, followingsOf, updateFollower } from "../../store/followers.js";
import { findEntry, historyOf } from "../../store/history.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readTopicsAndCards, topicById } from "../core/records.js";
import { hasTaken } from "./class-tests.js";

/** Hands one student's courses to the `host` that now has copies of their topics and marks. */
export function moveCoursesTo(context: StudentContext, host: StudentContext): void {
  const db = dbOf(context);
  moveCourses(db, "studentId", context.student.id, host.student.id);
  if (takingsOf(db, context.student.id).length + followingsOf(db, context.student.id).length === 0) return;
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

  for (const { testId, entryId } of takingsOf(db, context.student.id))
    if (!hasTaken(host, testId)) saveTaker(db, testId, host.student.id, copyOfEntry(entryId));
  for (const { id, courseId, isActive, sheetName, topicIds, delivered } of followingsOf(db, context.student.id)) {
    // Where both follow, the one whom the owners matched to a gradebook's row goes on.
    const hosts = findFollower(db, courseId, host.student.id);
    if (hosts && (!isActive || (hosts.isActive && (hosts.sheetName !== null || sheetName === null)))) continue;
    if (hosts) deleteFollower(db, hosts.id);
    updateFollower(db, id, {
      studentId: host.student.id,
      topicIds: Object.fromEntries(Object.entries(topicIds).map(([key, own]) => [key, copyOf(own)])),
      delivered: Object.fromEntries(
        Object.entries(delivered).map(([key, mark]) => [key, { ...mark, entryId: copyOfEntry(mark.entryId) }]),
      ),
    });
  }
}
