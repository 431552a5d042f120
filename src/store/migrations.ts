import type Sqlite from "better-sqlite3";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { OperatorError } from "../core/operator-error.js";
import { packageFile } from "../package-file.js";
import { moveReversalsToJournal } from "./upgrades/journal.js";
import { moveMarksToMarkbook } from "./upgrades/markbook.js";
import { moveQuestionsToRows } from "./upgrades/questions.js";

const migrationsFolder = packageFile("drizzle");

/** What SQL cannot do, by the number of the migration that it follows. */
const STEPS_AFTER: Partial<Record<number, (client: Sqlite.Database) => void>> = {
  14: moveQuestionsToRows,
  16: moveReversalsToJournal,
  17: moveMarksToMarkbook,
};

/** How many migrations the file has had. */
function versionOf(client: Sqlite.Database): number {
  return client.pragma("user_version", { simple: true }) as number;
}

/** Refuses a file that this version must not touch, and only reads it. */
export function checkVersion(client: Sqlite.Database): { version: number; latest: number } {
  const latest = readMigrationFiles({ migrationsFolder }).length;
  const [version, tables] = client.transaction(
    () => [versionOf(client), client.prepare("select name from sqlite_master").pluck().all()] as const,
  )();
  if (version === 0 ? tables.length > 0 : !tables.includes("students")) {
    throw new OperatorError(`${client.name} is another program's database. I have left it untouched.`);
  }
  if (version > latest) {
    throw new OperatorError(
      `${client.name} is from a newer Ebbing (format ${version}; this one reads up to ${latest}). I have left it untouched. Upgrade, or restore an older backup.`,
    );
  }
  return { version, latest };
}

/**
 * Drizzle's own migrator checks before it locks, so two processes that start together would both run it.
 * `finish` does what SQL cannot, in the same transaction.
 */
export function migrate(client: Sqlite.Database, finish: () => void): void {
  const migrations = readMigrationFiles({ migrationsFolder });
  client
    .transaction(() => {
      const pending = migrations.slice(versionOf(client));
      for (const migration of pending) {
        client.exec(migration.sql.join("\n"));
        STEPS_AFTER[migrations.indexOf(migration)]?.(client);
      }
      if (pending.length > 0) finish();
      client.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}
