import { setImmediate as nextTurn } from "node:timers/promises";

/** A process that still holds more than this after a job is replaced. */
export const MOST_KEPT_BYTES: number = 200 * 1024 * 1024;

/** Collecting a job's garbage is much quicker than starting another process, and is often enough. */
export async function measureKeptBytes(): Promise<number> {
  if (process.memoryUsage.rss() > MOST_KEPT_BYTES) {
    await nextTurn();
    // JavaScript keeps the last text that a pattern matched, which may be a whole file.
    /^/.test("");
    globalThis.gc?.();
    // A collection frees its pages in the background, and the next one waits for that.
    globalThis.gc?.();
  }
  return process.memoryUsage.rss();
}
