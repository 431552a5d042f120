import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { OperatorError } from "../core/operator-error.js";
import type { Db } from "./connection.js";
import { unusableError } from "./connection.js";
import { isLockedOut } from "./write-lock.js";

/** The lock is the system's, so it ends with the process, however that ends. */
function lockFile(path: string, timeoutMs: number, fileMustExist = false): Sqlite.Database {
  const lock = new Sqlite(path, { timeout: timeoutMs, fileMustExist });
  try {
    return lock.exec("pragma journal_mode = memory; begin exclusive");
  } catch (error) {
    lock.close();
    throw error;
  }
}

/** Runs `work` as the database's only server. */
export async function whileLocked<T>(databasePath: string, work: () => T | Promise<T>): Promise<T> {
  let lock: Sqlite.Database;
  try {
    mkdirSync(dirname(databasePath), { recursive: true });
    lock = lockFile(`${existsSync(databasePath) ? realpathSync(databasePath) : databasePath}.lock`, 0);
  } catch (error) {
    if (!isLockedOut(error)) throw unusableError(databasePath, error);
    throw new OperatorError(`Another Ebbing is already serving ${databasePath}. Stop it first.`);
  }
  try {
    return await work();
  } finally {
    lock.close();
  }
}

const lockPathOf = (db: Db, changeId: number): string => `${realpathSync(db.$client.name)}.${changeId}.lock`;

/** It neither makes nor removes the file, which another process may be about to lock. */
export function isChangeLocked(db: Db, changeId: number): boolean {
  try {
    lockFile(lockPathOf(db, changeId), 0, true).close();
    return false;
  } catch (error) {
    return isLockedOut(error);
  }
}

/** Whoever works on a change in stages holds this, so a change whose lock can be had was abandoned. Returns what frees it. */
export function lockChange(db: Db, changeId: number, timeoutMs: number): () => void {
  const path = lockPathOf(db, changeId);
  const lock = lockFile(path, timeoutMs);
  return () => {
    lock.close();
    try {
      unlinkSync(path);
    } catch {
      // Windows will not remove a file that another process is waiting for, and that process removes it in its turn.
    }
  };
}
