import type { Day } from "../scheduling/day.js";
import { firstStudyDayFrom, limitOn, placesBetween } from "./calendar.js";
import type { Run } from "./exam.js";
import { runsOf, staysSteadyUntil } from "./exam.js";
import { claimDay } from "./rest.js";
import type { ListSettings } from "./today.js";
import type { PlannedTopic, Started } from "./topic.js";
import { isStarted, returnDay } from "./topic.js";

const LEAST_MISS_RATE = 0.2;

const findWantedDay = (topic: Started<PlannedTopic>): Day => Math.max(returnDay(topic), claimDay(topic.progress));

/**
 * Gives the day on which a topic will next be on the list, if the student does each day's list, and undefined where an exam
 * or a queue of other topics makes that doubtful. Playing the plan forward would say more, but `/log` has no time for it.
 */
export function createReturnFinder(
  topics: readonly PlannedTopic[],
  settings: ListSettings,
): (topic: Started<PlannedTopic>) => Day | undefined {
  const { today, calendar } = settings;
  const season = settings.exams.length > 0 ? runsOf(topics, settings) : undefined;
  const arrivals = new Map<Day, number>();
  let [unstartedCount, doneCount, missedCount, leadingCount] = [0, 0, 0, 0];
  for (const topic of topics) {
    if (!isStarted(topic)) {
      unstartedCount++;
      continue;
    }
    const { lastDay, missRun } = topic.progress;
    const day = Math.max(findWantedDay(topic), today);
    arrivals.set(day, (arrivals.get(day) ?? 0) + 1);
    if (lastDay === today) doneCount++;
    if (missRun > 0) missedCount++;
    if (lastDay === today && missRun === 1) leadingCount++;
  }
  const missRate = Math.max(missedCount / (topics.length - unstartedCount), LEAST_MISS_RATE);

  /** Each day takes what waits, and then new topics. The new ones and a share of the rest come back the day after. */
  function hasRoomOn(day: Day): boolean {
    let [waiting, returning, toStart] = [0, 0, unstartedCount];
    for (let next = today; ; next++) {
      const places = Math.max(placesBetween(settings, next, next + 1) - (next === today ? doneCount : 0), 0);
      waiting += returning + (arrivals.get(next) ?? 0);
      if (next === day) return waiting <= places;
      const reviewed = Math.min(waiting, places);
      const started = Math.min(places - reviewed, toStart);
      waiting -= reviewed;
      toStart -= started;
      returning = started + reviewed * missRate;
    }
  }

  return (topic) => {
    const day = firstStudyDayFrom(calendar, Math.max(findWantedDay(topic), today + 1));
    const getsInTheWay = (run: Run<PlannedTopic>): boolean =>
      day < run.examDay ? !staysSteadyUntil(run, day, settings) : run.topics.includes(topic);
    if (season && (!season.current.includes(topic) || season.runs.some(getsInTheWay))) return undefined;
    // A first miss leads the next day's list.
    const leads = topic.progress.missRun === 1 && topic.progress.lastDay === today && day <= today + 2;
    return (leads ? leadingCount <= limitOn(settings, day) : hasRoomOn(day)) ? day : undefined;
  };
}
