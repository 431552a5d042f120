import type { Day } from "../scheduling/day.js";
import { type Calendar, firstStudyDayFrom } from "./calendar.js";
import { isStarted, type PlannedTopic, returnDay } from "./topic.js";

/** A day with a review, and the free days after it. Marks are self-reported, so nothing here depends on what they were. */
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
  /** Null until this day's list is finished. From then, the last day running that asks for nothing. */
  clearUntilDay: Day | null;
  /** The student's latest sign of life, which free days outlast by a week at most. */
  seenDay: Day;
  /** How many days a move east has added to the time for the next review. */
  travelDays: number;
}

export type Tally = Pick<StudyDay, "day" | "totalPoints" | "streak" | "safeUntilDay" | "clearUntilDay">;

const POINTS_FOR_TURNING_UP = 10;
const POINTS_PER_TOPIC = 10;
const TOPICS_THAT_EARN = 3;
/** Or putting everything off would keep a streak for years. */
const DAYS_THAT_LATER_EXCUSES = 7;

export const MOST_POINTS_A_DAY: number = POINTS_FOR_TURNING_UP + TOPICS_THAT_EARN * POINTS_PER_TOPIC;

/** Each earns as a finished list does, or being up to date would lose to logging junk. */
function freeDaysBy({ day, clearUntilDay }: Tally, lastDay: Day): number {
  return Math.max(Math.min(clearUntilDay ?? day, lastDay) - day, 0);
}

export function totalOn(latest: Tally | null, day: Day): number {
  return latest ? latest.totalPoints + MOST_POINTS_A_DAY * freeDaysBy(latest, day) : 0;
}

/** Judged when read, so that a student who stopped does not keep one. */
export function streakOn(latest: Tally | null, today: Day): number {
  return latest && today <= latest.safeUntilDay ? latest.streak + freeDaysBy(latest, today) : 0;
}

export function isFinishedOn(latest: Tally | null, day: Day): boolean {
  return day <= (latest?.clearUntilDay ?? -1);
}

export function pointsOn(latest: StudyDay | null, day: Day): number {
  if (latest?.day === day) return latest.points;
  return isFinishedOn(latest, day) ? MOST_POINTS_A_DAY : 0;
}

/** A day before its first review. A free one has its points already. */
function dayAfter(latest: StudyDay | null, day: Day): StudyDay {
  const points = pointsOn(latest, day);
  return {
    day,
    topicIds: [],
    points,
    totalPoints: totalOn(latest, day),
    streak: streakOn(latest, day) + (points > 0 ? 0 : 1),
    safeUntilDay: day,
    clearUntilDay: points > 0 ? day : null,
    seenDay: day,
    travelDays: 0,
  };
}

function raisedTo(studyDay: StudyDay, earned: number): StudyDay {
  const points = Math.max(studyDay.points, earned);
  return { ...studyDay, points, totalPoints: studyDay.totalPoints - studyDay.points + points };
}

/** Today, once these topics have been reviewed. `isListDone` is asked only if it would matter. */
export function afterReviews(latest: StudyDay | null, today: Day, ids: number[], isListDone: () => boolean): StudyDay {
  const soFar = latest?.day === today ? latest : dayAfter(latest, today);
  if (soFar.clearUntilDay !== null) return soFar;
  const topicIds = [...new Set([...soFar.topicIds, ...ids])].slice(0, TOPICS_THAT_EARN);
  if (isListDone()) return raisedTo({ ...soFar, topicIds, clearUntilDay: today }, MOST_POINTS_A_DAY);
  const earned = POINTS_FOR_TURNING_UP + topicIds.length * POINTS_PER_TOPIC;
  return earned > soFar.points ? raisedTo({ ...soFar, topicIds }, earned) : soFar;
}

/** The last day on which a review continues the streak: the first that asks for one, and is not a day off. */
export function streakDeadline(
  { day, clearUntilDay, travelDays }: StudyDay,
  topics: readonly PlannedTopic[],
  today: Day,
  calendar: Calendar,
): Day {
  let soonest = Infinity;
  for (const topic of topics) {
    if (isStarted(topic))
      soonest = Math.min(soonest, returnDay(topic), topic.progress.dueDay + DAYS_THAT_LATER_EXCUSES);
  }
  // With no topics left nothing would ever be due, and the streak would last for ever.
  const owedOn = Math.max(soonest === Infinity ? 0 : soonest, (clearUntilDay ?? day) + 1);
  return firstStudyDayFrom(calendar, Math.max(owedOn + travelDays, today));
}

/** Two people's days as one student's. A day counts once, and a streak runs on while either's did. */
export function mergeStudyDays(days: readonly StudyDay[]): StudyDay[] {
  const merged: StudyDay[] = [];
  for (const next of days.toSorted((a, b) => a.day - b.day || b.points - a.points)) {
    const last = merged.at(-1) ?? null;
    const soFar = last?.day === next.day ? (merged.pop() as StudyDay) : dayAfter(last, next.day);
    const clearUntilDay = Math.max(next.clearUntilDay ?? -1, last?.clearUntilDay ?? -1);
    merged.push({
      ...raisedTo(soFar, next.points),
      topicIds: soFar.topicIds.length > 0 ? soFar.topicIds : next.topicIds,
      safeUntilDay: Math.max(next.safeUntilDay, last?.safeUntilDay ?? 0),
      clearUntilDay: clearUntilDay >= next.day ? clearUntilDay : null,
    });
  }
  return merged;
}

/** Every day up to `today` that earned points, the free ones too. */
export function earningDays(days: readonly StudyDay[], today: Day): Pick<StudyDay, "day" | "points" | "streak">[] {
  return days.flatMap((studyDay, index) => {
    const lastDay = Math.min(today, (days[index + 1]?.day ?? Infinity) - 1);
    return Array.from({ length: 1 + freeDaysBy(studyDay, lastDay) }, (_, later) => ({
      day: studyDay.day + later,
      points: pointsOn(studyDay, studyDay.day + later),
      streak: studyDay.streak + later,
    }));
  });
}
