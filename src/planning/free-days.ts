import { type Day, fallsOn } from "../scheduling/day.js";
import type { StudyDay } from "./points.js";
import { daysWork, type ListSettings } from "./today.js";
import { isStarted, type PlannedTopic } from "./topic.js";

/** How long free days go on without a sign of the student. */
export const UNSEEN_FREE_DAYS: number = 7;
/** A weekend. Any more, and resting would earn as much as revising. */
const REST_DAYS_RUNNING = 2;

/** Its free days end only because the student has not been seen for longer. */
export function awaitsSignOfLife({ clearUntilDay, seenDay }: StudyDay): boolean {
  return clearUntilDay === seenDay + UNSEEN_FREE_DAYS;
}

/**
 * The last day running that asks for nothing, where those up to `settledDay` are known to. What is put off or paused
 * is still asked for, so neither earns anything.
 */
export function lastFreeDay(
  { day: finishedDay, seenDay }: StudyDay,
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
    today <= finishedDay ||
    (today < (firstCardDay ?? Infinity) && daysWork(owed, { ...settings, today }).required.length === 0);
  const isFree = (day: Day): boolean =>
    isClear(day) || (fallsOn(settings.calendar.restDays, day) && isClear(day - REST_DAYS_RUNNING));

  let day = settledDay;
  while (day < seenDay + UNSEEN_FREE_DAYS && isFree(day + 1)) day++;
  return day;
}
