import type { Day } from "../scheduling/day.js";
import { awaitsRetry, CRITICAL_BELOW, retentionOn } from "../scheduling/retention.js";
import { LONG_GAP_DAYS } from "../scheduling/step.js";
import { firstStudyDayFrom } from "./calendar.js";
import { isAvailable, isStarted, type PlannedTopic, returnDay, type Started } from "./topic.js";
import { comebackDays, type Outlook } from "./workload.js";

export type Reason = "critical" | "refresher" | "overdue" | "due" | "new" | "retry" | "below target" | "spot check";

export interface Entry<T> {
  topic: T;
  reason: Reason;
}

export interface ListSettings extends Outlook {
  dailyLimit: number;
  /** The retention that the student wants to keep, from 0 to 1. */
  target: number;
}

export interface TodaysList<T> {
  /** The day's work. The list is done when this is empty. */
  required: Entry<T>[];
  retries: Entry<T>[];
  optional: Entry<T>[];
  /** Due, but past the daily limit. */
  waiting: Entry<T>[];
  done: Started<T & PlannedTopic>[];
}

const BACKLOG_DAYS = 3;
const NEGLECTED_DAYS = 7;
/** A new topic comes back after 1, 7 and 22 days. */
const LOOKAHEAD_DAYS = 22;

export function todaysList<T extends PlannedTopic>(topics: readonly T[], settings: ListSettings): TodaysList<T> {
  const { today, dailyLimit } = settings;
  const started = topics.filter(isStarted);
  const done = started.filter(({ progress }) => progress.lastDay >= today);
  const open = started.filter((topic) => topic.progress.lastDay < today && isAvailable(topic, today));
  const places = Math.max(dailyLimit - done.length, 0);

  const owed = byUrgency(
    open.filter((topic) => isOwed(topic, today)),
    settings,
  );
  const taken = takeOwed(owed, places, today);
  const fresh = takeUnstarted(topics, places - taken.length, settings);
  const spare = places - taken.length - fresh.length;
  const chosen = new Set(taken);
  const owedEntry = (topic: Started<T>): Entry<T> => ({ topic, reason: owedReason(topic, today) });

  return {
    required: [...taken.map(owedEntry), ...entries(fresh, "new")],
    retries: entries(retriesAmong(done, today), "retry"),
    optional: spare > 0 ? optionalAmong(open, settings).slice(0, spare) : [],
    waiting: owed.filter((topic) => !chosen.has(topic)).map(owedEntry),
    done,
  };
}

/** The day by which the topics that wait will have had their turn. */
export function clearedBy(waitingCount: number, { today, dailyLimit, calendar }: ListSettings): Day {
  let day = today;
  for (let left = waitingCount; left > 0; left -= dailyLimit) day = firstStudyDayFrom(calendar, day + 1);
  return day;
}

export function isCritical({ progress }: Started<PlannedTopic>, day: Day): boolean {
  return retentionOn(progress, day) < CRITICAL_BELOW;
}

function entries<T>(topics: T[], reason: Reason): Entry<T>[] {
  return topics.map((topic) => ({ topic, reason }));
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

/** In a long backlog, weakest-first would bring the same few failed topics back daily and starve the rest. */
function byUrgency<T extends Started<PlannedTopic>>(owed: T[], { today, dailyLimit }: ListSettings): T[] {
  const isBacklog = owed.length > BACKLOG_DAYS * dailyLimit;
  return owed
    .map((topic) => {
      const retention = retentionOn(topic.progress, today);
      return {
        topic,
        retention,
        tier: retention < CRITICAL_BELOW ? 0 : 1,
        seen: isBacklog ? topic.progress.lastDay : 0,
      };
    })
    .sort((a, b) => a.tier - b.tier || a.seen - b.seen || a.retention - b.retention)
    .map(({ topic }) => topic);
}

function takeOwed<T extends Started<PlannedTopic>>(owed: T[], places: number, today: Day): T[] {
  const taken = owed.slice(0, places);
  if (taken.length === 0) return taken;
  const oldest = owed.reduce((a, b) => (b.progress.dueDay < a.progress.dueDay ? b : a));
  const isNeglected = today - oldest.progress.dueDay >= NEGLECTED_DAYS && !taken.includes(oldest);
  return isNeglected ? taken.with(-1, oldest) : taken;
}

/** Starting a topic books its next reviews, so it waits until those days have room. */
function takeUnstarted<T extends PlannedTopic>(topics: readonly T[], places: number, settings: ListSettings): T[] {
  const { today, dailyLimit, calendar } = settings;
  if (places <= 0) return [];
  const candidates = topics.filter((topic) => !isStarted(topic) && isAvailable(topic, today)).slice(0, places);
  if (candidates.length === 0) return [];

  const horizon = today + LOOKAHEAD_DAYS;
  const booked = new Map<Day, number>();
  const book = (day: Day): unknown => booked.set(day, (booked.get(day) ?? 0) + 1);
  for (const topic of topics) {
    if (!isStarted(topic) || returnDay(topic) > horizon) continue;
    const next = returnDay(topic) <= today ? today : firstStudyDayFrom(calendar, returnDay(topic));
    [next, ...comebackDays(topic, next, horizon, settings)].forEach(book);
  }

  const taken: T[] = [];
  for (const topic of candidates) {
    const days = comebackDays(topic, today, horizon, settings);
    if (days.some((day) => (booked.get(day) ?? 0) >= dailyLimit)) break;
    days.forEach(book);
    taken.push(topic);
  }
  return taken;
}

/** A retry that fails again goes to the back. */
function retriesAmong<T extends Started<PlannedTopic>>(done: T[], today: Day): T[] {
  return done
    .filter((topic) => awaitsRetry(topic.progress, today) && isAvailable(topic, today))
    .sort((a, b) => a.lastEntryId - b.lastEntryId);
}

function optionalAmong<T extends Started<PlannedTopic>>(open: T[], { today, target }: ListSettings): Entry<T>[] {
  const retention = ({ progress }: T): number => retentionOn(progress, today);
  const resting = open.filter((topic) => !isOwed(topic, today)).sort((a, b) => retention(a) - retention(b));
  const slipping = resting.filter((topic) => retention(topic) < target);
  const spotCheck = resting.find((topic) => retention(topic) >= target && invitesOverconfidence(topic, today));
  return [...entries(slipping, "below target"), ...entries(spotCheck ? [spotCheck] : [], "spot check")];
}

function invitesOverconfidence({ progress }: Started<PlannedTopic>, today: Day): boolean {
  const { perfectRun, intervalDays, lastDay } = progress;
  return perfectRun >= 3 && intervalDays >= 30 && 2 * (today - lastDay) >= intervalDays;
}
