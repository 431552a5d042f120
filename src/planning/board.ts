import { type Day, dateOfDay, weekdayOf } from "../scheduling/day.js";

export const BOARDS = ["week", "month", "all", "streak", "retention"] as const;

export type BoardName = (typeof BOARDS)[number];

/** With fewer, one easy topic would top the retention board. */
export const TOPICS_FOR_RETENTION_BOARD: number = 5;

/** Both ends count. */
export interface Period {
  firstDay: Day;
  lastDay: Day;
}

export interface Contender {
  /** Points, days of streak, or a whole percentage. */
  score: number;
  /** This ranks those with equal scores. */
  rankedDays: number;
  streak: number;
}

export function mondayOf(day: Day): Day {
  return day - weekdayOf(day);
}

export function periodOf(board: BoardName, today: Day): Period {
  if (board === "week") return { firstDay: mondayOf(today), lastDay: today };
  return { firstDay: board === "month" ? today - dateOfDay(today).day + 1 : 0, lastDay: today };
}

/** Sorts in place, best first. Those who are equal in score and in days share a rank, and are listed by streak. */
export function rank<T extends Contender & { rank: number }>(contenders: T[]): T[] {
  contenders
    .sort((a, b) => b.score - a.score || b.rankedDays - a.rankedDays || b.streak - a.streak)
    .forEach((contender, index) => {
      const above = contenders[index - 1];
      contender.rank =
        above?.score === contender.score && above.rankedDays === contender.rankedDays ? above.rank : index + 1;
    });
  return contenders;
}

/** A week's board of more members than this is played in leagues. */
export const LARGEST_SINGLE_BOARD: number = 50;
export const LINES_PER_PAGE: number = 15;
const LONGEST_LISTED_TIE = 5;

/** Who is on each line of a board. On a large one, a long tie takes one line. */
export function boardLines<T extends { rank: number }>(ranked: readonly T[]): T[][] {
  const lines: T[][] = [];
  for (let start = 0, end = 0; start < ranked.length; start = end) {
    while (ranked[end]?.rank === start + 1) end++;
    const perLine = ranked.length > LARGEST_SINGLE_BOARD && end - start > LONGEST_LISTED_TIE ? end - start : 1;
    for (let at = start; at < end; at += perLine) lines.push(ranked.slice(at, at + perLine));
  }
  return lines;
}
