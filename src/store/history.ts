import { and, count, desc, eq, gte, inArray, lt, lte, ne, type SQL, sql } from "drizzle-orm";
import { groupBy } from "../core/lists.js";
import type { Day } from "../scheduling/day.js";
import type { Mark } from "../scheduling/mark.js";
import { decodeMark, encodeMark } from "../scheduling/mark.js";
import type { HistoryEntry, MarkEntry } from "../scheduling/replay.js";
import type { TopicMark } from "../scheduling/sittings.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { limitSlot, listSlot, prepared, slot } from "./prepared.js";
import { createRows } from "./rows.js";
import { history, topics } from "./schema/topics.js";
import { IS_NO_CARD, ownsTopic } from "./topics.js";

const entryRows = createRows(history);

export type NewEntry = HistoryEntry & { topicId: number; recordedAt: Instant };
export type StoredEntry = NewEntry & { id: number };

type HistoryRow = [id: number, topicId: number, Day, StoredEntry["source"], value: string, recordedAt: Instant];

function toEntry({ id, topicId, day, source, value, recordedAt }: typeof history.$inferSelect): StoredEntry {
  return source === "baseline"
    ? { id, topicId, day, recordedAt, source, baseline: JSON.parse(value) }
    : { id, topicId, day, recordedAt, source, mark: decodeMark(value) };
}

/** Entries come as one JSON text, which is quicker to read than rows are. They are in replay order, topic by topic. */
function createReader(condition: SQL): (db: Db, values: Record<string, unknown>) => StoredEntry[] {
  const query = prepared((db) =>
    db
      .select({ rows: sql<string>`json_group_array(json_array(id, topic_id, day, source, value, recorded_at))` })
      .from(db.select().from(history).where(condition).orderBy(history.topicId, history.day, history.id).as("ordered"))
      .prepare(),
  );
  return (db, values) => {
    const rows: HistoryRow[] = JSON.parse(query(db).get(values)?.rows ?? "[]");
    return rows.map(([id, topicId, day, source, value, recordedAt]) =>
      toEntry({ id, topicId, day, source, value, recordedAt }),
    );
  };
}

const ofTopic = createReader(eq(history.topicId, slot("topicId")));

/** In replay order: by study day, and then by entry. */
export function historyOf(db: Db, topicId: number): StoredEntry[] {
  return ofTopic(db, { topicId });
}

const lastOnDay = prepared((db) =>
  db
    .select()
    .from(history)
    .where(and(eq(history.topicId, slot("topicId")), eq(history.day, slot("day")), ne(history.source, "baseline")))
    .orderBy(desc(history.id))
    .prepare(),
);

export function lastMarkOn(db: Db, topicId: number, day: Day): (StoredEntry & MarkEntry) | undefined {
  const row = lastOnDay(db).get({ topicId, day });
  return row && (toEntry(row) as StoredEntry & MarkEntry);
}

const firstOfDays = prepared((db) =>
  db
    .select({ day: history.day, value: history.value, id: sql`min(${history.id})` })
    .from(history)
    .where(and(eq(history.topicId, slot("topicId")), lte(history.day, slot("lastDay")), ne(history.source, "baseline")))
    .groupBy(history.day)
    .orderBy(sql`${history.day} desc limit 2`)
    .prepare(),
);

/** A topic's last two results up to a day, latest first. A result is a day's first mark, as a retry follows the answers. */
export function findLatestResults(db: Db, topicId: number, lastDay: Day): { day: Day; mark: Mark }[] {
  return firstOfDays(db)
    .all({ topicId, lastDay })
    .map(({ day, value }) => ({ day, mark: decodeMark(value) }));
}

const ofStudent = createReader(
  sql`topic_id in (select id from ${topics} where student_id = ${slot("studentId")}) and day >= ${slot("fromDay")}`,
);

/** Each topic's history, in replay order. A topic with none is absent. */
export function historiesOf(db: Db, studentId: number, fromDay: Day = 0): Map<number, StoredEntry[]> {
  return groupBy(ofStudent(db, { studentId, fromDay }), ({ topicId }) => topicId);
}

const asText = prepared((db) =>
  db
    .select({
      text: sql<string | null>`group_concat(${history.topicId} || ' ' || ${history.day} || ' ' || ${history.value})`,
    })
    .from(topics)
    .innerJoin(history, eq(history.topicId, topics.id))
    .where(and(eq(topics.studentId, slot("studentId")), lt(history.day, slot("beforeDay"))))
    .prepare(),
);

/** Everything before a day as one text, which is far quicker to compare than to read as rows. */
export function historyText(db: Db, studentId: number, beforeDay: Day): string {
  return asText(db).get({ studentId, beforeDay })?.text ?? "";
}

