import type { Day } from "./day.js";
import { isPass, type Mark, percentOf } from "./mark.js";
import { qualityOf, type Rules } from "./rules.js";

/** One topic on one day, judged by its lowest mark, as the schedule is. */
export interface Sitting {
  passed: boolean;
  /** Absent for a self-rating. */
  percent?: number;
}

export interface TopicMark {
  topicId: number;
  day: Day;
  mark: Mark;
}

/** In the order of `marks`. */
export function sittingsOf(
  marks: readonly TopicMark[],
  rulesOf: (topicId: number) => Rules,
): (Sitting & { topicId: number })[] {
  const lowest = new Map<string, TopicMark & { quality: number; passed: boolean }>();
  for (const entry of marks) {
    const key = `${entry.topicId} ${entry.day}`;
    const quality = qualityOf(entry.mark, rulesOf(entry.topicId));
    if (quality < (lowest.get(key)?.quality ?? Infinity))
      lowest.set(key, { ...entry, quality, passed: isPass(quality) });
  }
  return [...lowest.values()].map(({ topicId, mark, passed }) => ({
    topicId,
    passed,
    percent: mark.kind === "quality" ? undefined : percentOf(mark),
  }));
}
