import { clearedBy } from "../planning/coverage.js";
import { adviseLimit, type LimitAdvice } from "../planning/limit-advice.js";
import type { PlanSettings } from "../planning/plan.js";
import { claimDay } from "../planning/rest.js";
import { type TodaysList, todaysList } from "../planning/today.js";
import { isStarted, returnDay, type Started } from "../planning/topic.js";
import type { Day } from "../scheduling/day.js";
import { QUEUES, type Queue, queueOf, retentionOn } from "../scheduling/retention.js";
import { type CoveringExam, coveringExams } from "./exams.js";
import { passRate } from "./sittings.js";
import { EVERYTHING, type Part, topicsInPart } from "./syllabus-parts.js";
import { activeTopics, calendarOf, type Topic, type Visit } from "./visit.js";

const DAYS_THAT_ARE_A_GAP = 7;
const DAYS_OVERDUE_AFTER_A_GAP = 3;

export function listSettings(visit: Visit): PlanSettings<CoveringExam> {
  const { student, today } = visit;
  return {
    today,
    rules: student,
    calendar: calendarOf(visit),
    dailyLimit: student.dailyLimit,
    weekendLimit: student.weekendLimit,
    target: student.target,
    exams: coveringExams(visit),
  };
}

/** For a part of the syllabus, it is the list that the student would have if that were all of it. */
export function listToday(visit: Visit, part: Part = EVERYTHING): TodaysList<Topic> {
  return todaysList(topicsInPart(visit, part), listSettings(visit));
}

/** The started topic that comes back soonest after today. */
export function nextToReturn(visit: Visit, part: Part): Started<Topic> | undefined {
  let soonest: Started<Topic> | undefined;
  for (const topic of topicsInPart(visit, part).filter(isStarted)) {
    if (returnDay(topic) > visit.today && (!soonest || returnDay(topic) < returnDay(soonest))) soonest = topic;
  }
  return soonest;
}

/** Every started topic with the queue that it waits in after any rest, in queue order and then soonest and weakest first. */
export function queues(visit: Visit, part: Part): { queue: Queue; topic: Started<Topic> }[] {
  const { today } = visit;
  return topicsInPart(visit, part)
    .filter(isStarted)
    .map((topic) => ({ topic, queue: queueOf({ ...topic.progress, dueDay: claimDay(topic.progress) }, today) }))
    .sort(
      (a, b) =>
        QUEUES.indexOf(a.queue) - QUEUES.indexOf(b.queue) ||
        claimDay(a.topic.progress) - claimDay(b.topic.progress) ||
        retentionOn(a.topic.progress, today) - retentionOn(b.topic.progress, today),
    );
}

/** Undefined when the student's pass rate allows no date soon enough to promise. */
export function backlogClearedBy(visit: Visit, { waiting }: TodaysList<Topic>): Day | undefined {
  const topics = waiting.map(({ topic }) => topic);
  return clearedBy(topics, activeTopics(visit), listSettings(visit), passRate(visit));
}

/** A week in which nothing was due is no gap. */
export function isBackAfterGap({ student, today }: Visit, { open }: TodaysList<Topic>): boolean {
  return (
    today - (student.latestMarkDay ?? today) >= DAYS_THAT_ARE_A_GAP &&
    open.some(({ progress }) => today - progress.dueDay >= DAYS_OVERDUE_AFTER_A_GAP)
  );
}

export function limitAdvice(visit: Visit): LimitAdvice {
  const settings = listSettings(visit);
  // The pass rate costs a query, and bears only on exams.
  return adviseLimit(activeTopics(visit), settings, settings.exams.length > 0 ? passRate(visit) : 1);
}
