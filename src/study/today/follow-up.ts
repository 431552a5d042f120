import type { Day } from "../../scheduling/day.js";
import { versionOf } from "../../store/versions.js";
import type { StudentContext } from "../core/context.js";
import { updateStudent } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { cardTotals, latestStudyDayOf, readTopics } from "../core/records.js";
import { watchWithCalendar } from "../core/watch.js";
import { allowForMove, protectStreak } from "./points.js";

/** Brings up to date what is stored about the student as a whole, after their topics or calendar changed. */
export function refreshStudent(context: StudentContext): void {
  const latestMarkDay = latestDayOf(context);
  const { student } = context;
  protectStreak(context);
  if (latestMarkDay !== student.latestMarkDay || student.boardRetentionDay !== null)
    updateStudent(context, { latestMarkDay, boardRetentionDay: null });
}

export function latestDayOf(context: StudentContext): Day | null {
  const latest = readTopics(context, "with archived").reduce(
    (day, { progress }) => Math.max(day, progress?.lastDay ?? -1),
    Math.max(latestStudyDayOf(context)?.day ?? -1, cardTotals(context).lastDay ?? -1),
  );
  return latest < 0 ? null : latest;
}

/** A streak depends on what is due, on the calendar and on when the student's day begins. */
export function followStudent(context: StudentContext): () => void {
  const { zone, dayStartHour } = context;
  const hasChanged = watchWithCalendar(context, () => [context.student.id, versionOf(dbOf(context), ["topics"])]);
  return () => {
    const hasMoved = context.zone !== zone || context.dayStartHour !== dayStartHour;
    if (hasMoved) allowForMove(context, { zone, dayStartHour });
    if (hasMoved || hasChanged()) refreshStudent(context);
  };
}