/** How many marks the student has on each day from `fromDay`, for these topics or else for all. */
export function marksPerDay(db: Db, studentId: number, fromDay: Day, topicIds?: number[]): Map<Day, number> {
  const rows = db
    .select({ day: history.day, marks: count() })
    .from(topics)
    .innerJoin(history, eq(history.topicId, topics.id))
    .where(
      and(
        eq(topics.studentId, studentId),
        gte(history.day, fromDay),
        ne(history.source, "baseline"),
        topicIds && inArray(topics.id, topicIds),
      ),
    )
    .groupBy(history.day)
    .all();
  return new Map(rows.map(({ day, marks }) => [day, marks]));
}

export function findEntry(db: Db, studentId: number, id: number): StoredEntry | undefined {
  const row = entryRows.find(db, { id });
  return row && ownsTopic(db, studentId, row.topicId) ? toEntry(row) : undefined;
}

function storedValue(entry: HistoryEntry): string {
  return entry.source === "baseline" ? JSON.stringify(entry.baseline) : encodeMark(entry.mark);
}

const bulkInsertion = prepared((db) =>
  db
    .insert(history)
    .select(
      sql`select null, ${slot("topicId")}, value ->> 0, value ->> 1, value ->> 2, value ->> 3 from jsonb_each(${slot("rows")})`,
    )
    .prepare(),
);

/** Adds a topic's entries in one statement, so that a big import holds the write lock briefly. Returns their ids. */
export function insertEntries(
  db: Db,
  topicId: number,
  entries: readonly (HistoryEntry & { recordedAt?: Instant })[],
  now: Instant,
): number[] {
  const rows = JSON.stringify(
    entries.map((entry) => [entry.day, entry.source, storedValue(entry), entry.recordedAt ?? now]),
  );
  const lastId = Number(bulkInsertion(db).run({ topicId, rows }).lastInsertRowid);
  return entries.map((_, index) => lastId - entries.length + 1 + index);
}

/** Adds an entry, or with an id, puts it in that one's place. Returns the id. */
export function saveEntry(db: Db, entry: NewEntry, id: number | null = null): number {
  const { topicId, day, source, recordedAt } = entry;
  return entryRows.save(db, { id: id ?? undefined, topicId, day, source, value: storedValue(entry), recordedAt });
}

const removal = prepared((db) =>
  db
    .delete(history)
    .where(inArray(history.id, listSlot("ids")))
    .prepare(),
);

export function deleteEntries(db: Db, ids: readonly number[]): void {
  removal(db).run({ ids: JSON.stringify(ids) });
}

const latestMarks = prepared((db) => {
  const isRecent = and(gte(topics.lastDay, slot("fromDay")), gte(history.day, slot("fromDay")));
  const marks = db
    .select({ topicId: history.topicId, day: history.day, value: history.value })
    .from(topics)
    .innerJoin(history, eq(history.topicId, topics.id))
    .where(and(eq(topics.studentId, slot("studentId")), IS_NO_CARD, isRecent, ne(history.source, "baseline")))
    .orderBy(desc(history.day), desc(history.id))
    .limit(limitSlot("most"))
    .as("marks");
  return db
    .select({ rows: sql<string>`json_group_array(json_array(${marks.topicId}, ${marks.day}, ${marks.value}))` })
    .from(marks)
    .prepare();
});

/** Reads a student's latest marks, oldest first, and without those of cards. */
export function readLatestMarks(db: Db, studentId: number, most: number, likelyFirstDay: Day): TopicMark[] {
  const readFrom = (fromDay: Day): [topicId: number, day: Day, value: string][] =>
    JSON.parse(latestMarks(db).get({ studentId, fromDay, most })?.rows ?? "[]");
  const recent = readFrom(likelyFirstDay);
  const rows = recent.length < most && likelyFirstDay > 0 ? readFrom(0) : recent;
  return rows.map(([topicId, day, value]) => ({ topicId, day, mark: decodeMark(value) })).reverse();
}

/** Ids are never reused, so every later entry has a higher one. */
export function findLastEntryId(db: Db): number {
  return db.get<{ seq: number } | undefined>(sql`select seq from sqlite_sequence where name = 'history'`)?.seq ?? 0;
}

const latestTestMark = prepared((db) =>
  db
    .select({ value: history.value, day: history.day })
    .from(history)
    .where(
      sql`topic_id = ${slot("topicId")} and source = 'test' and id > ${slot("lastId")} and recorded_at >= ${slot("startedAt")}
        and not exists (select 1 from json_each(${slot("leftOut")}) listed where listed.value = history.id)`,
    )
    .orderBy(desc(history.day), desc(history.id))
    .prepare(),
);

/** The latest mark that the student gave a topic themselves, after an entry and from an instant on. */
export function findLatestTestMark(
  db: Db,
  after: { topicId: number; lastId: number; startedAt: Instant },
  leftOutIds: number[],
): { value: string; day: Day } | undefined {
  return latestTestMark(db).get({ ...after, leftOut: JSON.stringify(leftOutIds) });
}
