import type { Day } from "../scheduling/day.js";
import { lastStepFailed } from "../scheduling/step.js";
import { isStrongOn, type Run } from "./exam.js";
import { bySection } from "./intake.js";
import { isAvailable, isStarted, type PlannedTopic, type Started } from "./topic.js";

const GOLDEN_RATIO = 0.618_033_988_75;
/** A miss costs at least 0.32 of ease, and one hard pass only 0.14. */
const EASE_LOST_BY_THE_WEAK = 30;
const DAYS_OF_EXTRAS = 30;
const LEAST_DAYS_BEFORE_EXTRA = 3;

/** What the exams put ahead of ordinary due topics, most pressing first. */
export function pressingTopics<T extends PlannedTopic>(
  runs: readonly Run<T>[],
  today: Day,
  target: number,
  most: number,
): T[] {
  const misses = runs
    .flatMap((run) => missesIn(run, today))
    .sort((a, b) => b.progress.lastDay - a.progress.lastDay || b.lastEntryId - a.lastEntryId);
  const taken = new Set<T>(misses.slice(0, most));
  // Exams share a day by how much each has to get through. The offset differs daily, so a small share still gets turns.
  const offset = (today * GOLDEN_RATIO) % 1;
  const turns = runs
    .filter(({ phase }) => phase !== "steady")
    .flatMap((run) => {
      const doneCount = run.topics.reduce((count, { progress }) => count + (progress?.lastDay === today ? 1 : 0), 0);
      const daysPerTopic = run.studyDaysLeft / run.topics.length;
      return queueFor(run, today, target)
        .filter((topic) => !taken.has(topic))
        .slice(0, most)
        .map((topic, index) => ({
          topic,
          tier: run.phase === "final" ? 0 : 1,
          turn: (doneCount + index + offset) * daysPerTopic,
        }));
    })
    .sort((a, b) => a.tier - b.tier || a.turn - b.turn);
  return [...taken, ...turns.map(({ topic }) => topic)].slice(0, most);
}

/**
 * A miss comes straight back. When time is short, one that was mended the same day waits its turn,
 * and no first miss costs another topic its only look.
 */
function missesIn<T extends PlannedTopic>({ topics, places, unstartedCount }: Run<T>, today: Day): Started<T>[] {
  const hasTime = places >= topics.length + unstartedCount;
  return topics.filter(isStarted).filter((topic) => {
    const { progress } = topic;
    if (!lastStepFailed(progress) || progress.lastDay >= today || !isAvailable(topic, today)) return false;
    return hasTime || (progress.lastMarkFailed && (progress.totalReviews > 1 || places > unstartedCount));
  });
}

function queueFor<T extends PlannedTopic>({ topics, places, phase, examDay }: Run<T>, today: Day, target: number): T[] {
  const open = topics.filter((topic) => isAvailable(topic, today) && (topic.progress?.lastDay ?? -1) < today);
  const unstarted = bySection(open.filter((topic) => !isStarted(topic))).flat();
  if (phase === "hurried") return unstarted;

  const started = open.filter(isStarted).sort(longestUnseenFirst);
  const shaky = started.filter((topic) => !isStrongOn(examDay, topic, target));
  const isTooLittleTime = unstarted.length + shaky.length > places;
  return isTooLittleTime
    ? [...unstarted, ...shaky, ...started.filter((topic) => isStrongOn(examDay, topic, target))]
    : [...unstarted, ...started];
}

function longestUnseenFirst(a: Started<PlannedTopic>, b: Started<PlannedTopic>): number {
  return (
    a.progress.lastDay - b.progress.lastDay ||
    a.progress.repetitions - b.progress.repetitions ||
    a.progress.ease - b.progress.ease
  );
}

/** Weak topics that are half-way to their next review, as their exam draws near. */
export function extraTopics<T extends PlannedTopic>(
  runs: readonly Run<T>[],
  today: Day,
  startingEase: number,
): Started<T>[] {
  return runs
    .flatMap(({ topics, examDay }) => (examDay - today <= DAYS_OF_EXTRAS ? topics : []))
    .filter(isStarted)
    .filter((topic) => {
      const { needsAttention, ease, lastDay, intervalDays } = topic.progress;
      const isWeak = needsAttention || ease <= startingEase - EASE_LOST_BY_THE_WEAK;
      return (
        isWeak && today - lastDay >= Math.max(LEAST_DAYS_BEFORE_EXTRA, intervalDays / 2) && isAvailable(topic, today)
      );
    })
    .sort(longestUnseenFirst);
}
