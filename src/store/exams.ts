import { eq } from "drizzle-orm";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";
import { exams } from "./schema/topics.js";
import { noteWrite } from "./versions.js";

export type ExamRow = typeof exams.$inferSelect;

const byStudent = prepared((db) =>
  db
    .select()
    .from(exams)
    .where(eq(exams.studentId, slot("studentId")))
    .prepare(),
);

/** Soonest first. */
export function examsOf(db: Db, studentId: number): ExamRow[] {
  return byStudent(db)
    .all({ studentId })
    .sort((a, b) => a.day - b.day || a.id - b.id);
}

/** Adds an exam, or with an id, puts it in that one's place. Returns the id. */
export function saveExam(db: Db, exam: typeof exams.$inferInsert): number {
  noteWrite(db, "exams");

  return db.insert(exams).values(exam).onConflictDoUpdate({ target: exams.id, set: exam }).returning().get().id;
}

export function deleteExam(db: Db, id: number): void {
  noteWrite(db, "exams");
  db.delete(exams).where(eq(exams.id, id)).run();
}
