import { clearedBy } from "../../planning/coverage.js";
import type { PlanSettings } from "../../planning/plan.js";
import { claimDay } from "../../planning/rest.js";
import { type TodaysList, todaysList } from "../../planning/today.js";
import { isStarted, returnDay, type Started } from "../../planning/topic.js";
import type { Day } from "../../scheduling/day.js";
import { QUEUES, type Queue, queueOf, retentionOn } from "../../scheduling/retention.js";
import { type CoveringExam, coveringExams } from "../exams/exams.js";
import { passRate } from "../marks/sittings.js";
import type { StudentContext, Topic } from "../student/context.js";
import { activeTopics, calendarOf } from "../student/records.js";
import { EVERYTHING, type Part, topicsInPart } from "../topics/syllabus-parts.js";

const DAYS_THAT_ARE_A_GAP = 7;
const DAYS_OVERDUE_AFTER_A_GAP = 3;

export function listSettings(context: StudentContext): PlanSettings<CoveringExam> {
  const { student, today } = context;
  return {
    today,
    rules: student,
    calendar: calendarOf(context),
    dailyLimit: student.dailyLimit,
    weekendLimit: student.weekendLimit,
    target: student.target,
    exams: coveringExams(context),
  };
}

/** For a part of the syllabus, it is the list that the student would have if that were all of it. */
export function listToday(context: StudentContext, part: Part = EVERYTHING): TodaysList<Topic> {
  return todaysList(topicsInPart(context, part), listSettings(context));
}

/** The started topic that comes back soonest after today. */
export function nextToReturn(context: StudentContext, part: Part): Started<Topic> | undefined {
  let soonest: Started<Topic> | undefined;
  for (const topic of topicsInPart(context, part).filter(isStarted)) {
    if (returnDay(topic) > context.today && (!soonest || returnDay(topic) < returnDay(soonest))) soonest = topic;
  }
  return soonest;
}

/** Every started topic with the queue that it waits in after any rest, in queue order and then soonest and weakest first. */
export function queues(context: StudentContext, part: Part): { queue: Queue; topic: Started<Topic> }[] {
  const { today } = context;
  return topicsInPart(context, part)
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
export function backlogClearedBy(context: StudentContext, { waiting }: TodaysList<Topic>): Day | undefined {
  const topics = waiting.map(({ topic }) => topic);
  return clearedBy(topics, activeTopics(context), listSettings(context), passRate(context));
}

/** A week in which nothing was due is no gap. */
export function isBackAfterGap({ student, today }: StudentContext, { open }: TodaysList<Topic>): boolean {
  return (
    today - (student.latestMarkDay ?? today) >= DAYS_THAT_ARE_A_GAP &&
    open.some(({ progress }) => today - progress.dueDay >= DAYS_OVERDUE_AFTER_A_GAP)
  );
}
