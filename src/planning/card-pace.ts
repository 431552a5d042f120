import type { Day } from "../scheduling/day.js";
import type { Calendar } from "./calendar.js";
import { firstStudyDayFrom, placesBetween } from "./calendar.js";

/** This share of a day is left free of old reviews, so that new cards can come again. */
const ROOM_FOR_NEW = 0.3;

/** The day for each of the waiting cards, in order, given how many others are due on each day already. */
export function spreadBacklog(
  waitingCount: number,
  dueCounts: ReadonlyMap<Day, number>,
  cardLimit: number,
  calendar: Calendar,
  today: Day,
): Day[] {
  const days: Day[] = [];
  const size = Math.max(Math.floor(cardLimit * (1 - ROOM_FOR_NEW)), 1);
  for (let day = today; days.length < waitingCount; day = firstStudyDayFrom(calendar, day + 1)) {
    const room = Math.min(Math.max(size - (dueCounts.get(day) ?? 0), 1), waitingCount - days.length);
    days.push(...new Array<Day>(room).fill(day));
  }
  return days;
}

/** How many new cards a day would get through `count` of them before an exam. Undefined with no day left. */
export function paceFor(count: number, calendar: Calendar, today: Day, examDay: Day): number | undefined {
  const dayCount = placesBetween({ dailyLimit: 1, weekendLimit: null, calendar }, today, examDay);
  return dayCount > 0 ? Math.ceil(count / dayCount) : undefined;
}
