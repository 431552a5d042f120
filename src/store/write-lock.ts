import { setTimeout as sleep } from "node:timers/promises";
import type { Db } from "./connection.js";

/** No write of ours holds the lock for long, so this is for another program that has the file open. */
export const LONGEST_LOCK_MS: number = 8_000;
const PROBE_GAP_MS = 2;
const PROBES_IN_A_ROW = 25;

export function isLockedOut(error: unknown): boolean {
  return /^SQLITE_BUSY/.test(Object(error).code);
}

/** SQLite waits for a lock by blocking the event loop. A process that serves many people uses `whenUnlocked` instead. */
export function neverBlockOnLocks(db: Db): void {
  db.$client.pragma("busy_timeout = 0");
}

/** Runs `work`, and again from its start each time that another connection's write was in its way. */
export async function whenUnlocked<T>(db: Db, work: () => T | Promise<T>, longestWaitMs = LONGEST_LOCK_MS): Promise<T> {
  let deadline: number | undefined;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      deadline ??= performance.now() + longestWaitMs;
      if (!isLockedOut(error) || performance.now() > deadline) throw error;
      await sharedProbe(db);
    }
  }
}

const probes = new WeakMap<Db, Promise<void>>();

/** However many are waiting, one of them tries the lock. */
function sharedProbe(db: Db): Promise<void> {
  const shared = probes.get(db) ?? probe(db).finally(() => probes.delete(db));
  probes.set(db, shared);
  return shared;
}

async function probe({ $client: client }: Db): Promise<void> {
  for (let count = 0; count < PROBES_IN_A_ROW; count++) {
    await sleep(PROBE_GAP_MS);
    try {
      client.exec("begin immediate; rollback");
      return;
    } catch (error) {
      if (!isLockedOut(error)) throw error;
    }
  }
}

export function lockedOutError(): Error {
  return Object.assign(new Error("Another change to this student is under way"), { code: "SQLITE_BUSY" });
}

export function canBlock(db: Db): boolean {
  return db.$client.pragma("busy_timeout", { simple: true }) !== 0;
}
