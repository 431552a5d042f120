import { concatenate, groupBy } from "../core/lists.js";
import type { Day } from "../scheduling/day.js";
import { placesBetween } from "./calendar.js";
import type { Runs } from "./exam.js";
import { finalPassStart, isStrongOn, type Run, SHARE_OF_DAYS_KEPT } from "./exam.js";
import { inStartingOrder } from "./new-topics.js";
import { isResting } from "./rest.js";
import { evenlySpread } from "./spread.js";
import { inSubjectTurns, pickForNeglectedSubject } from "./subject-turns.js";
import { isAvailable, isStarted, longestUnseenFirst, type PlannedTopic, type Started } from "./topic.js";
import type { Outlook } from "./workload.js";

/** A miss costs at least 0.32 of ease, and one hard pass only 0.14. */
const EASE_LOST_BY_THE_WEAK = 30;
const DAYS_OF_EXTRAS = 30;
const LEAST_DAYS_BEFORE_EXTRA = 3;

type Settings = Outlook & { target: number };

interface Queue<T> {
  run: Run<T>;
  unstarted: T[];
  /** Once time presses: those not started, and then any yet to have their look in the final pass. */
  unseen: T[];
  /** The rest of a final pass, for when all have had a look. */
  repeats: T[];
}

/** What the exams and a neglected subject put ahead of ordinary due topics, most pressing first. */
export function examPriorities<T extends PlannedTopic>(season: Runs<T>, most: number, settings: Settings): T[] {
  if (most === 0) return [];
  const { today } = settings;
  const { runs } = season;
  const queues = runs.map((run) => queueFor(run, season, settings));
  const misses = runs
    .flatMap((run) => firstMisses(run, today))
    .sort((a, b) => b.progress.lastDay - a.progress.lastDay || b.lastEntryId - a.lastEntryId);
  const ordered = new Set([
    ...lastChances(queues, "unstarted", settings),
    ...lastChances(queues, "unseen", settings),
    ...pickForNeglectedSubject(season, today),
    ...misses.slice(0, placesToSpare(queues)),
    ...inTurns(queues, "unseen", most, today),
    ...misses,
    ...inTurns(queues, "repeats", most, today),
  ]);
  return [...ordered].slice(0, most);
}

function queueFor<T extends PlannedTopic>(run: Run<T>, season: Runs<T>, settings: Settings): Queue<T> {
  const { today, target } = settings;
  const open = run.topics.filter((topic) => isAvailable(topic, today) && (topic.progress?.lastDay ?? -1) < today);
  const waiting = open.filter((topic) => !isStarted(topic));
  if (run.phase === "steady") return { run, unstarted: waiting, unseen: [], repeats: [] };
  const unstarted = inStartingOrder(inSubjectTurns(waiting, "start", season, today));
  if (run.phase === "hurried") return { run, unstarted, unseen: unstarted, repeats: [] };

  const started = open.filter(isStarted).sort(longestUnseenFirst);
  const passStart = finalPassStart(run, settings);
  const byStrength = groupBy(started, (topic) => isStrongOn(run.examDay, topic, target));
  const [shaky = [], strong = []] = [byStrength.get(false), byStrength.get(true)];
  const isShort = unstarted.length + shaky.length > run.places;
  // One subject's turn must not go to its strong topics while another's shaky ones wait.
  const tiers = isShort || season.subjects.size > 1 ? [shaky, strong] : [started];
  const inOrder = (isWanted: (topic: Started<T>) => boolean): T[] =>
    concatenate(tiers.map((tier) => inSubjectTurns<T>(tier.filter(isWanted), "look", season, today)));
  return {
    run,
    unstarted,
    unseen: unstarted.concat(inOrder(({ progress }) => progress.lastDay < passStart)),
    repeats: inOrder(({ progress }) => progress.lastDay >= passStart),
  };
}

/** When time is short, a miss that was mended the same day waits its turn. */
function firstMisses<T extends PlannedTopic>({ topics, places, unstartedCount }: Run<T>, today: Day): Started<T>[] {
  const hasTime = places >= topics.length + unstartedCount;
  return topics.filter(isStarted).filter((topic) => {
    const { missRun, lastDay, lastMarkFailed } = topic.progress;
    return missRun === 1 && lastDay < today && isAvailable(topic, today) && (hasTime || lastMarkFailed);
  });
}

/** How many second looks there is time for, without any unseen topic losing its only one. */
function placesToSpare(queues: readonly Queue<unknown>[]): number {
  let [spare, wanted] = [Infinity, 0];
  for (const { run, unstarted, unseen } of queues) {
    wanted += Math.max(unstarted.length, unseen.length);
    if (unseen.length > 0) spare = Math.min(spare, SHARE_OF_DAYS_KEPT * run.allPlaces - wanted);
  }
  return Math.max(Math.floor(spare), 0);
}

/** Where the days have a place for each of an exam's topics, those for which the days after today have none. */
function lastChances<T>(queues: readonly Queue<T>[], part: "unstarted" | "unseen", settings: Settings): T[] {
  const placesToday = placesBetween(settings, settings.today, settings.today + 1);
  let [wanted, urgentCount] = [0, 0];
  for (const { run, [part]: topics } of queues) {
    wanted += topics.length;
    if (wanted > run.allPlaces) break;
    urgentCount = Math.max(urgentCount, wanted - (run.allPlaces - placesToday));
  }
  return urgentCount > 0 ? queues.flatMap((queue) => queue[part]).slice(0, urgentCount) : [];
}

/** Exams share a day by how much each has to get through. */
function inTurns<T extends PlannedTopic>(
  queues: readonly Queue<T>[],
  part: "unseen" | "repeats",
  most: number,
  today: Day,
): T[] {
  // The offset differs daily, so a small share still gets turns.
  const offset = evenlySpread(today);
  return queues
    .flatMap(({ run, [part]: topics }) => {
      if (topics.length === 0) return [];
      const doneCount = run.topics.reduce((count, { progress }) => count + (progress?.lastDay === today ? 1 : 0), 0);
      const placesPerTopic = run.allPlaces / run.topics.length;
      const tier = run.phase === "final" ? 0 : 1;
      return topics
        .slice(0, most)
        .map((topic, index) => ({ topic, tier, turn: (doneCount + index + offset) * placesPerTopic }));
    })
    .sort((a, b) => a.tier - b.tier || a.turn - b.turn)
    .map(({ topic }) => topic);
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
      const isHalfWay = today - lastDay >= Math.max(LEAST_DAYS_BEFORE_EXTRA, intervalDays / 2);
      return isWeak && isHalfWay && !isResting(topic.progress, today) && isAvailable(topic, today);
    })
    .sort(longestUnseenFirst);
}
