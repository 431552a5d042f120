import { formatCardKey } from "../../parsing/cards.js";
import { pathKey } from "../../parsing/names.js";
import { encodeMark } from "../../scheduling/mark.js";
import { takerRows } from "../../store/class-tests.js";
import { courseRows } from "../../store/courses.js";
import { followerRows } from "../../store/followers.js";
import { findEntry, historyOf } from "../../store/history.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readTopicsAndCards, topicById } from "../core/records.js";
import { hasTaken } from "./class-tests.js";

/** Hands one student's courses to the `host` that now has copies of their topics and marks. */
export function moveCoursesTo(context: StudentContext, host: StudentContext): void {
  const db = dbOf(context);
  courseRows.update(db, { studentId: context.student.id }, { studentId: host.student.id });
  if (
    takerRows.all(db, { studentId: context.student.id }).length +
      followerRows.all(db, { studentId: context.student.id }).length ===
    0
  )
    return;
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

  for (const { testId, entryId } of takerRows.all(db, { studentId: context.student.id }))
    if (!hasTaken(host, testId))
      takerRows.save(db, { testId, studentId: host.student.id, entryId: copyOfEntry(entryId) });
  for (const { id, courseId, isActive, sheetName, topicIds, delivered } of followerRows.all(db, {
    studentId: context.student.id,
  })) {
    // Where both follow, the one whom the owners matched to a gradebook's row goes on.
    const hosts = followerRows.find(db, { courseId, studentId: host.student.id });
    if (hosts && (!isActive || (hosts.isActive && (hosts.sheetName !== null || sheetName === null)))) continue;
    if (hosts) followerRows.remove(db, { id: hosts.id });
    followerRows.update(
      db,
      { id },
      {
        studentId: host.student.id,
        topicIds: Object.fromEntries(Object.entries(topicIds).map(([key, own]) => [key, copyOf(own)])),
        delivered: Object.fromEntries(
          Object.entries(delivered).map(([key, mark]) => [key, { ...mark, entryId: copyOfEntry(mark.entryId) }]),
        ),
      },
    );
  }
}
