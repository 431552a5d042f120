import { resolve } from "node:path";
import type { Config } from "../config.js";
import { restoreBackup, writeBackup } from "../store/backup.js";
import { whileLocked } from "../store/server-lock.js";

export const IF_THE_BOT_RUNS: string = "If the bot has run already, its database is elsewhere: name that with --db.";

export function backup({ databasePath }: Config, file: string): void {
  writeBackup(databasePath, file);
  console.log(`Backed up ${resolve(databasePath)} to ${file}.`);
}

export async function restore({ databasePath }: Config, file: string): Promise<void> {
  const stamp = new Date().toISOString().replace(/\D/g, "");
  const setAside = await whileLocked(databasePath, () => restoreBackup(file, databasePath, stamp));
  const former = setAside
    ? `The database it replaces is ${setAside}, which the bot deletes after a month.`
    : `There was no database there. ${IF_THE_BOT_RUNS}`;
  console.log(`Restored ${resolve(databasePath)} from ${file}. ${former}`);
}
