import type { RunResult } from "better-sqlite3";
import { and, eq, getTableColumns, getTableName, Placeholder, type Query, type SQL } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Db } from "./connection.js";
import { prepared, slot, slots } from "./prepared.js";
import { noteWrite } from "./versions.js";

/** A table's rows, picked by columns that equal the given values. */
export interface Rows<T extends SQLiteTable, Row = T["$inferSelect"]> {
  all: (db: Db, where: Partial<Row>) => Row[];
  find: (db: Db, where: Partial<Row>) => Row | undefined;
  insert: (db: Db, row: T["$inferInsert"]) => Row;
  /** Returns the id, or undefined where a row with the same unique key is there already, which is left as it is. */
  insertIfNew: (db: Db, row: T["$inferInsert"]) => number | undefined;
  /** Adds a row, or writes over the one with its key. Returns the id. */
  save: (db: Db, row: T["$inferInsert"]) => number;
  update: (db: Db, where: Partial<Row>, patch: Partial<Row>) => void;
  /** False when there was none. */
  remove: (db: Db, where: Partial<Row>) => boolean;
}

type Values = Record<string, unknown>;
type Method = "all" | "get" | "run";
type BuildQuery = (condition: SQL | undefined, set: Record<string, SQL>) => { toSQL: () => Query };
type Execute = (where: Values, row: Values) => never;

/** Each query is prepared once for its set of columns, and each write outdates what is cached from the table. */
export function createRows<T extends SQLiteTable>(
  typed: T,
  { order = [], key }: { order?: (SQLiteColumn | SQL)[]; key?: SQLiteColumn[] } = {},
): Rows<T> {
  const table: SQLiteTable = typed;
  const tableName = getTableName(table);
  const columns: Record<string, SQLiteColumn> = getTableColumns(table);
  const fields = Object.entries(columns);
  const column = (name: string) => columns[name] as SQLiteColumn;
  const blankRow = Object.fromEntries(fields.map(([name]) => [name, null]));
  const queries = prepared(() => new Map<string, Execute>());

  function decode(cells: unknown[]): Values {
    const row: Values = { ...blankRow };
    fields.forEach(([name, decoder], index) => {
      if (cells[index] !== null) row[name] = decoder.mapFromDriverValue(cells[index]);
    });
    return row;
  }

  /** Drizzle writes the SQL, but its own binding and decoding check each cell's class, which was a tenth of `/log`. */
  function compile(db: Db, method: Method, { sql, params }: Query): Execute {
    const statement = db.$client.prepare<unknown[], unknown[]>(sql);
    if (statement.reader) statement.raw();
    const binders = params.map((param) => {
      if (!(param instanceof Placeholder)) return () => param;
      const [name = "", isCondition] = param.name.split(" ");
      const encoder = column(name);
      return (where: Values, row: Values) => {
        const value = (isCondition ? where : row)[name] ?? null;
        return value === null ? null : encoder.mapToDriverValue(value);
      };
    });
    return (where, row) => {
      const values = binders.map((bind) => bind(where, row));
      if (method === "run") return statement.run(...values) as never;
      if (method === "all") return statement.all(...values).map(decode) as never;
      const cells = statement.get(...values);
      return (cells && decode(cells)) as never;
    };
  }

  /** `build` is given the condition for `where`, and a slot for each column that `row` sets. */
  function run(db: Db, method: Method, kind: string, [where = {}, row = {}]: object[], build: BuildQuery): never {
    const compared = Object.keys(where);
    const written = Object.keys(row).filter((name) => (row as Values)[name] !== undefined && name in columns);
    const signature = `${kind} ${method} ${compared} ${written}`;
    let execute = queries(db).get(signature);
    if (!execute) {
      const condition = and(...compared.map((name) => eq(column(name), slot(`${name} where`))));
      execute = compile(db, method, build(condition, slots(written)).toSQL());
      queries(db).set(signature, execute);
    }
    if (kind !== "select") noteWrite(db, tableName);
    return execute(where as Values, row as Values);
  }

  const select = (db: Db, method: Method, where: object): never =>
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
    insertIfNew: (db, row) => {
      const { changes, lastInsertRowid }: RunResult = run(db, "run", "offer", [{}, row], (_, set) =>
        db.insert(table).values(set).onConflictDoNothing(),
      );
      return changes > 0 ? Number(lastInsertRowid) : undefined;
    },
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
