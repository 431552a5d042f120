import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { OperatorError } from "../core/operator-error.js";
import { unusableError } from "./connection.js";

/** Runs `work` as the database's only server. The lock is the system's, so it ends with the process, however that ends. */
export async function whileLocked<T>(databasePath: string, work: () => T | Promise<T>): Promise<T> {
  let lock: Sqlite.Database | undefined;
  try {
    mkdirSync(dirname(databasePath), { recursive: true });
    lock = new Sqlite(`${existsSync(databasePath) ? realpathSync(databasePath) : databasePath}.lock`, { timeout: 0 });
    lock.exec("pragma journal_mode = memory; begin exclusive");
  } catch (error) {
    lock?.close();
    if (Object(error).code !== "SQLITE_BUSY") throw unusableError(databasePath, error);
    throw new OperatorError(`Another Ebbing is already serving ${databasePath}. Stop it first.`);
  }
  try {
    return await work();
  } finally {
    lock.close();
  }
}
