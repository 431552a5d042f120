import type { Day } from "../scheduling/day.js";
import { awaitsRetry, CRITICAL_BELOW, retentionOn } from "../scheduling/retention.js";
import { LONG_GAP_DAYS } from "../scheduling/step.js";
import { limitOn } from "./calendar.js";
import { type Exam, type Runs, runsOf } from "./exam.js";
import { examPriorities, extraTopics } from "./exam-priorities.js";
import { overdueStart, relatedFirst, takeUnstarted, waitingToStart } from "./new-topics.js";
import { claimDay, isResting, keepsMissing } from "./rest.js";
import { isAvailable, isStarted, longestUnseenFirst, type PlannedTopic, type Started } from "./topic.js";
import type { Outlook } from "./workload.js";

export type Reason =
  | "critical"
  | "refresher"
  | "overdue"
  | "due"
  | "new"
  | "extra"
  | "last review"
  | "retry"
  | "below target"
  | "spot check";

export interface ListEntry<T> {
  topic: T;
  reason: Reason;
}

export interface ListSettings extends Outlook {
  /** The retention that the student wants to keep, from 0 to 1. */
  target: number;
  /** Soonest first. */
  exams: readonly Exam[];
}

export interface DaysWork<T> {
  /** The list is done when this is empty. */
  required: ListEntry<T>[];
  /** Due, but past the daily limit. A topic that is resting does not count as waiting. */
  findWaiting: () => ListEntry<T>[];
  done: Started<T & PlannedTopic>[];
  /** Started, allowed on the list, and not yet reviewed today. */
  open: Started<T & PlannedTopic>[];
}

export interface TodaysList<T> extends Omit<DaysWork<T>, "findWaiting"> {
  waiting: ListEntry<T>[];
  retries: ListEntry<T>[];
  optional: ListEntry<T>[];
}

const BACKLOG_DAYS = 3;
const NEGLECTED_DAYS = 7;
/** Long enough to outlast a weekend off. */
const DAYS_A_MISS_LEADS = 2;

/** Chooses a day's topics, for today and for each day of a plan alike. */
export function daysWork<T extends PlannedTopic>(topics: readonly T[], settings: ListSettings): DaysWork<T> {
  const { today, rules } = settings;
  const season = runsOf(topics, settings);
  const done = topics.filter((topic) => isDone(topic, today));
  const open = season.current.filter((topic) => isOpen(topic, today));
  const chosen = new Map<T, Reason>();
  const places = (): number => Math.max(limitOn(settings, today) - done.length - chosen.size, 0);
  const isFree = (topic: T): boolean => !chosen.has(topic);
  const soFar = (): T[] => [...done, ...chosen.keys()];
  const take = (taken: T[], otherwise: Reason = "last review"): void => {
    for (const topic of taken.slice(0, places())) {
      chosen.set(topic, !isStarted(topic) ? "new" : isOwed(topic, today) ? owedReason(topic, today) : otherwise);
    }
  };

  take(examPriorities(season, places(), settings));

  // A plan plays many days whose places an exam has filled, and sorting what waits would be a third of its time.
  const findOwed = (): Started<T>[] =>
    byUrgency(
      open.filter((topic) => claimsPlace(topic, today) && isFree(topic)),
      settings,
    );
  const owed = places() > 0 ? findOwed() : undefined;
  if (owed) {
    const hasNewTopic = (): boolean => !soFar().every(isStarted);
    const hasPlaceAfterMisses = owed.filter((topic) => isJustMissed(topic, today)).length < places();
    const start =
      open.some(isOftenMissed) && hasPlaceAfterMisses && !hasNewTopic() ? overdueStart(season, today) : undefined;
    take(takeOwed(owed, places() - (start ? 1 : 0), today));
    take(takeUnstarted(season, soFar(), places(), settings));
    if (start && !hasNewTopic()) take([start]);
  }
  if (places() > 0) {
    const extras = extraTopics(season.runs, today, rules.startingEase).filter(isFree);
    const related = relatedFirst(extras, (extra) => extra, soFar());
    take(related, "extra");
    take(forRestingPlaces(season, open, today, isFree));
  }

  return {
    required: [...chosen].map(([topic, reason]) => ({ topic, reason })),
    findWaiting: () =>
      (owed ?? findOwed()).filter(isFree).map((topic) => ({ topic, reason: owedReason(topic, today) })),
    done,
    open,
  };
}

/** Whether the day's list asks for anything. One due topic usually settles that, without the list being made. */
export function hasWork(topics: readonly PlannedTopic[], settings: ListSettings): boolean {
  const { today } = settings;
  if (topics.filter((topic) => isDone(topic, today)).length >= limitOn(settings, today)) return false;
  const hasClaim = runsOf(topics, settings).current.some((topic) => isOpen(topic, today) && claimsPlace(topic, today));
  return hasClaim || daysWork(topics, settings).required.length > 0;
}

export function todaysList<T extends PlannedTopic>(topics: readonly T[], settings: ListSettings): TodaysList<T> {
  const work = daysWork(topics, settings);
  const { required, done, open } = work;
  const spare = limitOn(settings, settings.today) - done.length - required.length;
  const unlisted = (): Started<T>[] => open.filter((topic) => !required.some((entry) => entry.topic === topic));
  return {
    required,
    done,
    open,
    waiting: work.findWaiting(),
    retries: entries(retriesAmong(done, settings.today), "retry"),
    optional: spare > 0 ? optionalAmong(unlisted(), settings).slice(0, spare) : [],
  };
}

