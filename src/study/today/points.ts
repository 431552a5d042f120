import { cardsLeft } from "../../planning/cards.js";
import { afterReviews, firstDayOwed, type StudyDay, streakOn } from "../../planning/points.js";
import { saveStudyDay } from "../../store/study-days.js";
import { cardsToday, soonestCard } from "../cards/queue.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { activeTopics, calendarOf, latestStudyDayOf } from "../student/records.js";
import { listToday } from "./list.js";

/** False when these reviews add nothing to the day. */
export function earnPoints(context: StudentContext, topicIds: number[]): boolean {
  const before = latestStudyDayOf(context);
  const after = afterReviews(
    before,
    context.today,
    topicIds,
    () => listToday(context).required.length + cardsLeft(cardsToday(context)) === 0,
  );
  if (after !== before) save(context, protectedDay(context, after));
  return after !== before;
}

/** While a streak lives, any change to what is due, to rest days or to a pause can move the day that it lapses. */
export function protectStreak(context: StudentContext): void {
  const latest = latestStudyDayOf(context);
  if (!latest || streakOn(latest, context.today) === 0) return;
  const updated = protectedDay(context, latest);
  if (updated.safeUntilDay !== latest.safeUntilDay) save(context, updated);
}

/** An undo brings back an old row, which knows nothing of the pauses and missed days since. `undone` does. */
export function keepStreakJudged(context: StudentContext, undone: StudyDay): void {
  const restored = latestStudyDayOf(context);
  if (!restored) return;
  const isSameDay = restored.day === undone.day;
  save(context, {
    ...restored,
    safeUntilDay: isSameDay ? undone.safeUntilDay : Math.min(restored.safeUntilDay, undone.day),
  });
}

function protectedDay(context: StudentContext, studyDay: StudyDay): StudyDay {
  const from = Math.max(studyDay.day + 1, context.today);
  return {
    ...studyDay,
    safeUntilDay: firstDayOwed([...activeTopics(context), ...soonestCard(context)], from, calendarOf(context)),
  };
}

function save(context: StudentContext, studyDay: StudyDay): void {
  saveStudyDay(dbOf(context), context.student.id, studyDay);
}

export interface Points {
  /** 0 on a day that has earned none. */
  today: number;
  total: number;
  streak: number;
}

export function pointsOf(context: StudentContext): Points {
  const latest = latestStudyDayOf(context);
  return {
    today: latest?.day === context.today ? latest.points : 0,
    total: latest?.totalPoints ?? 0,
    streak: streakOn(latest, context.today),
  };
}
