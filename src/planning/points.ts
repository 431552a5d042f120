import { patched } from "../core/patched.js";
import type { Day } from "../scheduling/day.js";
import type { Period } from "./board.js";
import { mondayOf } from "./board.js";
import { type Calendar, firstStudyDayFrom, pauseOn } from "./calendar.js";
import { isStarted, type PlannedTopic, returnDay } from "./topic.js";

/**
 * A day with a review, and the days after it that earn without one: first free days, and then days off. Marks are
 * self-reported, so nothing here depends on what they were.
 */
export interface StudyDay {
  day: Day;
  /** The day's first few topics. */
  topicIds: number[];
  points: number;
  /** Of this day and every earlier one. */
  totalPoints: number;
  /** How many days have had a review, up to and including this one. */
  studiedCount: number;
  streak: number;
  /** The last day on which a review would still continue the streak. */
  safeUntilDay: Day;
  /** It is null until this day's list is finished, and from then the last of the free days that follow. */
  clearUntilDay: Day | null;
  /** How many free days the student has earned and not used, as this day ends. */
  savedDays: number;
  /** How many days off follow the free days. Two can, when the first is a Sunday. */
  daysOff: number;
  /** The latest day off before this day. */
  lastDayOff: Day;
  /** How many days a move east has added to the time for the next review. */
  travelDays: number;
}

const POINTS_FOR_TURNING_UP = 10;
const POINTS_PER_TOPIC = 10;
const TOPICS_THAT_EARN = 3;
const FREE_DAYS_PER_STUDY_DAY = 2;
/** A student who has stopped earns for this long at most. */
const MOST_SAVED_DAYS = 14;
/** Put-off days are capped, so that postponing every topic cannot keep a streak alive. */
const DAYS_THAT_LATER_EXCUSES = 7;

export const MOST_POINTS_A_DAY: number = POINTS_FOR_TURNING_UP + TOPICS_THAT_EARN * POINTS_PER_TOPIC;

const endOfFreeDays = ({ day, clearUntilDay }: StudyDay): Day => clearUntilDay ?? day;

/** Each week, the first day that would earn nothing is a day off. */
export function withDaysOff(studyDay: StudyDay): StudyDay {
  const first = endOfFreeDays(studyDay) + 1;
  const daysOff = mondayOf(first) <= studyDay.lastDayOff ? 0 : mondayOf(first + 1) > first ? 2 : 1;
  return patched(studyDay, { daysOff });
}

/** Today may yet be studied, so it is known to be a day off only once it is over, or when it ends the week. */
export const lastKnownDayOff = (today: Day): Day => (mondayOf(today + 1) > today ? today : today - 1);

/** How many days after a study day have earned by `today`. Each earns what that day did. */
function countDaysEarned(studyDay: StudyDay, today: Day): number {
  const freeUntil = endOfFreeDays(studyDay);
  const offUntil = Math.min(freeUntil + studyDay.daysOff, lastKnownDayOff(today));
  return Math.max(Math.max(Math.min(freeUntil, today), offUntil) - studyDay.day, 0);
}

export function totalOn(latest: StudyDay | null, day: Day): number {
  return latest ? latest.totalPoints + latest.points * countDaysEarned(latest, day) : 0;
}

/** A streak is judged when it is read, so that a student who stopped does not keep one. */
export function streakOn(latest: StudyDay | null, today: Day): number {
  return latest && today <= latest.safeUntilDay ? latest.streak + countDaysEarned(latest, today) : 0;
}

export function isFinishedOn(latest: StudyDay | null, day: Day): boolean {
  return day <= (latest?.clearUntilDay ?? -1);
}

export function pointsOn(latest: StudyDay | null, day: Day): number {
  return latest && latest.day + countDaysEarned(latest, day) === day ? latest.points : 0;
}

/** Builds a day as it stands before its first review. A free one has its points already. */
function dayAfter(latest: StudyDay | null, day: Day): StudyDay {
  const points = pointsOn(latest, day);
  const freeUntil = latest ? Math.min(endOfFreeDays(latest), day - 1) : 0;
  const offUntil = latest ? Math.min(freeUntil + latest.daysOff, day - 1) : 0;
  const unused = latest ? Math.max(latest.savedDays - (freeUntil - latest.day), 0) : 0;
  return {
    day,
    topicIds: [],
    points,
    totalPoints: totalOn(latest, day),
    studiedCount: (latest?.studiedCount ?? 0) + 1,
    streak: streakOn(latest, day) + (points > 0 ? 0 : 1),
    safeUntilDay: day,
    clearUntilDay: isFinishedOn(latest, day) ? day : null,
    savedDays: Math.min(unused + FREE_DAYS_PER_STUDY_DAY, MOST_SAVED_DAYS),
    daysOff: 0,
    lastDayOff: offUntil > freeUntil ? offUntil : (latest?.lastDayOff ?? 0),
    travelDays: 0,
  };
}

