import type { Paper } from "../planning/level.js";
import { decodeMark, encodeMark, type TestMark } from "../scheduling/mark.js";
import type { Db } from "./connection.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { papers } from "./schema/topics.js";

export const paperRows: Rows<typeof papers> = createRows(papers, { order: [papers.day, papers.id] });

export type StoredPaper = Paper & { id: number };

/** Oldest first. */
export function papersOf(db: Db, studentId: number): StoredPaper[] {
  return paperRows
    .all(db, { studentId })
    .map(({ id, subject, name, day, mark }) => ({ id, subject, name, day, mark: decodeMark(mark) as TestMark }));
}

/** Adds a paper, or with an id, puts it in that one's place. Returns the id. */
export function savePaper(db: Db, studentId: number, paper: Paper, id: number | null = null): number {
  return paperRows.save(db, { ...paper, mark: encodeMark(paper.mark), id: id ?? undefined, studentId });
}
