import { afterReviews, firstDayOwed, type StudyDay, streakOn } from "../planning/points.js";
import { saveStudyDay } from "../store/study-days.js";
import { listToday } from "./today.js";
import { activeTopics, calendarOf, standingOf, type Visit } from "./visit.js";

/** False when these reviews add nothing to the day. */
export function earnPoints(visit: Visit, topicIds: number[]): boolean {
  const before = standingOf(visit);
  const after = afterReviews(before, visit.today, topicIds, () => listToday(visit).required.length === 0);
  if (after !== before) save(visit, protectedDay(visit, after));
  return after !== before;
}

/** While a streak lives, any change to what is due, to rest days or to a pause can move the day that it lapses. */
export function protectStreak(visit: Visit): void {
  const standing = standingOf(visit);
  if (!standing || streakOn(standing, visit.today) === 0) return;
  const updated = protectedDay(visit, standing);
  if (updated.safeUntilDay !== standing.safeUntilDay) save(visit, updated);
}

/** An undo brings back an old row, which knows nothing of the pauses and missed days since. `undone` does. */
export function keepStreakJudged(visit: Visit, undone: StudyDay): void {
  const restored = standingOf(visit);
  if (!restored) return;
  const isSameDay = restored.day === undone.day;
  save(visit, {
    ...restored,
    safeUntilDay: isSameDay ? undone.safeUntilDay : Math.min(restored.safeUntilDay, undone.day),
  });
}

function protectedDay(visit: Visit, studyDay: StudyDay): StudyDay {
  const from = Math.max(studyDay.day + 1, visit.today);
  return { ...studyDay, safeUntilDay: firstDayOwed(activeTopics(visit), from, calendarOf(visit)) };
}

function save(visit: Visit, studyDay: StudyDay): void {
  saveStudyDay(visit.db, visit.student.id, studyDay);
  visit.standing = studyDay;
}
