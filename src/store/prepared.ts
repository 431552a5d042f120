import { type Placeholder, type SQL, sql } from "drizzle-orm";
import type { Db } from "./connection.js";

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

/** A list for `inArray`, given as JSON when the query runs. */
export function listSlot(name: string): SQL {
  return sql`(select value from json_each(${slot(name)}))`;
}

export function slots<const K extends string>(names: readonly K[]): Record<K, SQL> {
  return Object.fromEntries(names.map((name) => [name, slot(name)])) as Record<K, SQL>;
}

/** SQLite compiles a query afresh at each run if its limit is a bare parameter, and does not if it is a sum. */
export function limitSlot(name: string): Placeholder {
  return sql`${slot(name)} + 0` as unknown as Placeholder;
}

/** The one row of an aggregate query, by position. Drizzle takes longer to name its cells than SQLite takes to find them. */
export function readCells<T extends unknown[]>(
  query: { values: (values: Record<string, unknown>) => unknown[][] },
  values: Record<string, unknown>,
): T {
  return query.values(values)[0] as T;
}
