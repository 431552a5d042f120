import { groupBy } from "../core/lists.js";
import type { Day } from "./day.js";
import { afterBaseline, type Forecast, learnDay } from "./forecast.js";
import type { Quality } from "./mark.js";
import { type HistoryEntry, marksAmong } from "./replay.js";
import { qualityOf, type Rules } from "./rules.js";
import { mean } from "./summary.js";

export type TopicEntry = HistoryEntry & { topicId: number };

const MARKS_COMPARED = 5;
const LEAST_OF_EACH = 2;
/** Good against a narrow pass is one step of quality, and no cause for worry. */
const TELLING_GAP = 1.5;

/** In order of day, whatever the order given. */
export function byDay(entries: Iterable<TopicEntry>): [Day, TopicEntry[]][] {
  return [...groupBy(entries, ({ day }) => day)].sort(([a], [b]) => a - b);
}

/** A topic counts once a day, by its lowest mark, as a retry is no second test of memory. */
export function learnEntries(
  forecast: Forecast,
  day: Day,
  entries: readonly TopicEntry[],
  rulesOf: (topicId: number) => Rules,
): void {
  const lowest = new Map<number, Quality>();
  for (const entry of entries) {
    if (entry.source === "baseline") continue;
    const { topicId, mark } = entry;
    lowest.set(topicId, Math.min(qualityOf(mark, rulesOf(topicId)), lowest.get(topicId) ?? 5) as Quality);
  }
  const outcomes = [...lowest].map(([topicId, quality]) => ({ topicId, quality }));
  learnDay(forecast, day, outcomes);
  for (const entry of entries) {
    if (entry.source !== "baseline" || lowest.has(entry.topicId)) continue;
    const before = forecast.topics.get(entry.topicId);
    forecast.topics.set(entry.topicId, afterBaseline(forecast, before, entry.baseline.intervalDays, day));
  }
}

/** Whether a topic's latest self-ratings run well above its latest test marks. */
export function isOverrated(history: readonly HistoryEntry[], rules: Rules): boolean {
  const latest = (areRatings: boolean): number[] =>
    marksAmong(history)
      .filter(({ mark }) => (mark.kind === "quality") === areRatings)
      .map(({ mark }) => qualityOf(mark, rules))
      .slice(-MARKS_COMPARED);
  const [ratings, tests] = [latest(true), latest(false)];
  return Math.min(ratings.length, tests.length) >= LEAST_OF_EACH && mean(ratings) - mean(tests) >= TELLING_GAP;
}
