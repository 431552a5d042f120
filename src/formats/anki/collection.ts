// biome-ignore lint/style/noRestrictedImports: a collection is a file format that happens to be SQLite, and is not our store.
import Sqlite from "better-sqlite3";
import { checkTopicCount, LIMITS } from "../../core/limits.js";
import { refusal } from "../../core/refusal.js";
import { findHiddenSelectors } from "./hidden.js";
import { fieldsOf } from "./protobuf.js";
import type { Template } from "./template.js";
import { trimTemplate } from "./template.js";

export interface NoteType {
  name: string;
  isCloze: boolean;
  fieldNames: string[];
  templates: Template[];
  /** What LaTeX reads before each formula, which may define macros. */
  preamble: string;
  hiddenSelectors: Set<string>;
}

/** A row of Anki's `cards`, with its note. In a filtered deck, `deckId` and `due` are those of its home. */
export interface AnkiCard {
  id: number;
  guid: string;
  noteTypeId: number;
  fields: string;
  tags: string;
  deckId: number;
  ord: number;
  type: number;
  queue: number;
  due: number;
  ivl: number;
  factor: number;
}

export interface AnkiReview {
  /** When it was made, in milliseconds. */
  id: number;
  cardId: number;
  ease: number;
  type: number;
}

export interface Collection {
  createdAtSeconds: number;
  /** Minutes west of UTC. */
  creationOffset?: number;
  hasOldScheduler: boolean;
  noteTypes: Map<number, NoteType>;
  /** Each deck's levels, outermost first. */
  decks: Map<number, string[]>;
  /** In the order in which Anki would bring in the new ones. */
  cards: AnkiCard[];
  /** Oldest first, and only real answers. */
  reviews: AnkiReview[];
  /** Older ones that there is no room for. */
  droppedReviewCount: number;
}

const FIRST_SCHEMA_WITH_TABLES = 15;
const LATEST_SCHEMA = 18;
/** Leaves a student room for marks of their own. */
const MOST_REVIEWS = 0.9 * LIMITS.marks;
/** A Reset, which is logged with type 4 and no ease, tells Anki to forget a card's earlier answers. */
const ANSWERS = `from revlog
  left join (select cid as reset_cid, max(id) as reset_at from revlog where type = 4 and factor = 0 group by cid) on reset_cid = cid
  where ease between 1 and 4 and not (type = 3 and factor = 0) and id > ifnull(reset_at, 0)
    and cid in (select id from cards where type != 0)`;

export function readCollection(bytes: Uint8Array): Collection {
  // SQLite cannot open a file in memory whose header says that it has a log beside it.
  const db = new Sqlite(Buffer.from(bytes).fill(1, 18, 20));
  try {
    prepare(db);
    return collectionIn(db);
  } finally {
    db.close();
  }
}

function prepare(db: Sqlite.Database): void {
  // A view or a computed column could run for ever.
  const computed =
    "type = 'view' or (type = 'table' and (sql like '%virtual%' or sql like '% as (%' or sql like '% as(%'))";
  const tables = db
    .prepare<[], { name: string; isComputed: number }>(`select name, (${computed}) as isComputed from sqlite_master`)
    .all();
  if (!tables.some(({ name }) => name === "revlog")) throw refusal("file.isFormat", { name: "SQLite" });
  if (tables.some(({ isComputed }) => isComputed)) throw new Error("It is no plain collection");
  // Names are sorted by a collation that only Anki has. Without it the indexes are out of order, so none is used.
  db.unsafeMode(true).exec(
    "pragma writable_schema = on; update sqlite_master set sql = replace(replace(sql, 'COLLATE unicase', ''), 'collate unicase', ''); pragma writable_schema = reset",
  );
}