/** The order in which a list is gone through. */
export function reviewOrder<T>({ required, retries, optional }: TodaysList<T>): ListEntry<T>[] {
  return [...required, ...retries, ...optional];
}

export function isCritical({ progress }: Started<PlannedTopic>, day: Day): boolean {
  return retentionOn(progress, day) < CRITICAL_BELOW;
}

function entries<T>(topics: T[], reason: Reason): ListEntry<T>[] {
  return topics.map((topic) => ({ topic, reason }));
}

function isDone<T extends PlannedTopic>(topic: T, today: Day): topic is Started<T> {
  return isStarted(topic) && topic.progress.lastDay >= today;
}

function isOpen<T extends PlannedTopic>(topic: T, today: Day): topic is Started<T> {
  return isStarted(topic) && topic.progress.lastDay < today && isAvailable(topic, today);
}

function claimsPlace(topic: Started<PlannedTopic>, today: Day): boolean {
  return isOwed(topic, today) && !isResting(topic.progress, today);
}

function isOwed(topic: Started<PlannedTopic>, today: Day): boolean {
  return topic.progress.dueDay <= today || isCritical(topic, today);
}

function owedReason(topic: Started<PlannedTopic>, today: Day): Reason {
  const overdueDays = today - topic.progress.dueDay;
  if (overdueDays > LONG_GAP_DAYS) return "refresher";
  if (isCritical(topic, today)) return "critical";
  return overdueDays > 0 ? "overdue" : "due";
}

/** A topic that is not started wants the place more than a resting one, even if its own reviews must then wait. */
function forRestingPlaces<T extends PlannedTopic>(
  season: Runs<T>,
  open: Started<T>[],
  today: Day,
  isFree: (topic: T) => boolean,
): T[] {
  const resting = open.filter((topic) => isResting(topic.progress, today) && isFree(topic)).sort(longestUnseenFirst);
  if (resting.length === 0) return [];
  return [...waitingToStart(season, today).filter(isFree), ...resting].slice(0, resting.length);
}

function isJustMissed({ progress }: Started<PlannedTopic>, today: Day): boolean {
  return progress.missRun === 1 && today - progress.dueDay <= DAYS_A_MISS_LEADS;
}

function isOftenMissed({ progress }: Started<PlannedTopic>): boolean {
  return progress.needsAttention && progress.totalReviews > 1;
}

/** First misses lead, and then the weakest. In a long backlog the longest unseen follow, or some would starve. */
function byUrgency<T extends Started<PlannedTopic>>(owed: T[], { today, dailyLimit }: ListSettings): T[] {
  const isBacklog = owed.filter(({ progress }) => !keepsMissing(progress)).length > BACKLOG_DAYS * dailyLimit;
  return owed
    .map((topic) => {
      const { progress } = topic;
      const retention = retentionOn(progress, today);
      const tier = isJustMissed(topic, today) ? 0 : retention < CRITICAL_BELOW ? 1 : 2;
      // Of first misses, yesterday's lead.
      const seen = tier === 0 ? -progress.lastDay : isBacklog ? progress.lastDay : 0;
      return { topic, retention, tier, seen };
    })
    .sort((a, b) => a.tier - b.tier || a.seen - b.seen || a.retention - b.retention)
    .map(({ topic }) => topic);
}

function takeOwed<T extends Started<PlannedTopic>>(owed: T[], places: number, today: Day): T[] {
  const taken = owed.slice(0, places);
  const [first] = taken;
  if (!first || (places === 1 && isJustMissed(first, today))) return taken;
  const oldest = owed.reduce((a, b) => (claimDay(b.progress) < claimDay(a.progress) ? b : a));
  const isNeglected = today - claimDay(oldest.progress) >= NEGLECTED_DAYS && !taken.includes(oldest);
  return isNeglected ? taken.with(-1, oldest) : taken;
}

/** A retry that fails again goes to the back. */
function retriesAmong<T extends Started<PlannedTopic>>(done: T[], today: Day): T[] {
  return done
    .filter((topic) => awaitsRetry(topic.progress, today) && isAvailable(topic, today))
    .sort((a, b) => a.lastEntryId - b.lastEntryId);
}

function optionalAmong<T extends Started<PlannedTopic>>(open: T[], { today, target }: ListSettings): ListEntry<T>[] {
  const retention = ({ progress }: T): number => retentionOn(progress, today);
  const notDue = open.filter((topic) => !isOwed(topic, today)).sort((a, b) => retention(a) - retention(b));
  const slipping = notDue.filter((topic) => retention(topic) < target);
  const spotCheck = notDue.find((topic) => retention(topic) >= target && invitesOverconfidence(topic, today));
  return [...entries(slipping, "below target"), ...entries(spotCheck ? [spotCheck] : [], "spot check")];
}

function invitesOverconfidence({ progress }: Started<PlannedTopic>, today: Day): boolean {
  const { perfectRun, intervalDays, lastDay } = progress;
  return perfectRun >= 3 && intervalDays >= 30 && 2 * (today - lastDay) >= intervalDays;
}
