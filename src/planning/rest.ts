import type { Day } from "../scheduling/day.js";
import type { Progress } from "../scheduling/replay.js";

// SM-2 makes every miss due tomorrow, so a few hard topics would fill every day. A rest leaves the due date alone,
// and only lets other topics have the day's places first.

/** After the second miss in a row, the third, and any later one. */
const REST_DAYS = [3, 7, 14];

export function keepsMissing({ missRun }: Progress): boolean {
  return missRun >= 2;
}

/** The first day on which a topic has a claim to a place: its due day, or the end of its rest. */
export function claimDay(progress: Progress): Day {
  if (!keepsMissing(progress)) return progress.dueDay;
  const restDays = REST_DAYS[Math.min(progress.missRun - 2, REST_DAYS.length - 1)] ?? 0;
  return Math.max(progress.dueDay, progress.lastDay + restDays);
}

export function isResting(progress: Progress, day: Day): boolean {
  return keepsMissing(progress) && day < claimDay(progress);
}