function collectionIn(db: Sqlite.Database): Collection {
  const all = <T>(sql: string): T[] => db.prepare(sql).all() as T[];
  const countOf = (from: string): number => Number(db.prepare(`select count(*) ${from}`).pluck().get());
  const [col] = all<{ crt: number; ver: number; conf: string; models: string; decks: string }>(
    "select * from col limit 1",
  );
  if (!col) throw new Error("It has no settings");
  if (col.ver > LATEST_SCHEMA) throw refusal("file.anki.tooNew");
  checkTopicCount(countOf("from cards"));
  const hasTables = col.ver >= FIRST_SCHEMA_WITH_TABLES;
  const config = hasTables
    ? Object.fromEntries(db.prepare<[], string[]>("select key, cast(val as text) from config").raw().all())
    : JSON.parse(col.conf || "{}");
  const decks = hasTables
    ? all<{ id: number; name: string }>("select id, name from decks")
    : Object.entries<{ name: string }>(JSON.parse(col.decks)).map(([id, { name }]) => ({ id, name }));
  const reviews = all<AnkiReview>(
    `select id, cid as cardId, ease, type ${ANSWERS} order by id desc limit ${MOST_REVIEWS}`,
  ).reverse();
  const creationOffset = Number.parseInt(config.creationOffset, 10);
  return {
    createdAtSeconds: col.crt,
    creationOffset: Number.isNaN(creationOffset) ? undefined : creationOffset,
    hasOldScheduler: Number(config.schedVer ?? 1) === 1,
    noteTypes: hasTables ? noteTypesInTables(all) : noteTypesInJson(col.models),
    decks: new Map(decks.map(({ id, name }) => [Number(id), name.split(hasTables ? "\x1f" : "::")])),
    cards: all<AnkiCard>(`
      select cards.id, cast(guid as text) as guid, mid as noteTypeId, cast(flds as text) as fields, cast(tags as text) as tags,
        iif(odid, odid, did) as deckId, ord, type, queue, iif(odid and odue, odue, due) as due, ivl, factor
      from cards join notes on notes.id = nid order by iif(type, 0, iif(odid, odue, due)), nid, ord limit ${LIMITS.topics}`),
    reviews,
    droppedReviewCount: countOf(ANSWERS) - reviews.length,
  };
}

function noteTypesInJson(json: string): Map<number, NoteType> {
  type Model = {
    name: string;
    latexPre?: string;
    css?: string;
    type: number;
    flds: { name: string }[];
    tmpls: { qfmt: string; afmt: string }[];
  };
  return new Map(
    Object.entries<Model>(JSON.parse(json)).map(
      ([id, { name, type, flds, tmpls, css = "", latexPre: preamble = "" }]) => [
        Number(id),
        {
          name,
          preamble,
          hiddenSelectors: findHiddenSelectors(css),
          isCloze: type === 1,
          fieldNames: flds.map((field) => field.name),
          templates: tmpls.map(({ qfmt, afmt }) => trimTemplate({ front: qfmt, back: afmt })),
        },
      ],
    ),
  );
}

function noteTypesInTables(all: <T>(sql: string) => T[]): Map<number, NoteType> {
  const types = new Map<number, NoteType>();
  type Row = { id: number; name: string; config: Buffer };
  for (const { id, name, config } of all<Row>("select id, name, config from notetypes")) {
    const { 1: kind, 3: css = "", 5: preamble = "" } = fieldsOf(config);
    types.set(id, {
      name,
      isCloze: kind === 1,
      preamble: String(preamble),
      hiddenSelectors: findHiddenSelectors(String(css)),
      fieldNames: [],
      templates: [],
    });
  }
  for (const { id, name } of all<Omit<Row, "config">>("select ntid as id, name from fields order by +ord"))
    types.get(id)?.fieldNames.push(name);
  for (const { id, config } of all<Omit<Row, "name">>("select ntid as id, config from templates order by +ord")) {
    const { 1: front = "", 2: back = "" } = fieldsOf(config);
    types.get(id)?.templates.push(trimTemplate({ front: String(front), back: String(back) }));
  }
  return types;
}
