import { covers } from "../planning/exam.js";
import { type ListSettings, type TodaysList, todaysList } from "../planning/today.js";
import { isStarted, returnDay, type Started } from "../planning/topic.js";
import { limitThatCarries } from "../planning/workload.js";
import { QUEUES, type Queue, queueOf, retentionOn } from "../scheduling/retention.js";
import { type CoveringExam, coveringExams, limitForExams } from "./exams.js";
import { activeTopics, calendarOf, type Topic, type Visit } from "./visit.js";

export function listSettings(visit: Visit): Omit<ListSettings, "exams"> & { exams: CoveringExam[] } {
  const { student, today } = visit;
  return {
    today,
    rules: student,
    calendar: calendarOf(visit),
    dailyLimit: student.dailyLimit,
    target: student.target,
    exams: coveringExams(visit),
  };
}

export function listToday(visit: Visit): TodaysList<Topic> {
  return todaysList(activeTopics(visit), listSettings(visit));
}

export function startedTopics(visit: Visit): Started<Topic>[] {
  return activeTopics(visit).filter(isStarted);
}

/** The started topic that comes back soonest after today. */
export function nextToReturn(visit: Visit): Started<Topic> | undefined {
  let soonest: Started<Topic> | undefined;
  for (const topic of startedTopics(visit)) {
    if (returnDay(topic) > visit.today && (!soonest || returnDay(topic) < returnDay(soonest))) soonest = topic;
  }
  return soonest;
}

/** Every started topic with its queue, in queue order and then soonest and weakest first. */
export function queues(visit: Visit): { queue: Queue; topic: Started<Topic> }[] {
  const { today } = visit;
  return startedTopics(visit)
    .map((topic) => ({ topic, queue: queueOf(topic.progress, today) }))
    .sort(
      (a, b) =>
        QUEUES.indexOf(a.queue) - QUEUES.indexOf(b.queue) ||
        a.topic.progress.dueDay - b.topic.progress.dueDay ||
        retentionOn(a.topic.progress, today) - retentionOn(b.topic.progress, today),
    );
}

/** A daily limit that can carry the student's topics, when theirs cannot. */
export function betterLimit(visit: Visit): number | undefined {
  const ahead = coveringExams(visit).filter(({ day }) => day > visit.today);
  const unexamined = activeTopics(visit).filter((topic) => !ahead.some((exam) => covers(exam, topic)));
  const needed = Math.max(limitThatCarries(unexamined.length), limitForExams(visit));
  return needed > visit.student.dailyLimit ? needed : undefined;
}
