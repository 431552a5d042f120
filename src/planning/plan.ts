import type { Day } from "../scheduling/day.js";
import { retentionOn } from "../scheduling/retention.js";
import { mean } from "../scheduling/summary.js";
import { isDayOff } from "./calendar.js";
import { covers, type Exam, isStrongOn } from "./exam.js";
import { playForward } from "./play-forward.js";
import type { ListEntry, ListSettings } from "./today.js";
import type { PlannedTopic } from "./topic.js";

export interface PlanDay<T> {
  day: Day;
  entries: ListEntry<T>[];
}

export interface Readiness<E> {
  exam: E;
  topicCount: number;
  /** Mean retention on its day, with unstarted topics as 0. */
  ifStopped: number;
  ifFollowed: number;
}

export interface Plan<T, E = Exam> {
  /** Every study day, with or without work. */
  days: PlanDay<T>[];
  readiness: Readiness<E>[];
  /** In need of a review before their exam, and given none. */
  leftOut: T[];
  /** Given none, and in no need of one. */
  strongEnough: T[];
}

const DAYS_WITHOUT_EXAM = 30;

export type PlanSettings<E> = Omit<ListSettings, "exams"> & { exams: readonly E[] };

/** The day after a plan's last. */
export function planEnd({ today, exams }: ListSettings): Day {
  const lastDay = Math.max(...exams.map(({ day, lastDay }) => lastDay ?? day));
  return lastDay > today ? lastDay : today + DAYS_WITHOUT_EXAM;
}

/**
 * Today's list played forward, with every review taken to pass. It yields after each day, as a plan for thousands
 * of topics is too long to make without letting other work in.
 */
export function* planning<T extends PlannedTopic, E extends Exam>(
  given: readonly T[],
  settings: PlanSettings<E>,
  mostDays: number = Infinity,
): Generator<void, Plan<T, E>> {
  const { calendar, exams, target } = settings;
  const plan: Plan<T, E> = { days: [], readiness: [], leftOut: [], strongEnough: [] };
  const accountedFor = new Set<T>();

  const endDay = Math.min(planEnd(settings), settings.today + mostDays);
  for (const { day, entries, topics } of playForward(given, settings, endDay, 1)) {
    for (const { topic } of entries) accountedFor.add(topic);
    if (!isDayOff(calendar, day)) plan.days.push({ day, entries });
    for (const exam of exams.filter((each) => each.day === day + 1)) {
      const covered = topics.filter((topic) => covers(exam, topic));
      const [ifStopped, ifFollowed] = [meanRetention(given, exam), meanRetention(topics, exam)];
      plan.readiness.push({ exam, topicCount: covered.length, ifStopped, ifFollowed });
      for (const topic of covered.filter((each) => !accountedFor.has(each))) {
        (isStrongOn(exam.day, topic, target) ? plan.strongEnough : plan.leftOut).push(topic);
        accountedFor.add(topic);
      }
    }
    yield;
  }
  return plan;
}

export function busyDays<T>({ days }: Pick<Plan<T>, "days">): PlanDay<T>[] {
  return days.filter(({ entries }) => entries.length > 0);
}

function meanRetention(topics: readonly PlannedTopic[], exam: Exam): number {
  const covered = topics.filter((topic) => covers(exam, topic));
  return mean(covered.map(({ progress }) => (progress ? retentionOn(progress, exam.day) : 0)));
}
