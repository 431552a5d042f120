import { type Day, dateOfDay, weekdayOf } from "../scheduling/day.js";

export const BOARDS: readonly ["week", "month", "all", "streak", "retention"] = [
  "week",
  "month",
  "all",
  "streak",
  "retention",
];

export type BoardName = (typeof BOARDS)[number];

/** With fewer, one easy topic would top the retention board. */
export const TOPICS_FOR_RETENTION_BOARD: number = 5;

/** Both ends count. */
export interface Period {
  firstDay: Day;
  lastDay: Day;
}

export interface Contender {
  score: number;
  streak: number;
}

export function mondayOf(day: Day): Day {
  return day - weekdayOf(day);
}

export function periodOf(board: BoardName, today: Day): Period {
  if (board === "week") return { firstDay: mondayOf(today), lastDay: today };
  return { firstDay: board === "month" ? today - dateOfDay(today).day + 1 : 0, lastDay: today };
}

/** Sorts in place, best first. Equal scores are ordered by streak, and then share a rank. */
export function rank<T extends Contender & { rank: number }>(contenders: T[]): T[] {
  const compare = (a: Contender, b: Contender): number => b.score - a.score || b.streak - a.streak;
  contenders.sort(compare).forEach((contender, index) => {
    const above = contenders[index - 1];
    contender.rank = above && compare(above, contender) === 0 ? above.rank : index + 1;
  });
  return contenders;
}
