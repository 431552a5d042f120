import { and, count, eq, getTableColumns, or, type SQL, sql } from "drizzle-orm";
import type { Sides } from "../parsing/questions.js";
import { decodeMark, type Mark } from "../scheduling/mark.js";
import type { Progress } from "../scheduling/replay.js";
import type { Db } from "./connection.js";
import { prepared, readCells, slot } from "./prepared.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { topics } from "./schema/topics.js";

export const topicRows: Rows<typeof topics> = createRows(topics);

const NAMES = ["slug", "name", "nameKey", "subject", "section"] as const;
const RARE_DETAILS = ["note", "kind", "sourceKey", "ordinal", "isKnown", "isArchived", "notBeforeDay"] as const;
const DETAILS = [...NAMES, ...RARE_DETAILS] as const;

const PROGRESS = [
  "ease",
  "repetitions",
  "intervalDays",
  "lastDay",
  "dueDay",
  "mastery",
  "passRun",
  "failRun",
  "perfectRun",
  "lastQuality",
  "needsAttention",
  "totalReviews",
  "startRetention",
  "lastMarkFailed",
  "lastMark",
  "missRun",
  "firstDay",
] as const satisfies (keyof Progress)[];

/** What the student decides about a topic, as opposed to what its history gives. */
export type TopicDetails = Pick<typeof topics.$inferSelect, (typeof DETAILS)[number]>;

export interface Topic extends TopicDetails {
  id: number;
  questionCount: number;
  /** A card's sides, or a topic's question if it has just one, which lists show. */
  onlyQuestion: Sides | null;
  lastEntryId: number;
  progress: Progress | null;
}

const columns = getTableColumns(topics);
const ONLY_QUESTION = sql`case when question_count = 1 then
  json((select json_object('prompt', prompt, 'answer', answer) from questions where topic_id = topics.id)) end`;

/** Most topics have none of these, and one null in place of seven cells makes the read a tenth quicker. */
const RARE_CELLS = sql`case when kind = 'card' or is_known or is_archived or coalesce(note, source_key, ordinal, not_before_day) is not null
  then json_array(${sql.join(
    RARE_DETAILS.map((name) => columns[name]),
    sql`,`,
  )}) end`;

/** It is nearly always 1, and writing that as a real number was an eighth of the read. */
const START_RETENTION = sql`iif(${topics.startRetention} = 1, 1, ${topics.startRetention})`;

/** The kind is written into the query, or SQLite could not use the indexes that hold only cards. */
export const IS_CARD: SQL = sql`${topics.kind} = 'card'`;
export const IS_NO_CARD: SQL = sql`${topics.kind} = 'topic'`;

const NO_PROGRESS = Object.fromEntries(PROGRESS.map((name) => [name, null]));

/**
 * One JSON text, with cells by position. 5,000 topics take 11 ms this way, 26 ms as JSON objects and 61 ms as Drizzle's
 * rows, and the whole of `/due` has 30 ms for them.
 */
function reader(condition: SQL | undefined): (db: Db, values: Record<string, unknown>) => Topic[] {
  const cells = [
    RARE_CELLS,
    ...(["id", ...NAMES, "questionCount"] as const).map((name) => columns[name]),
    ONLY_QUESTION,
    columns.lastEntryId,
    ...PROGRESS.map((name) => (name === "startRetention" ? START_RETENTION : columns[name])),
  ];
  const query = prepared((db) =>
    db
      .select({ rows: sql<string>`json_group_array(json_array(${sql.join(cells, sql`,`)}))` })
      .from(topics)
      .where(and(eq(topics.studentId, slot("studentId")), condition))
      .prepare(),
  );
  return (db, values) => {
    const rows: unknown[][] = JSON.parse(readCells<[string]>(query(db), values)[0]);
    return rows.map(toTopic).sort((a, b) => a.id - b.id);
  };
}

const [ordinary, cards, byId] = [reader(IS_NO_CARD), reader(IS_CARD), reader(eq(topics.id, slot("id")))];

/** Without the cards, in the order they were added, which is syllabus order. */
export function topicsOf(db: Db, studentId: number): Topic[] {
  return ordinary(db, { studentId });
}

export function cardsOf(db: Db, studentId: number): Topic[] {
  return cards(db, { studentId });
}

const namedCards = reader(and(IS_CARD, or(eq(topics.nameKey, slot("key")), eq(topics.slug, slot("key")))));

/** Those with this as their name's key or their id. */
export function findCardsNamed(db: Db, studentId: number, key: string): Topic[] {
  return namedCards(db, { studentId, key });
}

