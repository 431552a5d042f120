import { once } from "node:events";
import { existsSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setImmediate as yieldToCommands } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import cron from "node-cron";
import type { Log } from "../core/log.js";
import { DAY_MS, isoDate, MINUTE_MS } from "../scheduling/day.js";
import { backupPrefixOf } from "../store/backup.js";
import { pruneSome } from "../store/pruning.js";
import type { Services } from "../study/services.js";

export interface Housekeeping {
  /** Resolves when the round under way has ended. Never rejects. */
  round: () => Promise<void>;
  stop: () => Promise<void>;
}

/** A worker runs built code, so this goes by way of the package's root, which is as far from `src` as from `dist`. */
const WORKER = new URL("../../dist/operations/backup-worker.js", import.meta.url);
/** What students have deleted since is still in it, so it does not stay for ever. */
const UPGRADE_BACKUP_DAYS = 30;

/** Each hour: prunes old rows, and makes the day's backup if there is none yet. */
export function startHousekeeping({ db, clock }: Services, dailyBackups: number, log: Log): Housekeeping {
  const databasePath = db.$client.name;
  const prefix = backupPrefixOf(databasePath);
  let isStopped = false;
  let underWay: Promise<void> | undefined;

  async function prune(): Promise<void> {
    while (!isStopped && pruneSome(db, clock()) > 0) await yieldToCommands();
  }

  async function backUp(): Promise<void> {
    const destination = `${prefix}${isoDate(Math.floor(clock() / DAY_MS))}.db`;
    if (dailyBackups > 0 && !existsSync(destination) && !isStopped) {
      await once(new Worker(WORKER, { workerData: { databasePath, destination }, execArgv: [] }), "exit");
      log.info({ file: destination }, "Backed up");
    }
    await rotate(prefix, dailyBackups);
  }

  async function work(): Promise<void> {
    await prune().catch((err) => log.error({ err }, "Could not prune old rows"));
    await backUp().catch((err) => log.error({ err }, "Could not back up"));
    underWay = undefined;
  }

  const round = (): Promise<void> => {
    underWay ??= work();
    return underWay;
  };
  // Off the hour, when most reminders go.
  const task = cron.schedule("17 * * * *", round, { timezone: "UTC", missedExecutionTolerance: MINUTE_MS });
  return {
    round,
    stop: async () => {
      isStopped = true;
      await task.destroy();
      await underWay;
    },
  };
}

/** Touches only files that it could have made. With backups off, the daily ones are left as they are. */
async function rotate(prefix: string, dailyBackups: number): Promise<void> {
  const folder = dirname(prefix);
  if (!existsSync(folder)) return;
  const names = (await readdir(folder)).filter((name) => name.startsWith(basename(prefix))).sort();
  const matching = (pattern: RegExp): string[] =>
    names.filter((name) => pattern.test(name.slice(basename(prefix).length))).map((name) => join(folder, name));
  const surplus = dailyBackups > 0 ? matching(/^\d{4}-\d\d-\d\d\.db$/).slice(0, -dailyBackups) : [];
  for (const path of [...surplus, ...matching(/^\d{4}-\d\d-\d\d\.db\.\d+\.partial/)]) await rm(path);
  for (const path of matching(/^before-upgrade-\d+\.db$/)) {
    if (Date.now() - (await stat(path)).mtimeMs > UPGRADE_BACKUP_DAYS * DAY_MS) await rm(path);
  }
}
