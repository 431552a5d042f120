import { and, desc, eq, gte } from "drizzle-orm";
import type { StudyDay } from "../planning/points.js";
import type { Day } from "../scheduling/day.js";
import type { Db } from "./connection.js";
import { prepared, slot, slots } from "./prepared.js";
import { studyDays } from "./schema/students.js";
import { noteWrite } from "./versions.js";

const FIELDS = [
  "topicIds",
  "points",
  "totalPoints",
  "streak",
  "safeUntilDay",
  "clearUntilDay",
  "seenDay",
  "travelDays",
] as const;

function toStudyDay({ studentId: _, ...row }: typeof studyDays.$inferSelect): StudyDay {
  return Object.assign(row, { topicIds: JSON.parse(row.topicIds) });
}

const latest = prepared((db) =>
  db
    .select()
    .from(studyDays)
    .where(eq(studyDays.studentId, slot("studentId")))
    .orderBy(desc(studyDays.day))
    .prepare(),
);

export function latestStudyDay(db: Db, studentId: number): StudyDay | null {
  const row = latest(db).get({ studentId });
  return row ? toStudyDay(row) : null;
}

export function studyDaysOf(db: Db, studentId: number, fromDay: Day = 0): StudyDay[] {
  return db
    .select()
    .from(studyDays)
    .where(and(eq(studyDays.studentId, studentId), gte(studyDays.day, fromDay)))
    .orderBy(studyDays.day)
    .all()
    .map(toStudyDay);
}

const upsert = prepared((db) =>
  db
    .insert(studyDays)
    .values(slots(["studentId", "day", ...FIELDS]))
    .onConflictDoUpdate({ target: [studyDays.studentId, studyDays.day], set: slots(FIELDS) })
    .prepare(),
);

export function saveStudyDay(db: Db, studentId: number, studyDay: StudyDay): void {
  noteWrite(db, "studyDays");
  upsert(db).run({ studentId, ...studyDay, topicIds: JSON.stringify(studyDay.topicIds) });
}

export function deleteStudyDay(db: Db, studentId: number, day: Day): void {
  noteWrite(db, "studyDays");
  db.delete(studyDays)
    .where(and(eq(studyDays.studentId, studentId), eq(studyDays.day, day)))
    .run();
}
