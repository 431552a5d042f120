import type { Day } from "../../scheduling/day.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { replay } from "../../scheduling/replay.js";
import { historyOf } from "../../store/history.js";
import { updateStudent } from "../../store/students.js";
import { saveProgress } from "../../store/topics.js";
import { protectStreak } from "../today/points.js";
import type { StudentContext, Topic } from "./context.js";
import { dbOf } from "./database.js";
import { cardTotals, latestStudyDayOf, loadedTopics, readTopics } from "./records.js";

/** What a topic's stored state should be. */
export function replayed(context: StudentContext, topic: Topic): Pick<Topic, "progress" | "lastEntryId"> {
  const history = historyOf(dbOf(context), topic.id);
  return {
    progress: replay(history, rulesFor(context.student, topic), topic.isKnown),
    lastEntryId: history.reduce((latest, { id }) => Math.max(latest, id), 0),
  };
}

export function replayTopic(context: StudentContext, topic: Topic): void {
  storeProgress(context, Object.assign(topic, replayed(context, topic)));
}

export function storeProgress(context: StudentContext, topic: Topic): void {
  loadedTopics.writeThrough(context, ({ byId }) => {
    saveProgress(dbOf(context), topic);
    byId.set(topic.id, topic);
  });
}

/** Brings up to date what is stored about the student as a whole, after their topics or calendar changed. */
export function refreshStudent(context: StudentContext): void {
  const latestMarkDay = latestDayOf(context);
  const { student } = context;
  protectStreak(context);
  if (latestMarkDay !== student.latestMarkDay || student.boardRetentionDay !== null)
    updateStudent(dbOf(context), student.id, { latestMarkDay, boardRetentionDay: null });
}

export function latestDayOf(context: StudentContext): Day | null {
  const latest = readTopics(context, "with archived").reduce(
    (day, { progress }) => Math.max(day, progress?.lastDay ?? -1),
    Math.max(latestStudyDayOf(context)?.day ?? -1, cardTotals(context).lastDay ?? -1),
  );
  return latest < 0 ? null : latest;
}
