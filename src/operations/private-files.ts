import { chmodSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { backupPrefixOf } from "../store/backup.js";

const [GROUP, OTHERS] = [0o070, 0o007];
/** A file that is someone else's, or on a disk with no such rights, is left as it is. */
export function makePrivate(path: string, keepsGroup = false): void {
  try {
    const { mode } = statSync(path);
    const denied = keepsGroup ? OTHERS : GROUP | OTHERS;
    if (mode & denied) chmodSync(path, mode & 0o777 & ~denied);
  } catch {
    // The file is missing, or cannot be changed, and neither should stop the bot.
  }
}

/** Earlier releases let every user read what they wrote. The folders may hold other programs' files, which are left. */
export function makeDataPrivate(databasePath: string, savedNames: readonly string[]): void {
  const [folder, prefix] = [dirname(databasePath), backupPrefixOf(databasePath)];
  function within(own: string, isOurs: (name: string) => boolean): string[] {
    try {
      return readdirSync(own).flatMap((name) => (isOurs(name) ? join(own, name) : []));
    } catch {
      return [];
    }
  }
  const paths = [
    ...within(folder, (name) => name.startsWith(basename(databasePath))),
    ...within(dirname(prefix), (name) => name.startsWith(basename(prefix))),
    ...within(join(folder, "files"), (name) => savedNames.includes(name.replace(/-\d+(?=\.)|\.gz$/g, ""))),
  ];
  for (const path of paths) makePrivate(path);
}
