import type { RunResult } from "better-sqlite3";
import { getTableColumns, getTableName, type SQL } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Db } from "./connection.js";
import { type BuildQuery, createRowQueries } from "./row-query.js";
import { noteWrite } from "./versions.js";

/** A table's rows, picked by columns that equal the given values. */
export interface Rows<T extends SQLiteTable, Row = T["$inferSelect"]> {
  all: (db: Db, where: Partial<Row>) => Row[];
  find: (db: Db, where: Partial<Row>) => Row | undefined;
  insert: (db: Db, row: T["$inferInsert"]) => Row;
  /** Undefined where a row with the same unique key is there already, which is left as it is. Otherwise it is the id, if the table has ids. */
  insertIfNew: (db: Db, row: T["$inferInsert"]) => number | undefined;
  /** Adds a row, or writes over the one with its key. Returns the id. */
  save: (db: Db, row: T["$inferInsert"]) => number;
  update: (db: Db, where: Partial<Row>, patch: Partial<Row>) => void;
  /** False when there was none. */
  remove: (db: Db, where: Partial<Row>) => boolean;
}

/** Each write outdates what is cached from the table. */
export function createRows<T extends SQLiteTable>(
  typed: T,
  { order = [], key }: { order?: (SQLiteColumn | SQL)[]; key?: SQLiteColumn[] } = {},
): Rows<T> {
  const table: SQLiteTable = typed;
  const name = getTableName(table);
  const columns: Record<string, SQLiteColumn> = getTableColumns(table);
  const createQuery = createRowQueries(table);
  const select: BuildQuery = (db, condition) =>
    db
      .select()
      .from(table)
      .where(condition)
      .orderBy(...order);
  const write = (method: "get" | "run", build: BuildQuery) => {
    const query = createQuery(method, build);
    return <R = RunResult>(db: Db, where: object, row?: object): R => {
      noteWrite(db, name);
      return query(db, where, row);
    };
  };
  const insert = write("get", (db, _, set) => db.insert(table).values(set).returning());
  const offer = write("run", (db, _, set) => db.insert(table).values(set).onConflictDoNothing());
  const save = write("run", (db, _, set) => {
    const { id, ...rest } = set;
    const insertion = db.insert(table).values(set);
    return key || id
      ? insertion.onConflictDoUpdate({ target: key ?? (columns.id as SQLiteColumn), set: rest })
      : insertion;
  });
  const remove = write("run", (db, condition) => db.delete(table).where(condition));
  return {
    all: createQuery("all", select),
    find: createQuery("get", select),
    insert: (db, row) => insert(db, {}, row),
    insertIfNew: (db, row) => {
      const { changes, lastInsertRowid } = offer(db, {}, row);
      return changes > 0 ? Number(lastInsertRowid) : undefined;
    },
    save: (db, row) => {
      const { lastInsertRowid } = save(db, {}, row);
      return Object(row).id ?? Number(lastInsertRowid);
    },
    update: write("run", (db, condition, set) => db.update(table).set(set).where(condition)),
    remove: (db, where) => remove(db, where).changes > 0,
  };
}
