import { eq } from "drizzle-orm";
import type { Paper } from "../planning/level.js";
import { decodeMark, encodeMark, type TestMark } from "../scheduling/mark.js";
import type { Db } from "./connection.js";
import { prepared, slot, slots } from "./prepared.js";
import { papers } from "./schema/topics.js";
import { noteWrite } from "./versions.js";

export type StoredPaper = Paper & { id: number };

const byStudent = prepared((db) =>
  db
    .select()
    .from(papers)
    .where(eq(papers.studentId, slot("studentId")))
    .orderBy(papers.day, papers.id)
    .prepare(),
);

/** Oldest first. */
export function papersOf(db: Db, studentId: number): StoredPaper[] {
  return byStudent(db)
    .all({ studentId })
    .map(({ id, subject, name, day, mark }) => ({ id, subject, name, day, mark: decodeMark(mark) as TestMark }));
}

const FIELDS = ["subject", "name", "day", "mark"] as const;

const upsert = prepared((db) =>
  db
    .insert(papers)
    .values(slots(["id", "studentId", ...FIELDS]))
    .onConflictDoUpdate({ target: papers.id, set: slots(FIELDS) })
    .prepare(),
);

/** Adds a paper, or with an id, puts it in that one's place. Returns the id. */
export function savePaper(db: Db, studentId: number, paper: Paper, id: number | null = null): number {
  noteWrite(db, "papers");
  const { lastInsertRowid } = upsert(db).run({ ...paper, mark: encodeMark(paper.mark), id, studentId });
  return id ?? Number(lastInsertRowid);
}

export function deletePaper(db: Db, id: number): void {
  noteWrite(db, "papers");
  db.delete(papers).where(eq(papers.id, id)).run();
}
