import { type CachedTable, countAllWrites, versionOf } from "../../store/versions.js";
import { dbOf, type HasServices } from "./database.js";

export const CACHE: unique symbol = Symbol("cache");

interface Cached<T> {
  version: number;
  key: number;
  value: T;
  /** The count of all writes when it was last found to be current. */
  checkedAt: number;
}

/** In the context and not in a WeakMap, whose entries would outlive it until the next full collection. */
export interface HasCache extends HasServices {
  readonly [CACHE]: Map<unknown, unknown>;
}

export interface CachedRead<C, T> {
  (context: C): T;
  /** For a write that also mends the cached value, which then need not be read again. */
  writeThrough: <R>(context: C, write: (value: T) => R) => R;
  /** For a write whose outcome is known, which then need not be read back. Call it straight after the write. */
  replace: (context: C, value: T) => void;
}

/** Reads once for each context, and again after any write to `tables` or one that changes what `keyOf` gives. */
export function cachedRead<C extends HasCache, T>(
  tables: readonly CachedTable[],
  read: (context: C) => T,
  keyOf: (context: C) => number = () => 0,
): CachedRead<C, T> {
  const current = (context: C): Cached<T> => {
    const checkedAt = countAllWrites();
    let entry = context[CACHE].get(read) as Cached<T> | undefined;
    if (entry?.checkedAt === checkedAt) return entry;
    const version = versionOf(dbOf(context), tables);
    const key = keyOf(context);
    if (entry?.version !== version || entry.key !== key) {
      entry = { version, key, value: read(context), checkedAt };
      context[CACHE].set(read, entry);
    }
    entry.checkedAt = checkedAt;
    return entry;
  };
  return Object.assign((context: C) => current(context).value, {
    writeThrough: <R>(context: C, write: (value: T) => R): R => {
      const entry = current(context);
      const result = write(entry.value);
      entry.version = versionOf(dbOf(context), tables);
      return result;
    },
    replace: (context: C, value: T): void => {
      context[CACHE].set(read, {
        version: versionOf(dbOf(context), tables),
        key: keyOf(context),
        value,
        checkedAt: countAllWrites(),
      });
    },
  });
}
