import { setImmediate as nextTurn } from "node:timers/promises";
import { eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable, SQLiteUpdateSetSource } from "drizzle-orm/sqlite-core";
import type { Db } from "./connection.js";

/** The command line shares the file with the running bot. Discord allows three seconds to say that a write failed. */
export const BUSY_TIMEOUT_MS: number = 2_000;

/** Builds a query or a cache once for each connection, on first use. Building a query costs more than running it. */
export function prepared<T>(build: (db: Db) => T): (db: Db) => T {
  const built = new WeakMap<Db, T>();
  return (db) => {
    let query = built.get(db);
    if (query === undefined) {
      query = build(db);
      built.set(db, query);
    }
    return query;
  };
}

/** A value that is given when the query runs, already in SQLite's own types. */
export function slot(name: string): SQL {
  return sql`${sql.placeholder(name)}`;
}

export function slots<const K extends string>(names: readonly K[]): Record<K, SQL> {
  return Object.fromEntries(names.map((name) => [name, slot(name)])) as Record<K, SQL>;
}

const runner = prepared((db) => db.$client.transaction((work: () => unknown) => work()));

const lockedOut = new WeakSet<Db>();

/** Takes the write lock first, so that nothing read inside can be stale. */
export function inTransaction<T>(db: Db, work: () => T): T {
  try {
    const result = runner(db).immediate(work) as T;
    if (lockedOut.delete(db)) db.$client.pragma(`busy_timeout = ${BUSY_TIMEOUT_MS}`);
    return result;
  } catch (error) {
    // Waiting blocks every other user, so while a lock lasts, only the first write waits for it.
    if (Object(error).code === "SQLITE_BUSY") {
      lockedOut.add(db);
      db.$client.pragma("busy_timeout = 0");
    }
    throw error;
  }
}

const gathering = new WeakMap<Db, { works: (() => unknown)[]; results: Promise<unknown[]> }>();

/** Writes asked for in one turn of the event loop share a wait for the disk, and are stored or fail together. */
export async function inSharedTransaction<T>(db: Db, work: () => T): Promise<T> {
  let batch = gathering.get(db);
  if (!batch) {
    const works: (() => unknown)[] = [];
    const results = nextTurn().then(() => {
      gathering.delete(db);
      return inTransaction(db, () => works.map((each) => each()));
    });
    batch = { works, results };
    gathering.set(db, batch);
  }
  const index = batch.works.push(work) - 1;
  return (await batch.results)[index] as T;
}

/** Every read inside sees the same moment, and no writer is held up. */
export function inSnapshot<T>(db: Db, work: () => T): T {
  return runner(db).deferred(work) as T;
}

const counters = prepared(({ $client: client }) => ({
  others: client.prepare("pragma data_version").pluck(),
  own: client.prepare("select total_changes()").pluck(),
}));

/** Differs after any write, by this connection or another. */
export function writeStamp(db: Db): string {
  const { others, own } = counters(db);
  return `${others.get()} ${own.get()}`;
}

/** Updates a row by its id, with one prepared query for each set of columns. */
export function patcher<T extends SQLiteTable & { id: SQLiteColumn }>(
  table: T,
): (db: Db, id: number, patch: Partial<T["$inferSelect"]>) => void {
  const columns: Record<string, SQLiteColumn> = getTableColumns(table);
  const queries = prepared(() => new Map<string, { run: (values: Record<string, unknown>) => unknown }>());
  return (db, id, patch) => {
    const names = Object.keys(patch);
    const query =
      queries(db).get(names.join()) ??
      db
        .update(table)
        .set(slots(names) as SQLiteUpdateSetSource<T>)
        .where(eq(table.id, slot("id")))
        .prepare();
    queries(db).set(names.join(), query);
    const values = Object.entries(patch).map(([name, value]) => [
      name,
      value === null ? null : columns[name]?.mapToDriverValue(value),
    ]);
    query.run({ ...Object.fromEntries(values), id });
  };
}
