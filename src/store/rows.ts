import type { RunResult } from "better-sqlite3";
import { and, eq, getTableColumns, getTableName, type SQL } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Db } from "./connection.js";
import { prepared, slot, slots } from "./prepared.js";
import { noteWrite } from "./versions.js";

/** A table's rows, picked by columns that equal the given values. */
export interface Rows<T extends SQLiteTable, Row = T["$inferSelect"]> {
  all: (db: Db, where: Partial<Row>) => Row[];
  find: (db: Db, where: Partial<Row>) => Row | undefined;
  insert: (db: Db, row: T["$inferInsert"]) => Row;
  /** Undefined where a row with the same unique key is there already, which is left as it is. */
  insertIfNew: (db: Db, row: T["$inferInsert"]) => Row | undefined;
  /** Adds a row, or writes over the one with its key. Returns the id. */
  save: (db: Db, row: T["$inferInsert"]) => number;
  update: (db: Db, where: Partial<Row>, patch: Partial<Row>) => void;
  /** False when there was none. */
  remove: (db: Db, where: Partial<Row>) => boolean;
}

type Values = Record<string, unknown>;
type Query = Record<"all" | "get" | "run", (values: Values) => never>;

/** Each query is prepared once for its set of columns, and each write outdates what is cached from the table. */
export function createRows<T extends SQLiteTable>(
  typed: T,
  { order = [], key }: { order?: (SQLiteColumn | SQL)[]; key?: SQLiteColumn[] } = {},
): Rows<T> {
  const table: SQLiteTable = typed;
  const columns: Record<string, SQLiteColumn> = getTableColumns(table);
  const column = (name: string) => columns[name] as SQLiteColumn;
  const queries = prepared(() => new Map<string, Query>());

  /** `build` is given the condition for `where`, and a slot for each column that `row` sets. */
  function run(
    db: Db,
    method: keyof Query,
    kind: string,
    [where, row]: object[],
    build: (condition: SQL | undefined, set: Record<string, SQL>) => { prepare: () => unknown },
  ): never {
    const values: Values = {};
    const bind = (name: string, slotName: string, value: unknown): void => {
      values[slotName] = value === null || value === undefined ? null : column(name).mapToDriverValue(value);
    };
    for (const [name, value] of Object.entries(where ?? {})) bind(name, `where ${name}`, value);
    const written = Object.entries(row ?? {}).filter(([name, value]) => value !== undefined && name in columns);
    for (const [name, value] of written) bind(name, name, value);
    const signature = `${kind} ${Object.keys(values).join()}`;
    let query = queries(db).get(signature);
    if (!query) {
      const condition = and(...Object.keys(where ?? {}).map((name) => eq(column(name), slot(`where ${name}`))));
      query = build(condition, slots(written.map(([name]) => name))).prepare() as Query;
      queries(db).set(signature, query);
    }
    if (kind !== "select") noteWrite(db, getTableName(table));
    return query[method](values);
  }
  const select = (db: Db, method: keyof Query, where: object): never =>
    run(db, method, "select", [where], (condition) =>
      db
        .select()
        .from(table)
        .where(condition)
        .orderBy(...order),
    );

  return {
    all: (db, where) => select(db, "all", where),
    find: (db, where) => select(db, "get", where),
    insert: (db, row) => run(db, "get", "insert", [{}, row], (_, set) => db.insert(table).values(set).returning()),
    insertIfNew: (db, row) =>
      run(db, "get", "offer", [{}, row], (_, set) => db.insert(table).values(set).onConflictDoNothing().returning()),
    save: (db, row) => {
      const { lastInsertRowid }: RunResult = run(db, "run", "save", [{}, row], (_, set) => {
        const { id, ...rest } = set;
        const insertion = db.insert(table).values(set);
        return key || id ? insertion.onConflictDoUpdate({ target: key ?? column("id"), set: rest }) : insertion;
      });
      return Object(row).id ?? Number(lastInsertRowid);
    },
    update: (db, where, patch) =>
      run(db, "run", "update", [where, patch], (condition, set) => db.update(table).set(set).where(condition)),
    remove: (db, where) => {
      const { changes }: RunResult = run(db, "run", "remove", [where], (condition) =>
        db.delete(table).where(condition),
      );
      return changes > 0;
    },
  };
}
