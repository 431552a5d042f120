import type { ColumnRole } from "../../../parsing/column-roles.js";
import type { Column } from "./values.js";

type Test = (column: Column) => boolean;

/** Roles on their way to being given. A column keeps the first that it gets. */
export interface Assignment {
  /** Those with no role yet. */
  free: (test?: Test) => Column[];
  /** The free column with the likeliest of these headings. */
  headed: (names: readonly string[], fits?: Test) => Column | undefined;
  holder: (role: ColumnRole) => Column | undefined;
  /** Does nothing if the role is taken, unless several columns are given. A test gives all the free ones that pass it. */
  give: (role: ColumnRole, columns: Column | Column[] | Test | undefined) => void;
  /** The same, where only the values suggest it, so that the student should be asked. */
  suppose: Assignment["give"];
  release: (column: Column) => void;
  finish: () => { roles: ColumnRole[]; isSure: boolean };
}

/** Where the student has `given` some roles, the other columns get only those that are sure. */
export function createAssignment(columns: readonly Column[], given: ReadonlyMap<number, ColumnRole>): Assignment {
  const roles = new Map(given);
  let isSure = true;
  const free: Assignment["free"] = (test = () => true) =>
    columns.filter((column) => !roles.has(column.index) && test(column));
  const holder: Assignment["holder"] = (role) => columns.find(({ index }) => roles.get(index) === role);
  const give: Assignment["give"] = (role, wanted) => {
    const chosen = typeof wanted === "function" ? free(wanted) : wanted;
    if (!chosen || (holder(role) && !Array.isArray(chosen))) return;
    for (const { index } of [chosen].flat()) roles.set(index, role);
  };
  return {
    free,
    holder,
    give,
    headed: (names, fits) => names.flatMap((wanted) => free(fits).filter(({ name }) => name === wanted))[0],
    suppose: (role, chosen) => {
      if (given.size > 0) return;
      const before = roles.size;
      give(role, chosen);
      isSure &&= roles.size === before;
    },
    release: ({ index }) => given.has(index) || roles.delete(index),
    finish: () => ({ roles: columns.map(({ index }) => roles.get(index) ?? "skip"), isSure }),
  };
}
