import { patched } from "../../core/patched.js";
import { cardsLeft } from "../../planning/cards.js";
import { lastFreeDay } from "../../planning/free-days.js";
import {
  afterReviews,
  isFinishedOn,
  pointsOn,
  type StudyDay,
  streakDeadline,
  streakOn,
  totalOn,
  withDaysOff,
} from "../../planning/points.js";
import { hasWork } from "../../planning/today.js";
import { DAY_MS } from "../../scheduling/day.js";
import { type DayBoundary, instantInStudyDay, studyDayAt } from "../../scheduling/study-day.js";
import { saveStudyDay } from "../../store/study-days.js";
import { cachedRead } from "../core/cached-read.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Step } from "../core/journal.js";
import { latestStudyDayOf, readTopics, recentPauses } from "../core/records.js";
import { cardsToday, hasCardsToStart, soonestCard } from "./cards.js";
import { listSettings } from "./list.js";

/** Returns the step that takes the points back, unless these reviews add nothing to the day. */
export function earnPoints(context: StudentContext, topicIds: number[]): Step | undefined {
  const before = latestStudyDayOf(context);
  const isListDone = (): boolean =>
    !hasWork(readTopics(context), listSettings(context)) && cardsLeft(cardsToday(context)) === 0;
  const after = afterReviews(before, context.today, topicIds, isListDone);
  if (after === before) return undefined;
  saveLookingAhead(context, after);
  return { kind: "day", id: context.today, former: before?.day === context.today ? before : undefined };
}

/** While a streak lives, any change to what is due, to rest days or to a pause can move its free days and its end. */
export function protectStreak(context: StudentContext): void {
  const latest = latestStudyDayOf(context);
  if (!latest || streakOn(latest, context.today) === 0 || hasLookedAhead(context)) return;
  const updated = lookAhead(context, latest);
  if (updated.safeUntilDay !== latest.safeUntilDay || updated.clearUntilDay !== latest.clearUntilDay)
    save(context, updated);
}

/** Further east a day ends sooner, and one may be skipped, so the next review gets longer. Moving west takes that back. */
export function allowForMove(context: StudentContext, from: DayBoundary): void {
  const latest = latestStudyDayOf(context);
  if (!latest || streakOn(latest, studyDayAt(context.now, from)) === 0) return;
  const startIn = (boundary: DayBoundary): number =>
    instantInStudyDay(context.today, 60 * boundary.dayStartHour, boundary);
  const travelDays = Math.ceil((startIn(from) - startIn(context)) / DAY_MS);
  const hasComeBack = latest.travelDays > 0 && startIn(context) > startIn(from);
  if (travelDays > latest.travelDays || hasComeBack)
    saveLookingAhead(context, { ...latest, travelDays: hasComeBack ? 0 : travelDays });
}

/** An undo brings back an old row, which knows nothing of the pauses and missed days since. `undone` does. */
export function keepStreakJudged(context: StudentContext, undone: StudyDay): void {
  const restored = latestStudyDayOf(context);
  if (!restored) return;
  const isSameDay = restored.day === undone.day;
  const safeUntilDay = isSameDay ? undone.safeUntilDay : Math.min(restored.safeUntilDay, undone.day);
  // Free days that have been earned stay, and protectStreak finds any that are to come.
  const clearUntilDay = restored.clearUntilDay === null ? null : Math.min(restored.clearUntilDay, context.today);
  const kept = withDaysOff({ ...restored, clearUntilDay });
  const earnsUntil = (clearUntilDay ?? kept.day) + kept.daysOff;
  save(context, { ...kept, safeUntilDay: Math.max(safeUntilDay, earnsUntil) });
}

/** It turns false again at any write that could change what lies ahead. */
const hasLookedAhead = cachedRead(["topics", "students", "accounts", "exams", "pauses", "study_days"], () => false);

function saveLookingAhead(context: StudentContext, studyDay: StudyDay): void {
  const updated = lookAhead(context, studyDay);
  save(context, updated);
  hasLookedAhead.replace(context, latestStudyDayOf(context) === updated);
}

/** Days up to today keep what they earned, whatever has changed since. */
function lookAhead(context: StudentContext, studyDay: StudyDay): StudyDay {
  const [topics, [card], { today }] = [readTopics(context), soonestCard(context), context];
  let { clearUntilDay } = studyDay;
  if (isFinishedOn(studyDay, today)) {
    const firstCardDay = hasCardsToStart(context) ? today : card?.progress?.dueDay;
    clearUntilDay = lastFreeDay(studyDay, today, topics, firstCardDay, listSettings(context));
  }
  const updated = withDaysOff(patched(studyDay, { clearUntilDay }));
  const calendar = { restDays: context.student.restDays, pauses: recentPauses(context) };
  updated.safeUntilDay = streakDeadline(updated, card ? [...topics, card] : topics, today, calendar);
  return updated;
}

function save(context: StudentContext, studyDay: StudyDay): void {
  const isLatest = studyDay.day >= (latestStudyDayOf(context)?.day ?? 0);
  saveStudyDay(dbOf(context), context.student.id, studyDay);
  if (isLatest) latestStudyDayOf.replace(context, studyDay);
}

export interface Points {
  /** 0 on a day that has earned none. */
  today: number;
  total: number;
  streak: number;
}

export function pointsOf(context: StudentContext): Points {
  const [latest, { today }] = [latestStudyDayOf(context), context];
  return { today: pointsOn(latest, today), total: totalOn(latest, today), streak: streakOn(latest, today) };
}
