import type { Day } from "./day.js";
import type { Quality } from "./mark.js";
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

/** `marks` come in order of day, and so do the sittings. */
export function sittingsOf(
  marks: readonly TopicMark[],
  rulesOf: (topicId: number) => Rules,
): (Sitting & { topicId: number; day: Day })[] {
  const sittings: (Sitting & { topicId: number; day: Day; quality: Quality })[] = [];
  const latestOfTopic = new Map<number, number>();
  for (const { topicId, day, mark } of marks) {
    const quality = qualityOf(mark, rulesOf(topicId));
    const earlier = latestOfTopic.get(topicId) ?? -1;
    const index = sittings[earlier]?.day === day ? earlier : sittings.length;
    if (quality >= (sittings[index]?.quality ?? Infinity)) continue;
    const percent = mark.kind === "quality" ? undefined : percentOf(mark);
    sittings[index] = { topicId, day, quality, percent, passed: isPass(quality) };
    latestOfTopic.set(topicId, index);
  }
  return sittings;
}
