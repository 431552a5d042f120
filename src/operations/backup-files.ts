import { existsSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { DAY_MS, isoDate } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import { latestDayAnywhere } from "../scheduling/study-day.js";
import { backupPrefixOf } from "../store/backup.js";

// These touch only files that Ebbing could have made.

/** What students have deleted since is still in a copy, and the privacy page promises that it goes within 30 days. */
const COPY_DAYS = 29;
/** No copy takes this long to write. */
const PARTIAL_DAYS = 1;

/** The paths that start with `prefix`, and whose rest matches, in order. */
async function pathsAfter(prefix: string, rest: RegExp): Promise<string[]> {
  const [folder, start] = [dirname(prefix), basename(prefix)];
  const names = existsSync(folder) ? await readdir(folder) : [];
  const matching = names.filter((name) => name.startsWith(start) && rest.test(name.slice(start.length)));
  return matching.sort().map((name) => join(folder, name));
}

/** With backups off, the daily ones are left as they are. */
export async function rotateDailyBackups(databasePath: string, keptCount: number, now: Instant): Promise<void> {
  if (keptCount === 0) return;
  const prefix = backupPrefixOf(databasePath);
  const paths = await pathsAfter(prefix, /^\d{4}-\d\d-\d\d\.db$/);
  // One that a wrong clock dated in the future counts as the oldest, or it would stay until that date.
  const isAhead = (path: string): boolean => path > `${prefix}${isoDate(latestDayAnywhere(now))}.db`;
  const oldestFirst = [...paths.filter(isAhead), ...paths.filter((path) => !isAhead(path))];
  for (const path of oldestFirst.slice(0, -keptCount)) await rm(path);
}

/** The copies made before an upgrade or a restore, and those that a crash left unfinished. */
export async function removeExpiredCopies(databasePath: string, now: Instant): Promise<void> {
  const prefix = backupPrefixOf(databasePath);
  async function removeAfter(days: number, start: string, rest: RegExp): Promise<void> {
    for (const path of await pathsAfter(start, rest)) if (now - (await madeAt(path)) > days * DAY_MS) await rm(path);
  }
  await removeAfter(COPY_DAYS, prefix, /^before-upgrade-\d+\.db$/);
  await removeAfter(COPY_DAYS, databasePath, /^\.before-restore-\d+(-wal|-shm)?$/);
  await removeAfter(PARTIAL_DAYS, prefix, /\.\d+\.partial(-journal)?$/);
  await removeAfter(PARTIAL_DAYS, databasePath, /^\.incoming(\.\d+\.partial(-journal)?)?$/);
}

/** A database that was set aside keeps its old times, and has the time of the restore in its name. */
async function madeAt(path: string): Promise<Instant> {
  const [, date] = /\.before-restore-(\d{8})\d*(-wal|-shm)?$/.exec(path) ?? [];
  return date ? Date.parse(date.replace(/(....)(..)(..)/, "$1-$2-$3")) : (await stat(path)).mtimeMs;
}
