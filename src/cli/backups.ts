import type { Config } from "../config.js";
import { restoreBackup, writeBackup } from "../store/backup.js";
import { whileLocked } from "../store/lock.js";

export function backup({ databasePath }: Config, file: string): void {
  writeBackup(databasePath, file);
  console.log(`Backed up ${databasePath} to ${file}.`);
}

export async function restore({ databasePath }: Config, file: string): Promise<void> {
  const stamp = new Date().toISOString().replace(/\D/g, "");
  const setAside = await whileLocked(databasePath, () => restoreBackup(file, databasePath, stamp));
  console.log(
    `Restored ${databasePath} from ${file}.${setAside ? ` The database it replaces is ${setAside}: delete that once all is well.` : ""}`,
  );
}
