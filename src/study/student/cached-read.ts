import { type CachedTable, versionOf } from "../../store/versions.js";
import { dbOf, type HasServices } from "./database.js";

export interface CachedRead<C, T> {
  (context: C): T;
  /** For a write that also mends the cached value, which then need not be read again. */
  writeThrough: <R>(context: C, write: (value: T) => R) => R;
}

/** Reads once for each context, and again after any write to `tables` or any change of `keyOf`. */
export function cachedRead<C extends HasServices, T>(
  tables: readonly CachedTable[],
  read: (context: C) => T,
  keyOf: (context: C) => number = () => 0,
): CachedRead<C, T> {
  const cache = new WeakMap<C, { version: number; key: number; value: T }>();
  const current = (context: C) => {
    const [version, key] = [versionOf(dbOf(context), tables), keyOf(context)];
    let entry = cache.get(context);
    if (entry?.version !== version || entry.key !== key) {
      entry = { version, key, value: read(context) };
      cache.set(context, entry);
    }
    return entry;
  };
  return Object.assign((context: C) => current(context).value, {
    writeThrough: <R>(context: C, write: (value: T) => R): R => {
      const entry = current(context);
      const result = write(entry.value);
      entry.version = versionOf(dbOf(context), tables);
      return result;
    },
  });
}
