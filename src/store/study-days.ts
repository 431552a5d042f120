import { and, desc, eq, gte } from "drizzle-orm";
import type { StudyDay } from "../planning/points.js";
import type { Day } from "../scheduling/day.js";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { studyDays } from "./schema/students.js";

export const studyDayRows: Rows<typeof studyDays> = createRows(studyDays, {
  order: [desc(studyDays.day)],
  key: [studyDays.studentId, studyDays.day],
});

function toStudyDay({ studentId: _, ...row }: typeof studyDays.$inferSelect): StudyDay {
  return Object.assign(row, { topicIds: JSON.parse(row.topicIds) });
}

export function latestStudyDay(db: Db, studentId: number): StudyDay | null {
  const row = studyDayRows.find(db, { studentId });
  return row ? toStudyDay(row) : null;
}

const fromDayOn = prepared((db) =>
  db
    .select()
    .from(studyDays)
    .where(and(eq(studyDays.studentId, slot("studentId")), gte(studyDays.day, slot("fromDay"))))
    .orderBy(studyDays.day)
    .prepare(),
);

export function studyDaysOf(db: Db, studentId: number, fromDay: Day = 0): StudyDay[] {
  return fromDayOn(db).all({ studentId, fromDay }).map(toStudyDay);
}

export function saveStudyDay(db: Db, studentId: number, studyDay: StudyDay): void {
  studyDayRows.save(db, { studentId, ...studyDay, topicIds: JSON.stringify(studyDay.topicIds) });
}
