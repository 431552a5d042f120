import { and, eq, getTableColumns, Placeholder, type Query, type SQL } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import { getOrAdd } from "../core/lists.js";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";

// Drizzle writes the SQL and converts each value. Its own way of running a query checks the class of every cell, which
// was a tenth of `/log`, so the statements are run here.

type Values = Record<string, unknown>;
type Method = "all" | "get" | "run";
type Execute = (cells: unknown[]) => never;

/** It writes a query from the condition for `where`, and a slot for each column that `row` sets. */
export type BuildQuery = (db: Db, condition: SQL | undefined, set: Record<string, SQL>) => { toSQL: () => Query };

export type RowQuery = (db: Db, where: object, row?: object) => never;

/** Returns what makes queries on this table. Each is prepared once for each set of columns that it compares and sets. */
export function createRowQueries(table: SQLiteTable): (method: Method, build: BuildQuery) => RowQuery {
  const columns: Record<string, SQLiteColumn> = getTableColumns(table);
  const fields = Object.entries(columns).map(([name, column], index) => ({ name, column, index, bit: 2 ** index }));
  const byName = new Map(fields.map((field) => [field.name, field]));
  const blankRow = Object.fromEntries(fields.map(({ name }) => [name, null]));

  /** Each column has two cells, to be set to and to be compared with. Returns a bit for each column that was given. */
  function encode(values: object, cells: unknown[], isCondition: boolean): number {
    let bits = 0;
    for (const name in values) {
      const [field, value] = [byName.get(name), (values as Values)[name]];
      // To leave out part of a condition would reach rows that were not meant.
      if (!field && isCondition) throw new Error(`No column is named ${name}`);
      if (!field || (value === undefined && !isCondition)) continue;
      cells[2 * field.index + Number(isCondition)] =
        value === undefined || value === null ? null : field.column.mapToDriverValue(value);
      bits += field.bit;
    }
    return bits;
  }

  function decode(cells: unknown[]): Values {
    const row: Values = { ...blankRow };
    for (const { name, column, index } of fields)
      if (cells[index] !== null) row[name] = column.mapFromDriverValue(cells[index]);
    return row;
  }

  function compile(db: Db, method: Method, build: BuildQuery, given: unknown[]): Execute {
    const [compared, set]: [SQL[], Record<string, SQL>] = [[], {}];
    for (const { name, column, index } of fields) {
      if (given[2 * index] !== undefined) set[name] = slot(`${2 * index}`);
      if (given[2 * index + 1] !== undefined) compared.push(eq(column, slot(`${2 * index + 1}`)));
    }
    const { sql, params } = build(db, and(...compared), set).toSQL();
    const statement = db.$client.prepare<unknown[], unknown[]>(sql);
    if (statement.reader) statement.raw();
    const places = params.map((param) => (param instanceof Placeholder ? Number(param.name) : undefined));
    return (cells) => {
      const values = places.map((place, index) => (place === undefined ? params[index] : cells[place]));
      if (method === "run") return statement.run(...values) as never;
      if (method === "all") return statement.all(...values).map(decode) as never;
      const found = statement.get(...values);
      return (found && decode(found)) as never;
    };
  }

  return (method, build) => {
    const statements = prepared(() => new Map<number, Map<number, Execute>>());
    return (db, where, row = {}) => {
      const cells: unknown[] = new Array(2 * fields.length);
      const alike = getOrAdd(statements(db), encode(where, cells, true), () => new Map());
      return getOrAdd<number, Execute>(alike, encode(row, cells, false), () => compile(db, method, build, cells))(
        cells,
      );
    };
  };
}
