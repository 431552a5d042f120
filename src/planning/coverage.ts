import { covers, type Exam } from "./exam.js";
import { type PlanSettings, planEnd } from "./plan.js";
import { playForward } from "./play-forward.js";
import { isStarted, type PlannedTopic } from "./topic.js";

/** How much of a syllabus will have been seen. A topic is seen once it has a mark. */
export interface Coverage<T, E = Exam> {
  /** Without one, this is of every topic, by the end of the plan. */
  exam: E | undefined;
  topicCount: number;
  seenSoFar: number;
  seenByThen: number;
  unseen: T[];
}

/** For each exam ahead, if every day's list is done at this pass rate. It yields after each day, as a plan does. */
export function* projectingCoverage<T extends PlannedTopic, E extends Exam>(
  topics: readonly T[],
  settings: PlanSettings<E>,
  passRate: number,
  isCounted: (topic: T) => boolean = () => true,
): Generator<void, Coverage<T, E>[]> {
  const endDay = planEnd(settings);
  const seenOn = new Map(topics.filter(isStarted).map(({ id }) => [id, -Infinity]));
  for (const { day, entries } of playForward(topics, settings, endDay, passRate)) {
    for (const { topic } of entries) if (!seenOn.has(topic.id)) seenOn.set(topic.id, day);
    if (seenOn.size === topics.length) break;
    yield;
  }

  const ahead = settings.exams.filter(({ day }) => day > settings.today);
  return (ahead.length > 0 ? ahead : [undefined]).map((exam) => {
    const own = topics.filter((topic) => isCounted(topic) && (!exam || covers(exam, topic)));
    const unseen = own.filter(({ id }) => (seenOn.get(id) ?? Infinity) >= (exam?.day ?? endDay));
    const seenSoFar = own.filter(isStarted).length;
    return { exam, topicCount: own.length, seenSoFar, seenByThen: own.length - unseen.length, unseen };
  });
}
