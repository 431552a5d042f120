import { getOrAdd } from "../core/lists.js";
import type { Day } from "../scheduling/day.js";
import type { PlannedTopic } from "./topic.js";

interface SubjectState {
  /** Before today. */
  lastStartDay: Day;
  lastSeenDay: Day;
  startedTodayCount: number;
  seenTodayCount: number;
}

export type Subjects = Map<string, SubjectState>;

export function readSubjects(topics: readonly PlannedTopic[], today: Day): Subjects {
  const subjects: Subjects = new Map();
  for (const { subject, progress } of topics) {
    const state = getOrAdd(subjects, subject, () => ({
      lastStartDay: -1,
      lastSeenDay: -1,
      startedTodayCount: 0,
      seenTodayCount: 0,
    }));
    if (!progress) continue;
    const { firstDay, lastDay } = progress;
    if (firstDay < today) state.lastStartDay = Math.max(state.lastStartDay, firstDay);
    else state.startedTodayCount++;
    if (lastDay >= today) state.seenTodayCount++;
    state.lastSeenDay = Math.max(state.lastSeenDay, lastDay < today ? lastDay : firstDay < today ? firstDay : -1);
  }
  return subjects;
}
