import { existsSync, mkdirSync, statfsSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { OperatorError } from "../core/operator-error.js";
import { backupPrefixOf, writeBackup } from "./backup.js";
import { checkVersion, migrate } from "./migrations.js";
import { refillProgress } from "./refill-progress.js";
import { LONGEST_LOCK_MS } from "./write-lock.js";

export type Db = BetterSQLite3Database & { $client: Sqlite.Database };

const LARGEST_IDLE_LOG_BYTES = 16 * 1024 * 1024;
const FLUSH_RETRY_MS = 500;
const FEWEST_FREE_BYTES = 1024 * 1024;

/** Creates the file if need be, and brings it up to date. */
export function openDatabase(path: string): Db {
  let client: Sqlite.Database | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    client = new Sqlite(path, { timeout: LONGEST_LOCK_MS });
    const { version, latest } = checkVersion(client);
    client.pragma("journal_mode = WAL");
    // A reopened WAL database starts at NORMAL, where a power cut can lose a mark that was acknowledged.
    client.pragma("synchronous = FULL");
    // On macOS an ordinary fsync stops at the drive's own cache. Other systems ignore this.
    client.pragma("fullfsync = ON");
    client.pragma("foreign_keys = ON");
    // In KiB. It holds the largest deck's cards. The system caches the file too, so more would speed only the largest boards.
    client.pragma("cache_size = -8000");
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
    : /^(SQLITE_FULL|ENOSPC|EDQUOT)/.test(code) || isDiskFull(dirname(path))
      ? "Its disk is full. Free some space, and start again."
      : "Set DATABASE_PATH or --db to a file you can write.";
  return new OperatorError(`Cannot use the database ${path} (${message}). ${fix}`);
}

/** SQLite reports a full disk as an I/O error while it opens a file. */
function isDiskFull(folder: string): boolean {
  if (!existsSync(folder)) return false;
  const { bavail, blocks, bsize } = statfsSync(folder);
  return blocks > 0 && bavail * bsize < FEWEST_FREE_BYTES;
}

/**
 * Empties the write-ahead log into the file, after which neither holds a deleted row. While another connection's
 * reading prevents that, it returns false and keeps trying.
 */
export function flushLog(db: Db): boolean {
  const client = db.$client;
  if (!client.open) return false;
  const timeoutMs = client.pragma("busy_timeout", { simple: true });
  client.pragma("busy_timeout = 0");
  let isFlushed = false;
  try {
    isFlushed = client.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
  } catch {
    // A full disk may have room by the next try.
  }
  client.pragma(`busy_timeout = ${timeoutMs}`);
  clearTimeout(flushRetries.get(db));
  if (!isFlushed) flushRetries.set(db, setTimeout(flushLog, FLUSH_RETRY_MS, db).unref());
  return isFlushed;
}

const flushRetries = new WeakMap<Db, NodeJS.Timeout>();

export function closeDatabase(db: Db): void {
  db.$client.close();
}
