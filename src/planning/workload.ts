import type { Day } from "../scheduling/day.js";
import type { Rules } from "../scheduling/rules.js";
import { step, unstartedSchedule } from "../scheduling/step.js";
import { type Calendar, firstStudyDayFrom, type Limits } from "./calendar.js";
import { claimDay } from "./rest.js";
import { isStarted, type PlannedTopic, returnDay } from "./topic.js";

export interface Outlook extends Limits {
  today: Day;
  rules: Rules;
  calendar: Calendar;
}

/** Looking ahead, every review is taken to pass with this quality. */
export const ASSUMED_QUALITY = 4;

/** The days after `firstDay`, up to `lastDay`, on which a topic reviewed on `firstDay` would come back. */
export function comebackDays(topic: PlannedTopic, firstDay: Day, lastDay: Day, { rules, calendar }: Outlook): Day[] {
  const days: Day[] = [];
  let schedule = topic.progress ?? unstartedSchedule(firstDay, rules, topic.isKnown);
  for (let day = firstDay; ; days.push(day)) {
    schedule = step(schedule, ASSUMED_QUALITY, day, rules);
    if (schedule.dueDay > lastDay) return days;
    day = firstStudyDayFrom(calendar, schedule.dueDay);
  }
}

/** How many topics come due on each of the days ahead, today first, if each is reviewed when it does. */
export function dueCounts(topics: readonly PlannedTopic[], days: number, outlook: Outlook): number[] {
  const { today, calendar } = outlook;
  const lastDay = today + days - 1;
  const counts = new Array<number>(days).fill(0);
  for (const topic of topics.filter(isStarted)) {
    const next = firstStudyDayFrom(calendar, Math.max(returnDay(topic), claimDay(topic.progress), today));
    for (const day of [next, ...comebackDays(topic, next, lastDay, outlook)]) {
      if (day <= lastDay) counts[day - today] = (counts[day - today] ?? 0) + 1;
    }
  }
  return counts;
}
