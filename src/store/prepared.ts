import { eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable, SQLiteUpdateSetSource } from "drizzle-orm/sqlite-core";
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
    query.run({ id, ...Object.fromEntries(values) });
  };
}
