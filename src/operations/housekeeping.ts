import { once } from "node:events";
import { existsSync } from "node:fs";
import { setImmediate as yieldToCommands } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Log } from "../core/log.js";
import { packageFile } from "../package-file.js";
import { DAY_MS, HOUR_MS, isoDate } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import { backupPrefixOf } from "../store/backup.js";
import { flushLog } from "../store/connection.js";
import { pruneSome } from "../store/pruning.js";
import { purge } from "../store/purge.js";
import { whenUnlocked } from "../store/write-lock.js";
import { settleAllStudents } from "../study/account/recovery.js";
import type { Services } from "../study/core/services.js";
import { removeExpiredCopies, rotateDailyBackups } from "./backup-files.js";

export interface Housekeeping {
  /** Resolves when the round under way has ended. Never rejects. */
  round: () => Promise<void>;
  stop: () => Promise<void>;
}

const WORKER = packageFile("dist/backup-worker.js");

/** Each hour: prunes old rows, and makes the day's backup if there is none yet. */
export function startHousekeeping(services: Services, dailyBackups: number, log: Log): Housekeeping {
  const { db, clock } = services;
  const databasePath = db.$client.name;
  const prefix = backupPrefixOf(databasePath);
  let lastRoundAt: Instant | undefined;
  let isStopped = false;
  let underWay: Promise<void> | undefined;

  async function prune(now: Instant): Promise<void> {
    // An `ebbing import` that was killed while the bot runs would otherwise hold back its student's reminders.
    settleAllStudents(services);
    while (await whenUnlocked(db, () => !isStopped && pruneSome(db, now) > 0)) await yieldToCommands();
    await purge(db, () => isStopped);
    await removeExpiredCopies(databasePath, now);
  }

  async function backUp(): Promise<void> {
    const destination = `${prefix}${isoDate(Math.floor(clock() / DAY_MS))}.db`;
    if (dailyBackups > 0 && !existsSync(destination) && !isStopped) {
      await once(new Worker(WORKER, { workerData: { databasePath, destination }, execArgv: [] }), "exit");
      log.info({ file: destination }, "Backed up");
    }
    await rotateDailyBackups(databasePath, dailyBackups, clock());
  }

  async function work(): Promise<void> {
    // Nothing is deleted on the word of one reading of the clock, which may be far ahead for a moment.
    const agreedTime = lastRoundAt === undefined ? undefined : Math.min(lastRoundAt, clock());
    lastRoundAt = clock();
    if (agreedTime !== undefined)
      await prune(agreedTime).catch((err) => log.error({ err }, "Could not prune old rows"));
    // Another process may have erased a student while a reader kept it from doing this.
    flushLog(db);
    await backUp().catch((err) => log.error({ err }, "Could not back up"));
    underWay = undefined;
  }

  const round = (): Promise<void> => {
    underWay ??= work();
    return underWay;
  };
  const timer = setInterval(round, HOUR_MS);
  return {
    round,
    stop: async () => {
      isStopped = true;
      clearInterval(timer);
      await underWay;
    },
  };
}
