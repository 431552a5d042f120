import { percentOf } from "../../scheduling/mark.js";
import type { HistoryEntry } from "../../scheduling/replay.js";
import type { Rules } from "../../scheduling/rules.js";
import { qualityOf } from "../../scheduling/rules.js";
import type { IncomingEntry } from "./bundle.js";

export function isPlaceholder(entry: HistoryEntry): boolean {
  return entry.source === "baseline" && entry.baseline.isPlaceholder === true;
}

/** To the nearest percent, as one file writes 2/3 where its fellow writes 67. */
function valueKey(entry: HistoryEntry): string {
  if (entry.source !== "baseline")
    return entry.mark.kind === "quality" ? `q${entry.mark.quality}` : `${Math.round(percentOf(entry.mark))}`;
  const { ease, repetitions, intervalDays, dueDay } = entry.baseline;
  return [ease, repetitions, intervalDays, dueDay].join();
}

/** Marks from an earlier file that this one no longer has, on days for which it has others. */
export function outdatedEntries<T extends HistoryEntry>(stored: readonly T[], incoming: readonly IncomingEntry[]): T[] {
  const days = new Set(incoming.flatMap(({ source, day }) => (source === "import" ? day : [])));
  const earlier = stored.filter(({ source, day }) => source === "import" && days.has(day));
  return unseenEntries(incoming, earlier);
}

/**
 * Those that `stored` does not hold yet. Each stored entry answers for one, so two equal marks on a day both count.
 * With `rules`, a mark also answers for its quality, which is all that some files keep of it.
 */
export function unseenEntries<T extends IncomingEntry>(
  stored: readonly HistoryEntry[],
  incoming: readonly T[],
  rules?: Rules,
): T[] {
  if (stored.length === 0) return [...incoming];
  const unclaimed = new Map<string, number>();
  const count = (key: string, by: number): unknown => unclaimed.set(key, (unclaimed.get(key) ?? 0) + by);
  for (const entry of stored) {
    const value = valueKey(entry);
    if (entry.source !== "baseline") count(`${entry.day}:${value}`, 1);
    if (rules && entry.source !== "baseline" && entry.mark.kind !== "quality")
      count(`${entry.day}:q${qualityOf(entry.mark, rules)}`, 1);
    if (entry.source !== "test" && entry.source !== "rating") count(value, 1);
  }
  return incoming.filter((entry) => {
    if (isPlaceholder(entry)) return false;
    const key = entry.isUndated || entry.source === "baseline" ? valueKey(entry) : `${entry.day}:${valueKey(entry)}`;
    if (!unclaimed.get(key)) return true;
    count(key, -1);
    return false;
  });
}
