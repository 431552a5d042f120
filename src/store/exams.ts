import type { Db } from "./connection.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { exams } from "./schema/topics.js";

export const examRows: Rows<typeof exams> = createRows(exams, { order: [exams.day, exams.id] });

export type ExamRow = typeof exams.$inferSelect;

/** Soonest first. */
export function examsOf(db: Db, studentId: number): ExamRow[] {
  return examRows.all(db, { studentId });
}
