import type { PlannedTopic } from "../src/planning/topic.js";
import { isPass } from "../src/scheduling/mark.js";
import { review } from "../src/scheduling/replay.js";
import { mean } from "../src/scheduling/summary.js";
import type { Course, Method } from "./methods.js";
import type { Student } from "./students.js";

export interface Outcome {
  /** The mean over every topic on the last day, in percent. */
  score: number;
  /** How many topics were sat on each day. A retry is no further review. */
  reviewsByDay: number[];
  topics: PlannedTopic[];
}

const TOPICS_PER_SECTION = 4;

/** `onMorning` sees the topics before each day's work, with whether each sitting so far passed. */
export function simulate(
  { rules, choose }: Method,
  course: Course,
  student: Student,
  onMorning?: (day: number, topics: PlannedTopic[], passes: boolean[]) => void,
): Outcome {
  const topics = Array.from({ length: course.topicCount }, (_, id): PlannedTopic => {
    const section = String(Math.floor(id / TOPICS_PER_SECTION));
    return { id, subject: "", section, isKnown: false, notBeforeDay: null, lastEntryId: 0, progress: null };
  });
  const passes: boolean[] = [];
  const reviewsByDay = Array.from({ length: course.days }, (_, day) => {
    onMorning?.(day, topics, passes);
    const chosen = student.skipsToday() ? [] : choose(topics, day, course);
    for (const topic of chosen) {
      topic.progress = review(topic.progress, student.sit(topic.id, day), day, rules, false);
      topic.lastEntryId = passes.push(isPass(topic.progress.lastQuality ?? 0));
    }
    return chosen.length;
  });
  return { score: mean(topics.map(({ id }) => student.scoreOn(id, course.days))), reviewsByDay, topics };
}
