import type { Day } from "../scheduling/day.js";
import { awaitsRetry, CRITICAL_BELOW, retentionOn } from "../scheduling/retention.js";
import { LONG_GAP_DAYS } from "../scheduling/step.js";
import { firstStudyDayFrom } from "./calendar.js";
import { type Exam, runsOf } from "./exam.js";
import { relatedFirst, takeUnstarted } from "./intake.js";
import { extraTopics, pressingTopics } from "./pressing.js";
import { isAvailable, isStarted, type PlannedTopic, type Started } from "./topic.js";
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

export interface Entry<T> {
  topic: T;
  reason: Reason;
}

export interface ListSettings extends Outlook {
  dailyLimit: number;
  /** The retention that the student wants to keep, from 0 to 1. */
  target: number;
  /** Soonest first. */
  exams: readonly Exam[];
}

export interface DaysWork<T> {
  /** The list is done when this is empty. */
  required: Entry<T>[];
  /** Due, but past the daily limit. */
  waiting: Entry<T>[];
  done: Started<T & PlannedTopic>[];
  /** Started, allowed on the list, and not yet reviewed today. */
  open: Started<T & PlannedTopic>[];
}

export interface TodaysList<T> extends DaysWork<T> {
  retries: Entry<T>[];
  optional: Entry<T>[];
}

const BACKLOG_DAYS = 3;
const NEGLECTED_DAYS = 7;

/** Chooses a day's topics, for today and for each day of a plan alike. */
export function daysWork<T extends PlannedTopic>(topics: readonly T[], settings: ListSettings): DaysWork<T> {
  const { today, dailyLimit, exams, calendar, target, rules } = settings;
  const season = runsOf(topics, exams, today, dailyLimit, calendar);
  const done = topics.filter(isStarted).filter(({ progress }) => progress.lastDay >= today);
  const open = season.current
    .filter(isStarted)
    .filter((topic) => topic.progress.lastDay < today && isAvailable(topic, today));
  const chosen = new Map<T, Reason>();
  const places = (): number => Math.max(dailyLimit - done.length - chosen.size, 0);
  const isFree = (topic: T): boolean => !chosen.has(topic);
  const soFar = (): T[] => [...done, ...chosen.keys()];

  for (const topic of pressingTopics(season.runs, today, target, places())) {
    chosen.set(topic, !isStarted(topic) ? "new" : isOwed(topic, today) ? owedReason(topic, today) : "last review");
  }
  const owed = byUrgency(
    open.filter((topic) => isOwed(topic, today) && isFree(topic)),
    settings,
  );
  for (const topic of takeOwed(owed, places(), today)) chosen.set(topic, owedReason(topic, today));
  for (const topic of takeUnstarted(season, soFar(), places(), settings)) chosen.set(topic, "new");
  const extras = places() > 0 ? extraTopics(season.runs, today, rules.startingEase).filter(isFree) : [];
  for (const topic of relatedFirst(extras, (extra) => extra, soFar()).slice(0, places())) chosen.set(topic, "extra");

  return {
    required: [...chosen].map(([topic, reason]) => ({ topic, reason })),
    waiting: owed.filter(isFree).map((topic) => ({ topic, reason: owedReason(topic, today) })),
    done,
    open,
  };
}

export function todaysList<T extends PlannedTopic>(topics: readonly T[], settings: ListSettings): TodaysList<T> {
  const work = daysWork(topics, settings);
  const { required, done, open } = work;
  const spare = settings.dailyLimit - done.length - required.length;
  const unlisted = (): Started<T>[] => open.filter((topic) => !required.some((entry) => entry.topic === topic));
  return {
    ...work,
    retries: entries(retriesAmong(done, settings.today), "retry"),
    optional: spare > 0 ? optionalAmong(unlisted(), settings).slice(0, spare) : [],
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
