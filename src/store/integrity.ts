import type Sqlite from "better-sqlite3";

/** What SQLite finds wrong with the file. Empty when it is sound. */
export function damageIn(client: Sqlite.Database): string[] {
  try {
    const faults = client.prepare("pragma integrity_check(5)").pluck().all() as string[];
    const orphans = client.prepare(`select distinct "table" from pragma_foreign_key_check`).pluck().all();
    return [
      ...faults.filter((fault) => fault !== "ok"),
      ...orphans.map((table) => `rows of ${table} belong to nothing`),
    ];
  } catch (error) {
    return [Object(error).message];
  }
}
