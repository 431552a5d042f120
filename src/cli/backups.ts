import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Config } from "../config.js";
import { OperatorError } from "../core/operator-error.js";
import { isBackup, restoreBackup, writeBackup } from "../store/backup.js";
import { whileLocked } from "../store/server-lock.js";

export const IF_THE_BOT_RUNS: string = "If the bot has run already, its database is elsewhere: name that with --db.";

export function backup({ databasePath }: Config, named: string): void {
  const isFolder = statSync(named, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(named, `ebbing-${new Date().toISOString().slice(0, 10)}.db`) : named;
  const isReplacing = Boolean(statSync(file, { throwIfNoEntry: false })?.size);
  // An earlier backup may be replaced, but a slip of the name must not cost someone another file.
  if (isReplacing && !isBackup(file))
    throw new OperatorError(
      `${file} exists, and is no backup, or has been used as a database since. Name another file.`,
    );
  writeBackup(databasePath, file);
  console.log(
    `Backed up ${resolve(databasePath)} to ${file}${isReplacing ? ", in place of the backup that was there" : ""}.`,
  );
}

export async function restore({ databasePath }: Config, file: string): Promise<void> {
  const stamp = new Date().toISOString().replace(/\D/g, "");
  const setAside = await whileLocked(databasePath, () => restoreBackup(file, databasePath, stamp));
  const former = setAside
    ? `The database it replaces is ${setAside}, which the bot deletes after a month.`
    : `There was no database there. ${IF_THE_BOT_RUNS}`;
  console.log(`Restored ${resolve(databasePath)} from ${file}. ${former}`);
}
