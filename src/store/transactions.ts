import { setImmediate as nextTurn } from "node:timers/promises";
import type { Db } from "./connection.js";
import { prepared } from "./prepared.js";
import { noteWriteToAll } from "./versions.js";
import { canBlock, whenUnlocked } from "./write-lock.js";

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
  const depth = depths.get(db) ?? 0;
  depths.set(db, depth + 1);
  try {
    return runner(db).immediate(work) as T;
  } catch (error) {
    noteWriteToAll(db);
    throw error;
  } finally {
    depths.set(db, depth);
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

const depths = new WeakMap<Db, number>();
/** It is longer than the gap between the bot's tries for the lock. */
const PAUSE_MS = 6;

/** Only the outermost transaction can be committed early, and only a process that may block can wait to go on. */
export function canReleaseLock(db: Db): boolean {
  return depths.get(db) === 1 && canBlock(db);
}

/** Commits what has been written so far, lets other processes write while `read` runs, and takes the lock again. */
export function withLockReleased<T>(db: Db, read: () => T): T {
  db.$client.exec("commit");
  const result = read();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
  db.$client.exec("begin immediate");
  return result;
}
