import { type Day, fallsOn } from "../scheduling/day.js";
import type { StudyDay } from "./points.js";
import { hasWork, type ListSettings } from "./today.js";
import { isStarted, type PlannedTopic } from "./topic.js";

/** A weekend. Any more, and resting would earn as much as revising. */
const REST_DAYS_RUNNING = 2;

/**
 * Finds the last day running that asks for nothing and that a saved day covers. Those up to `settledDay` are known to
 * be free. What is put off or paused is still asked for, so neither earns anything.
 */
export function lastFreeDay(
  { day: finishedDay, savedDays }: StudyDay,
  settledDay: Day,
  topics: readonly PlannedTopic[],
  firstCardDay: Day | undefined,
  settings: ListSettings,
): Day {
  if (firstCardDay === undefined && !topics.some(isStarted)) return settledDay;
  const owed = topics.map((topic) =>
    topic.notBeforeDay !== null && isStarted(topic) ? { ...topic, notBeforeDay: null } : topic,
  );
  const isClear = (today: Day): boolean =>
    today <= finishedDay || (today < (firstCardDay ?? Infinity) && !hasWork(owed, { ...settings, today }));
  const isFree = (day: Day): boolean =>
    isClear(day) || (fallsOn(settings.calendar.restDays, day) && isClear(day - REST_DAYS_RUNNING));

  let day = settledDay;
  while (day < finishedDay + savedDays && isFree(day + 1)) day++;
  return day;
}
