import type { Day } from "../scheduling/day.js";
import { type Calendar, firstStudyDayFrom } from "./calendar.js";
import { isStarted, type PlannedTopic, returnDay } from "./topic.js";

/** A study day that earned points. Marks are self-reported, so nothing here depends on what they were. */
export interface StudyDay {
  day: Day;
  /** The day's first few topics. */
  topicIds: number[];
  points: number;
  /** Of this day and every earlier one. */
  totalPoints: number;
  streak: number;
  /** The last day on which a review would still continue the streak. */
  safeUntilDay: Day;
}

const POINTS_FOR_TURNING_UP = 10;
const POINTS_PER_TOPIC = 10;
const TOPICS_THAT_EARN = 3;
/** Or putting everything off would keep a streak for years. */
const DAYS_THAT_LATER_EXCUSES = 7;

export const MOST_POINTS_A_DAY: number = POINTS_FOR_TURNING_UP + TOPICS_THAT_EARN * POINTS_PER_TOPIC;

/** Judged when read, so that a student who stopped does not keep one. */
export function streakOn(latest: Pick<StudyDay, "streak" | "safeUntilDay"> | null, today: Day): number {
  return latest && today <= latest.safeUntilDay ? latest.streak : 0;
}

/** Today, once these topics have been reviewed. `isListDone` is asked only if it would matter. */
export function afterReviews(latest: StudyDay | null, today: Day, ids: number[], isListDone: () => boolean): StudyDay {
  const soFar: StudyDay =
    latest?.day === today
      ? latest
      : {
          day: today,
          topicIds: [],
          points: 0,
          totalPoints: latest?.totalPoints ?? 0,
          streak: streakOn(latest, today) + 1,
          safeUntilDay: today,
        };
  if (soFar.points === MOST_POINTS_A_DAY) return soFar;
  const topicIds = [...new Set([...soFar.topicIds, ...ids])].slice(0, TOPICS_THAT_EARN);
  const earned = POINTS_FOR_TURNING_UP + topicIds.length * POINTS_PER_TOPIC;
  const points = earned < MOST_POINTS_A_DAY && isListDone() ? MOST_POINTS_A_DAY : earned;
  return points > soFar.points
    ? { ...soFar, topicIds, points, totalPoints: soFar.totalPoints - soFar.points + points }
    : soFar;
}

/** The first day from `from` that asks for a review: something is due, and it is not a day off. */
export function firstDayOwed(topics: readonly PlannedTopic[], from: Day, calendar: Calendar): Day {
  let soonest = Infinity;
  for (const topic of topics) {
    if (isStarted(topic))
      soonest = Math.min(soonest, returnDay(topic), topic.progress.dueDay + DAYS_THAT_LATER_EXCUSES);
  }
  // With no topics left nothing would ever be due, and the streak would last for ever.
  return firstStudyDayFrom(calendar, soonest === Infinity ? from : Math.max(soonest, from));
}

/** Two people's days as one student's. A day counts once, and a streak runs on while either's did. */
export function mergeStudyDays(days: readonly StudyDay[]): StudyDay[] {
  const merged: StudyDay[] = [];
  for (const next of days.toSorted((a, b) => a.day - b.day || b.points - a.points)) {
    const last = merged.at(-1) ?? null;
    const safeUntilDay = Math.max(next.safeUntilDay, last?.safeUntilDay ?? 0);
    if (last?.day === next.day) last.safeUntilDay = safeUntilDay;
    else {
      const totalPoints = (last?.totalPoints ?? 0) + next.points;
      merged.push({ ...next, totalPoints, streak: streakOn(last, next.day) + 1, safeUntilDay });
    }
  }
  return merged;
}
