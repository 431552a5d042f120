import type { Day } from "../scheduling/day.js";
import { firstStudyDayFrom, limitOn, placesBetween } from "./calendar.js";
import type { Run } from "./exam.js";
import { runsOf, staysSteadyUntil } from "./exam.js";
import { claimDay } from "./rest.js";
import type { ListSettings } from "./today.js";
import type { PlannedTopic, Started } from "./topic.js";
import { isStarted, returnDay } from "./topic.js";

const LEAST_MISS_RATE = 0.2;

/**
 * The day on which a topic will next be on the list, if the student does each day's list. Undefined where an exam or a
 * queue of other topics makes that doubtful. Playing the plan forward would say more, but `/log` has no time for it.
 */
export function findExpectedReturn(
  topic: Started<PlannedTopic>,
  topics: readonly PlannedTopic[],
  settings: ListSettings,
): Day | undefined {
  const { today, calendar } = settings;
  const wantedDay = (own: Started<PlannedTopic>): Day => Math.max(returnDay(own), claimDay(own.progress));
  const day = firstStudyDayFrom(calendar, Math.max(wantedDay(topic), today + 1));
  if (settings.exams.length > 0) {
    const { runs, current } = runsOf(topics, settings);
    const getsInTheWay = (run: Run<PlannedTopic>): boolean =>
      day < run.examDay ? !staysSteadyUntil(run, day, settings) : run.topics.includes(topic);
    if (!current.includes(topic) || runs.some(getsInTheWay)) return undefined;
  }
  const arrivals: number[] = [];
  let [unstartedCount, doneCount, missedCount, leadingCount] = [0, 0, 0, 0];
  for (const other of topics) {
    if (!isStarted(other)) {
      unstartedCount++;
      continue;
    }
    const { lastDay, missRun } = other.progress;
    const daysAhead = Math.max(wantedDay(other) - today, 0);
    if (daysAhead <= day - today) arrivals[daysAhead] = (arrivals[daysAhead] ?? 0) + 1;
    if (lastDay === today) doneCount++;
    if (missRun > 0) missedCount++;
    if (lastDay === today && missRun === 1) leadingCount++;
  }
  // A first miss leads the next day's list.
  if (topic.progress.missRun === 1 && topic.progress.lastDay === today && day <= today + 2)
    return leadingCount <= limitOn(settings, day) ? day : undefined;
  const missRate = Math.max(missedCount / (topics.length - unstartedCount), LEAST_MISS_RATE);
  // Each day takes what waits, and then new topics. The new ones and a share of the rest come back the day after.
  let [waiting, returning] = [0, 0];
  for (let next = today; ; next++) {
    const places = Math.max(placesBetween(settings, next, next + 1) - (next === today ? doneCount : 0), 0);
    waiting += returning + (arrivals[next - today] ?? 0);
    if (next === day) return waiting <= places ? day : undefined;
    const reviewed = Math.min(waiting, places);
    const started = Math.min(places - reviewed, unstartedCount);
    waiting -= reviewed;
    unstartedCount -= started;
    returning = started + reviewed * missRate;
  }
}