const firstCards = reader(sql`${topics.id} in (select min(id) from topics
  where student_id = ${slot("studentId")} and kind = 'card' group by subject, section, is_archived)`);

/** The first active and the first archived card of each deck. */
export function findFirstCards(db: Db, studentId: number): Topic[] {
  return firstCards(db, { studentId });
}

const slugs = prepared((db) =>
  db
    .select({ all: sql<string>`json_group_array(${topics.slug})` })
    .from(topics)
    .where(eq(topics.studentId, slot("studentId")))
    .prepare(),
);

/** The id of the earliest of a student's latest `count` topics and cards, and whether any of those has no subject. */
export function findLatestTopics(db: Db, studentId: number, count: number): { firstId: number; lacksSubject: boolean } {
  const latest = db
    .select({ id: topics.id, subject: topics.subject, kind: topics.kind })
    .from(topics)
    .where(eq(topics.studentId, studentId))
    .orderBy(sql`${topics.id} desc`)
    .limit(count)
    .as("latest");
  // A subject gives a grade, which cards do not count towards, so beside topics they need none.
  const least = sql<
    string | null
  >`ifnull(min(iif(${latest.kind} = 'topic', ${latest.subject}, null)), min(${latest.subject}))`;
  const found = db
    .select({ firstId: sql<number | null>`min(${latest.id})`, least })
    .from(latest)
    .get();
  return { firstId: found?.firstId ?? 0, lacksSubject: found?.least === "" };
}

export function findSlugs(db: Db, studentId: number): string[] {
  return JSON.parse(slugs(db).get({ studentId })?.all ?? "[]");
}

export function ownsTopic(db: Db, studentId: number, id: number): boolean {
  return topicRows.find(db, { id, studentId }) !== undefined;
}

export function findTopic(db: Db, studentId: number, id: number): Topic | undefined {
  return byId(db, { studentId, id })[0];
}

/** Reads the cells in the order that `reader` gives them. */
function toTopic(row: unknown[]): Topic {
  let column = 0;
  const next = <T>(): T => row[column++] as T;
  const [note = null, kind = "topic", sourceKey = null, ordinal = null, isKnown, isArchived, notBeforeDay = null] =
    next<never[] | null>() ?? [];
  return {
    id: next(),
    slug: next(),
    name: next(),
    nameKey: next(),
    subject: next(),
    section: next(),
    note,
    kind,
    sourceKey,
    ordinal,
    isKnown: isKnown === 1,
    isArchived: isArchived === 1,
    notBeforeDay,
    questionCount: next(),
    onlyQuestion: next(),
    lastEntryId: next(),
    progress:
      row[column] === null
        ? null
        : {
            ease: next(),
            repetitions: next(),
            intervalDays: next(),
            lastDay: next(),
            dueDay: next(),
            mastery: next(),
            passRun: next(),
            failRun: next(),
            perfectRun: next(),
            lastQuality: next(),
            needsAttention: next() === 1,
            totalReviews: next(),
            startRetention: next(),
            lastMarkFailed: next() === 1,
            lastMark: toMark(next()),
            missRun: next(),
            firstDay: next(),
          },
  };
}

const toMark = (stored: string | null): Mark | null => (stored === null ? null : decodeMark(stored));

/** Adds a topic, or with an id, puts these details on that one. Returns the id. */
export function saveTopic(db: Db, studentId: number, details: TopicDetails, id: number | null = null): number {
  const fields = Object.fromEntries(DETAILS.map((name) => [name, details[name]])) as TopicDetails;
  return topicRows.save(db, { ...fields, id: id ?? undefined, studentId });
}

export function saveProgress(db: Db, { id, lastEntryId, progress }: Topic): void {
  topicRows.update(db, { id }, { lastEntryId, ...(progress ?? NO_PROGRESS) });
}

const sizes = prepared((db) =>
  db
    .select({ topicCount: count(), markCount: sql<number>`total(${topics.totalReviews})` })
    .from(topics)
    .where(and(eq(topics.studentId, slot("studentId")), IS_NO_CARD))
    .prepare(),
);

/** Without the cards. It is far quicker than reading the topics. */
export function sizeOfTopics(db: Db, studentId: number): { topicCount: number; markCount: number } {
  return sizes(db).get({ studentId }) ?? { topicCount: 0, markCount: 0 };
}

const ordinaryCount = prepared((db) =>
  db
    .select({ count: count() })
    .from(topics)
    .where(and(eq(topics.studentId, slot("studentId")), IS_NO_CARD))
    .prepare(),
);

/** It reads only an index, and so is cheap enough for every command. */
export function countOrdinaryTopics(db: Db, studentId: number): number {
  return readCells<[number]>(ordinaryCount(db), { studentId })[0];
}
