import type { Day } from "./day.js";
import { afterBaseline, type Forecast, learnDay } from "./forecast.js";
import type { Quality } from "./mark.js";
import type { HistoryEntry } from "./replay.js";
import { qualityOf, type Rules } from "./rules.js";
import { mean } from "./summary.js";

export type TopicEntry = HistoryEntry & { topicId: number };

const MARKS_COMPARED = 5;
const LEAST_OF_EACH = 2;
/** Good against a narrow pass is one step of quality, and no cause for worry. */
const TELLING_GAP = 1.5;

/** In order of day, whatever the order given. */
export function byDay(entries: Iterable<TopicEntry>): [Day, TopicEntry[]][] {
  const days = new Map<Day, TopicEntry[]>();
  for (const entry of entries) if (!days.get(entry.day)?.push(entry)) days.set(entry.day, [entry]);
  return [...days].sort(([a], [b]) => a - b);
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
    if (entry.source !== "baseline")
      lowest.set(
        entry.topicId,
        Math.min(qualityOf(entry.mark, rulesOf(entry.topicId)), lowest.get(entry.topicId) ?? 5) as Quality,
      );
  }
  learnDay(
    forecast,
    day,
    [...lowest].map(([topicId, quality]) => ({ topicId, quality })),
  );
  for (const entry of entries) {
    if (entry.source !== "baseline" || lowest.has(entry.topicId)) continue;
    forecast.topics.set(
      entry.topicId,
      afterBaseline(forecast, forecast.topics.get(entry.topicId), entry.baseline.intervalDays, day),
    );
  }
}

/** Whether a topic's latest self-ratings run well above its latest test marks. */
export function isOverrated(history: readonly HistoryEntry[], rules: Rules): boolean {
  const latest = (areRatings: boolean): number[] =>
    history
      .flatMap((entry) =>
        entry.source !== "baseline" && (entry.mark.kind === "quality") === areRatings
          ? qualityOf(entry.mark, rules)
          : [],
      )
      .slice(-MARKS_COMPARED);
  const [ratings, tests] = [latest(true), latest(false)];
  return Math.min(ratings.length, tests.length) >= LEAST_OF_EACH && mean(ratings) - mean(tests) >= TELLING_GAP;
}
