import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { Refusal } from "../parsing/refusal.js";

export type Db = BetterSQLite3Database & { $client: Sqlite.Database };

const MIGRATIONS_FOLDER = fileURLToPath(new URL("../../drizzle", import.meta.url));
/** The command line shares the file with the running bot. */
const BUSY_TIMEOUT_MS = 5_000;

/** Creates the file if need be, and brings it up to date. */
export function openDatabase(path: string): Db {
  let client: Sqlite.Database | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    client = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
    client.pragma("journal_mode = WAL");
    // A reopened WAL database starts at NORMAL, where a power cut can lose a mark that was acknowledged.
    client.pragma("synchronous = FULL");
    client.pragma("foreign_keys = ON");
    // What a student deletes must not linger in the file's free pages.
    client.pragma("secure_delete = ON");
    migrate(client);
    return drizzle({ client, casing: "snake_case" });
  } catch (error) {
    client?.close();
    const cause = error instanceof Error ? error.message : String(error);
    throw new Refusal(`Cannot use the database ${path} (${cause}). Set DATABASE_PATH or --db to a file you can write.`);
  }
}

/** Empties the write-ahead log, which holds earlier versions of deleted rows. */
export function flushLog(db: Db): void {
  db.$client.pragma("wal_checkpoint(TRUNCATE)");
}

export function closeDatabase(db: Db): void {
  db.$client.close();
}

/** Drizzle's own migrator checks before it locks, so two processes that start together would both run it. */
function migrate(client: Sqlite.Database): void {
  const migrations = readMigrationFiles({ migrationsFolder: MIGRATIONS_FOLDER });
  const version = (): number => client.pragma("user_version", { simple: true }) as number;
  if (version() === migrations.length) return;
  client
    .transaction(() => {
      for (const { sql } of migrations.slice(version())) client.exec(sql.join("\n"));
      client.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}
