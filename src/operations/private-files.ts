import { chmodSync, existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { backupPrefixOf } from "../store/backup.js";

const [GROUP, OTHERS] = [0o070, 0o007];
const EXPORTS =
  /^(ebbing|marks|plan|course|retention-data|spaced-repetition|anki)[\w-]*\.(json|csv|ics|txt)(\.gz)?$|\.png$/;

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
export function makeDataPrivate(databasePath: string): void {
  const [folder, prefix] = [dirname(databasePath), backupPrefixOf(databasePath)];
  const within = (own: string, isOurs: (name: string) => boolean): string[] =>
    existsSync(own) ? readdirSync(own).flatMap((name) => (isOurs(name) ? join(own, name) : [])) : [];
  const paths = [
    ...within(folder, (name) => name.startsWith(basename(databasePath))),
    ...within(dirname(prefix), (name) => name.startsWith(basename(prefix))),
    ...within(join(folder, "files"), (name) => EXPORTS.test(name)),
  ];
  for (const path of paths) makePrivate(path);
}
