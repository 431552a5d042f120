import { and, eq, getTableColumns } from "drizzle-orm";
import { decodeMark, encodeMark } from "../scheduling/mark.js";
import type { HistoryEntry } from "../scheduling/replay.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { prepared, slot, slots } from "./prepared.js";
import { history, topics } from "./schema/topics.js";

export type NewEntry = HistoryEntry & { topicId: number; recordedAt: Instant };
export type Entry = NewEntry & { id: number };

function toEntry({ id, topicId, day, source, value, recordedAt }: typeof history.$inferSelect): Entry {
  return source === "baseline"
    ? { id, topicId, day, recordedAt, source, baseline: JSON.parse(value) }
    : { id, topicId, day, recordedAt, source, mark: decodeMark(value) };
}

const byTopic = prepared((db) =>
  db
    .select()
    .from(history)
    .where(eq(history.topicId, slot("topicId")))
    .orderBy(history.day, history.id)
    .prepare(),
);

/** In replay order: by study day, and then by entry. */
export function historyOf(db: Db, topicId: number): Entry[] {
  return byTopic(db).all({ topicId }).map(toEntry);
}

export function findEntry(db: Db, studentId: number, id: number): Entry | undefined {
  const row = db
    .select(getTableColumns(history))
    .from(history)
    .innerJoin(topics, eq(topics.id, history.topicId))
    .where(and(eq(history.id, id), eq(topics.studentId, studentId)))
    .get();
  return row && toEntry(row);
}

const FIELDS = ["topicId", "day", "source", "value", "recordedAt"] as const;

const upsert = prepared((db) =>
  db
    .insert(history)
    .values(slots(["id", ...FIELDS]))
    .onConflictDoUpdate({ target: history.id, set: slots(FIELDS) })
    .prepare(),
);

/** Adds an entry, or with an id, puts it in that one's place. Returns the id. */
export function saveEntry(db: Db, entry: NewEntry, id: number | null = null): number {
  const { topicId, day, source, recordedAt } = entry;
  const value = entry.source === "baseline" ? JSON.stringify(entry.baseline) : encodeMark(entry.mark);
  const { lastInsertRowid } = upsert(db).run({ id, topicId, day, source, value, recordedAt });
  return id ?? Number(lastInsertRowid);
}

const removal = prepared((db) =>
  db
    .delete(history)
    .where(eq(history.id, slot("id")))
    .prepare(),
);

export function deleteEntry(db: Db, id: number): void {
  removal(db).run({ id });
}
