import type { Day } from "../scheduling/day.js";
import { review } from "../scheduling/replay.js";
import { isDayOff } from "./calendar.js";
import { evenlySpread } from "./spread.js";
import { daysWork, type ListEntry, type ListSettings } from "./today.js";
import type { PlannedTopic } from "./topic.js";
import { ASSUMED_QUALITY } from "./workload.js";

export interface PlayedDay<T> {
  day: Day;
  /** Empty on a day off. */
  entries: ListEntry<T>[];
  /** Copies of the given topics, in their order, as they stand that evening. Later days go on to change them. */
  topics: T[];
}

const MISSED_QUALITY = 2;
/** As a share of the usual rate. Misses gather on a student's hard topics, and a plan that spread them promised too little. */
const MISS_RATE_AFTER_A_PASS = 0.5;

/** Does each day's whole list, from today until the day before `endDay`, for a student with this pass rate. */
export function* playForward<T extends PlannedTopic>(
  given: readonly T[],
  settings: ListSettings,
  endDay: Day,
  passRate: number,
): Generator<PlayedDay<T>> {
  const { today, calendar, rules } = settings;
  const topics = given.map((topic) => ({ ...topic }));
  let reviewCount = 0;
  for (let day = today; day < endDay; day++) {
    const entries = isDayOff(calendar, day) ? [] : daysWork(topics, { ...settings, today: day }).required;
    for (const { topic } of entries) {
      const chance = topic.progress?.missRun === 0 ? 1 - (1 - passRate) * MISS_RATE_AFTER_A_PASS : passRate;
      const quality = evenlySpread(reviewCount++) < chance ? ASSUMED_QUALITY : MISSED_QUALITY;
      topic.progress = review(topic.progress, [{ kind: "quality", quality }], day, rules, topic.isKnown);
    }
    yield { day, entries, topics };
  }
}
