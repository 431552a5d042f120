import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
} from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import Sqlite from "better-sqlite3";
import { OperatorError } from "../core/operator-error.js";
import { damageIn } from "./integrity.js";
import { checkVersion } from "./migrations.js";

const COMPANIONS = ["", "-wal", "-shm"];
const WRITE_VERSION_OFFSET = 18;

/** The path that every automatic backup of this database starts with. */
export function backupPrefixOf(databasePath: string): string {
  const { dir, name } = parse(databasePath);
  return join(dir, "backups", `${name}-`);
}

function reading<T>(path: string, read: (client: Sqlite.Database) => T): T {
  if (!existsSync(path)) throw new OperatorError(`There is no database at ${path}.`);
  const client = new Sqlite(path, { readonly: true });
  try {
    return read(client);
  } finally {
    client.close();
  }
}

function checkDistinct(one: string, other: string): void {
  if (existsSync(one) && existsSync(other) && realpathSync(one) === realpathSync(other)) {
    throw new OperatorError(`${other} is the database itself. Name another file.`);
  }
}

/** A database that Ebbing has worked on keeps a write-ahead log, which its header shows. A backup does not. */
export function isBackup(path: string): boolean {
  const [file, writeVersion] = [openSync(path, "r"), Buffer.alloc(1)];
  readSync(file, writeVersion, { position: WRITE_VERSION_OFFSET });
  closeSync(file);
  if (writeVersion[0] !== 1) return false;
  try {
    return reading(path, checkVersion).version > 0;
  } catch {
    return false;
  }
}

/** One moment's copy, which holds up no writer. It takes its name only once it is whole and on the disk. */
export function writeBackup(databasePath: string, destination: string): void {
  checkDistinct(databasePath, destination);
  const partial = `${destination}.${process.pid}.partial`;
  try {
    reading(databasePath, (client) => {
      mkdirSync(dirname(destination), { recursive: true });
      // An earlier copy that a crash cut short would otherwise stay for ever.
      for (const name of readdirSync(dirname(destination))) {
        if (/^(.*)\.\d+\.partial$/.exec(name)?.[1] === basename(destination)) rmSync(join(dirname(destination), name));
      }
      client.prepare("vacuum into ?").run(partial);
    });
    const file = openSync(partial, "r+");
    fsyncSync(file);
    closeSync(file);
    renameSync(partial, destination);
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    throw error instanceof OperatorError
      ? error
      : new OperatorError(`Cannot copy ${databasePath} to ${destination} (${Object(error).message}).`);
  }
}

/** Checks the backup before it moves anything. Returns where the former database now is, if there was one. */
export function restoreBackup(backupPath: string, databasePath: string, stamp: string): string | undefined {
  checkDistinct(databasePath, backupPath);
  reading(backupPath, (client) => {
    const [damage] = damageIn(client);
    if (damage)
      throw new OperatorError(`${backupPath} is damaged, or is no database (${damage}). Nothing has changed.`);
    if (checkVersion(client).version === 0) throw new OperatorError(`${backupPath} is empty. Nothing has changed.`);
  });
  const incoming = `${databasePath}.incoming`;
  writeBackup(backupPath, incoming);
  const setAside = existsSync(databasePath) ? `${databasePath}.before-restore-${stamp}` : undefined;
  for (const suffix of COMPANIONS.filter((each) => existsSync(databasePath + each))) {
    // A log left behind would be played into the restored file.
    if (setAside) renameSync(databasePath + suffix, setAside + suffix);
    else rmSync(databasePath + suffix);
  }
  renameSync(incoming, databasePath);
  return setAside;
}
