import { MINUTE_MS } from "../scheduling/day.js";
import type { Clock } from "../scheduling/study-day.js";

/** Counts each user's commands in the minute since their first, and returns the count so far. */
export function createCommandCounter(clock: Clock): (user: string) => number {
  const windows = new Map<string, { endsAt: number; count: number }>();
  return (user) => {
    const now = clock();
    // A Map keeps insertion order, so the windows that have ended are all at the front.
    for (const [key, { endsAt }] of windows) {
      if (endsAt > now) break;
      windows.delete(key);
    }
    const window = windows.get(user) ?? { endsAt: now + MINUTE_MS, count: 0 };
    windows.set(user, window);
    return ++window.count;
  };
}
