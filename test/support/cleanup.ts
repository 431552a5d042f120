import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const cleanups: (() => unknown)[] = [];

export function onCleanup(cleanup: () => unknown) {
  cleanups.push(cleanup);
}

/** Latest first. Every one runs, and then the first failure is thrown. */
export async function runCleanups() {
  const failures: unknown[] = [];
  for (const cleanup of cleanups.splice(0).reverse()) {
    await Promise.resolve()
      .then(cleanup)
      .catch((error) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "ebbing-"));
  onCleanup(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
