import { setImmediate as nextTurn } from "node:timers/promises";
import type { Db } from "./connection.js";
import { prepared } from "./prepared.js";
import { noteWriteToAll } from "./versions.js";
import { whenUnlocked } from "./write-lock.js";

const runner = prepared((db) => {
  const dataVersion = db.$client.prepare("pragma data_version").pluck();
  let seenVersion: unknown;
  return db.$client.transaction((work: () => unknown) => {
    // It changes when another process commits.
    const version = dataVersion.get();
    if (version !== seenVersion) noteWriteToAll(db);
    seenVersion = version;
    return work();
  });
});

/** Takes the write lock first, so that nothing read inside can be stale. */
export function inTransaction<T>(db: Db, work: () => T): T {
  try {
    return runner(db).immediate(work) as T;
  } catch (error) {
    noteWriteToAll(db);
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
      return whenUnlocked(db, () => inTransaction(db, () => works.map((each) => each())));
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

/** Does the work and takes it all back, to see what it would do. */
export function inRolledBackTransaction<T>(db: Db, work: () => T): T {
  return inTransaction(db, () => {
    db.$client.exec("savepoint trial");
    const result = work();
    db.$client.exec("rollback to trial");
    noteWriteToAll(db);
    return result;
  });
}
