import type { Day } from "../scheduling/day.js";
import { review } from "../scheduling/replay.js";
import { retentionOn } from "../scheduling/retention.js";
import { mean } from "../scheduling/summary.js";
import { isDayOff } from "./calendar.js";
import { covers, type Exam, isStrongOn } from "./exam.js";
import { daysWork, type Entry, type ListSettings } from "./today.js";
import type { PlannedTopic } from "./topic.js";
import { ASSUMED_QUALITY } from "./workload.js";

export interface PlanDay<T> {
  day: Day;
  entries: Entry<T>[];
}

export interface Readiness<T, E> {
  exam: E;
  /** Those that it covers, as they will stand on its day if the plan is followed. */
  topics: T[];
  /** Mean retention on its day, with unstarted topics as 0. */
  ifStopped: number;
  ifFollowed: number;
}

export interface Plan<T, E = Exam> {
  /** Every study day, with or without work. */
  days: PlanDay<T>[];
  readiness: Readiness<T, E>[];
  /** In need of a review before their exam, and given none. */
  leftOut: T[];
  /** Given none, and in no need of one. */
  strongEnough: T[];
}

export const DAYS_WITHOUT_EXAM: number = 30;

/**
 * Today's list played forward, with every review taken to pass. It yields after each day, as a plan for thousands
 * of topics is too long to make without letting other work in.
 */
export function* planning<T extends PlannedTopic, E extends Exam>(
  given: readonly T[],
  settings: Omit<ListSettings, "exams"> & { exams: readonly E[] },
): Generator<void, Plan<T, E>> {
  const { today, calendar, rules, target } = settings;
  const exams = settings.exams.filter(({ day }) => day > today);
  const topics = given.map((topic) => ({ ...topic }));
  const plan: Plan<T, E> = { days: [], readiness: [], leftOut: [], strongEnough: [] };
  const accountedFor = new Set<T>();

  for (let day = today; day < (exams.at(-1)?.day ?? today + DAYS_WITHOUT_EXAM); day++) {
    if (!isDayOff(calendar, day)) {
      const entries = daysWork(topics, { ...settings, today: day }).required;
      for (const { topic } of entries) {
        topic.progress = review(
          topic.progress,
          [{ kind: "quality", quality: ASSUMED_QUALITY }],
          day,
          rules,
          topic.isKnown,
        );
        accountedFor.add(topic);
      }
      plan.days.push({ day, entries });
    }
    for (const exam of exams.filter((each) => each.day === day + 1)) {
      const covered = topics.filter((topic) => covers(exam, topic));
      const ifStopped = meanRetention(
        given.filter((topic) => covers(exam, topic)),
        exam.day,
      );
      plan.readiness.push({
        exam,
        topics: covered.map((topic) => ({ ...topic })),
        ifStopped,
        ifFollowed: meanRetention(covered, exam.day),
      });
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

function meanRetention(topics: readonly PlannedTopic[], day: Day): number {
  return mean(topics.map(({ progress }) => (progress ? retentionOn(progress, day) : 0)));
}
