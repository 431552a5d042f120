import type { Db } from "./connection.js";

const CACHED_TABLES = ["students", "accounts", "topics", "exams", "papers", "pauses", "study_days"] as const;

/** A table whose rows the service keeps in memory. A write to one that does not go through `Rows` calls `noteWrite`. */
export type CachedTable = (typeof CACHED_TABLES)[number];

const writeCounts = new WeakMap<Db, Partial<Record<string, number>>>();

let allWriteCount = 0;

/** While this stays the same, every version does too, and it is far quicker to compare. */
export const countAllWrites = (): number => allWriteCount;

export function noteWrite(db: Db, table: string): void {
  allWriteCount++;
  const counts = writeCounts.get(db) ?? {};
  counts[table] = (counts[table] ?? 0) + 1;
  writeCounts.set(db, counts);
}

/** For a cascading delete, a rollback or another process's write, which may have changed anything. */
export function noteWriteToAll(db: Db): void {
  for (const table of CACHED_TABLES) noteWrite(db, table);
}

/** What was read from these tables is current for as long as this stays the same. */
export function versionOf(db: Db, tables: readonly CachedTable[]): number {
  const counts = writeCounts.get(db);
  return tables.reduce((sum, table) => sum + (counts?.[table] ?? 0), 0);
}