function raisedTo(studyDay: StudyDay, earned: number): StudyDay {
  const points = Math.max(studyDay.points, earned);
  return patched(studyDay, { points, totalPoints: studyDay.totalPoints - studyDay.points + points });
}

/** Today, once these topics have been reviewed. `isListDone` is asked only if it would matter. */
export function afterReviews(latest: StudyDay | null, today: Day, ids: number[], isListDone: () => boolean): StudyDay {
  const soFar = latest?.day === today ? latest : dayAfter(latest, today);
  if (soFar.clearUntilDay !== null) return soFar;
  const topicIds = [...new Set([...soFar.topicIds, ...ids])].slice(0, TOPICS_THAT_EARN);
  if (isListDone()) return raisedTo({ ...soFar, topicIds, clearUntilDay: today }, MOST_POINTS_A_DAY);
  const earned = POINTS_FOR_TURNING_UP + topicIds.length * POINTS_PER_TOPIC;
  return topicIds.length > soFar.topicIds.length || earned > soFar.points
    ? raisedTo({ ...soFar, topicIds }, earned)
    : soFar;
}

/**
 * The last day on which a review continues the streak: the first that asks for one, and is not excused. The calendar
 * must hold the pauses that have ended too.
 */
export function streakDeadline(
  studyDay: StudyDay,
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
  const owedOn = Math.max(soonest === Infinity ? 0 : soonest, endOfFreeDays(studyDay) + studyDay.daysOff + 1);
  const askedOn = firstStudyDayFrom(calendar, owedOn + studyDay.travelDays);
  // A day off that fell in a pause has excused nothing, so the streak is judged as if it were still to come.
  const hasLostDayOff = studyDay.daysOff === 0 && pauseOn(calendar, studyDay.lastDayOff) !== undefined;
  const lostCount = hasLostDayOff ? withDaysOff({ ...studyDay, lastDayOff: 0 }).daysOff : 0;
  // Days off follow a review directly, so none could cover the first day back from a pause.
  const isBackFromPause = calendar.pauses.some(
    ({ firstDay, lastDay }) => firstDay < askedOn && lastDay >= studyDay.day,
  );
  return firstStudyDayFrom(calendar, Math.max(askedOn + Math.max(lostCount, Number(isBackFromPause)), today));
}

/** Two people's days as one student's. A day counts once, and a streak runs on while either's did. */
export function mergeStudyDays(days: readonly StudyDay[]): StudyDay[] {
  const merged: StudyDay[] = [];
  for (const next of days.toSorted((a, b) => a.day - b.day || b.points - a.points)) {
    const last = merged.at(-1) ?? null;
    const soFar = last?.day === next.day ? (merged.pop() as StudyDay) : dayAfter(last, next.day);
    const clearUntilDay = Math.max(next.clearUntilDay ?? -1, last?.clearUntilDay ?? -1);
    const joined = {
      ...raisedTo(soFar, clearUntilDay >= next.day ? MOST_POINTS_A_DAY : next.points),
      topicIds: soFar.topicIds.length > 0 ? soFar.topicIds : next.topicIds,
      safeUntilDay: Math.max(next.safeUntilDay, last?.safeUntilDay ?? 0),
      clearUntilDay: clearUntilDay >= next.day ? clearUntilDay : null,
    };
    merged.push(next.daysOff > 0 ? withDaysOff(joined) : joined);
  }
  return merged;
}

/** Lists every day up to `today` that earned points, with or without a review. */
export function earningDays(days: readonly StudyDay[], today: Day): Pick<StudyDay, "day" | "points" | "streak">[] {
  return days.flatMap((studyDay, index) => {
    const { day, points, streak } = studyDay;
    const length = Math.min(1 + countDaysEarned(studyDay, today), (days[index + 1]?.day ?? Infinity) - day);
    return Array.from({ length }, (_, later) => ({ day: day + later, points, streak: streak + later }));
  });
}

/** Equal points are ranked by this: the days with a review, and for each week one that earned without. */
export function countRankedDays(points: number, studiedCount: number, { firstDay, lastDay }: Period): number {
  const earningCount = Math.ceil(points / MOST_POINTS_A_DAY);
  const weekCount = Math.min((mondayOf(lastDay) - mondayOf(firstDay)) / 7, Math.floor(earningCount / 7)) + 1;
  return Math.max(studiedCount, Math.min(earningCount, studiedCount + weekCount));
}
