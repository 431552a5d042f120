import type { Day } from "../scheduling/day.js";
import { rulesFor } from "../scheduling/pass-marks.js";
import { replay } from "../scheduling/replay.js";
import { historyOf } from "../store/history.js";
import { saveProgress } from "../store/topics.js";
import { protectStreak } from "./points.js";
import { allTopics, patchStudent, standingOf, type Topic, type Visit } from "./visit.js";

/** What a topic's stored state should be. */
export function replayed(visit: Visit, topic: Topic): Pick<Topic, "progress" | "lastEntryId"> {
  const history = historyOf(visit.db, topic.id);
  return {
    progress: replay(history, rulesFor(visit.student, topic), topic.isKnown),
    lastEntryId: history.reduce((latest, { id }) => Math.max(latest, id), 0),
  };
}

export function replayTopic(visit: Visit, topic: Topic): void {
  saveProgress(visit.db, Object.assign(topic, replayed(visit, topic)));
}

/** Brings up to date what is stored about the student as a whole, after their topics changed. */
export function settle(visit: Visit): void {
  const latestMarkDay = latestDayOf(visit);
  if (latestMarkDay !== visit.student.latestMarkDay) patchStudent(visit, { latestMarkDay });
  if (visit.student.boardRetentionDay !== null) patchStudent(visit, { boardRetentionDay: null });
  protectStreak(visit);
}

export function latestDayOf(visit: Visit): Day | null {
  const latest = allTopics(visit).reduce(
    (day, { progress }) => Math.max(day, progress?.lastDay ?? -1),
    standingOf(visit)?.day ?? -1,
  );
  return latest < 0 ? null : latest;
}
