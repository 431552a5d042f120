import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { OperatorError } from "../core/operator-error.js";
import { backupPrefixOf, writeBackup } from "./backup.js";
import { checkVersion, migrate } from "./migrations.js";
import { refillProgress } from "./refill-progress.js";
import { BUSY_TIMEOUT_MS } from "./transactions.js";

export type Db = BetterSQLite3Database & { $client: Sqlite.Database };

const LARGEST_IDLE_LOG_BYTES = 16 * 1024 * 1024;

/** Creates the file if need be, and brings it up to date. */
export function openDatabase(path: string): Db {
  let client: Sqlite.Database | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    client = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
    const { version, latest } = checkVersion(client);
    client.pragma("journal_mode = WAL");
    // A reopened WAL database starts at NORMAL, where a power cut can lose a mark that was acknowledged.
    client.pragma("synchronous = FULL");
    client.pragma("foreign_keys = ON");
    // What a student deletes must not linger in the file's free pages.
    client.pragma("secure_delete = ON");
    client.pragma(`journal_size_limit = ${LARGEST_IDLE_LOG_BYTES}`);
    if (version > 0 && version < latest) writeBackup(path, `${backupPrefixOf(path)}before-upgrade-${version}.db`);
    const db = drizzle({ client, casing: "snake_case" });
    if (version < latest) migrate(client, () => refillProgress(db));
    return db;
  } catch (error) {
    client?.close();
    throw error instanceof OperatorError ? error : unusableError(path, error);
  }
}

export function unusableError(path: string, error: unknown): OperatorError {
  const { code, message } = Object(error);
  const fix = /^SQLITE_CORRUPT/.test(code)
    ? "Put a backup in its place with ebbing restore."
    : "Set DATABASE_PATH or --db to a file you can write.";
  return new OperatorError(`Cannot use the database ${path} (${message}). ${fix}`);
}

/** Empties the write-ahead log, which holds earlier versions of deleted rows. It waits for no reader. */
export function flushLog({ $client: client }: Db): void {
  client.pragma("busy_timeout = 0");
  try {
    client.pragma("wal_checkpoint(TRUNCATE)");
  } finally {
    client.pragma(`busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }
}

export function closeDatabase(db: Db): void {
  db.$client.close();
}
