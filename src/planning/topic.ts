import type { Day } from "../scheduling/day.js";
import type { Progress } from "../scheduling/replay.js";

export interface Section {
  subject: string;
  section: string;
}

/** What planning needs to know of a topic. Lists of them come in syllabus order. */
export interface PlannedTopic extends Section {
  id: number;
  isKnown: boolean;
  notBeforeDay: Day | null;
  /** Grows with every mark, so it orders topics by when they were last touched. */
  lastEntryId: number;
  progress: Progress | null;
}

export type Started<T extends PlannedTopic> = T & { progress: Progress };

export function isStarted<T extends PlannedTopic>(topic: T): topic is Started<T> {
  return topic.progress !== null;
}

export function isAvailable({ notBeforeDay }: PlannedTopic, day: Day): boolean {
  return notBeforeDay === null || notBeforeDay <= day;
}

/** The first day on which a started topic is both due and allowed on the list. */
export function returnDay({ progress, notBeforeDay }: Started<PlannedTopic>): Day {
  return Math.max(progress.dueDay, notBeforeDay ?? progress.dueDay);
}

export function longestUnseenFirst(a: Started<PlannedTopic>, b: Started<PlannedTopic>): number {
  return (
    a.progress.lastDay - b.progress.lastDay ||
    a.progress.repetitions - b.progress.repetitions ||
    a.progress.ease - b.progress.ease
  );
}
