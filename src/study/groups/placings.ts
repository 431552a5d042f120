import { setImmediate as yieldToCommands } from "node:timers/promises";
import { concatenate } from "../../core/lists.js";
import type { Contender } from "../../planning/board.js";
import { type BoardName, type Period, rank, TOPICS_FOR_RETENTION_BOARD } from "../../planning/board.js";
import { countRankedDays } from "../../planning/points.js";
import { studyDayAt } from "../../scheduling/study-day.js";
import { followerIds } from "../../store/followers.js";
import { cacheRetentions, type Standing, sharersOf, standingsOf } from "../../store/standings.js";
import type { Services } from "../core/services.js";
import { classIds, type Group } from "./group.js";
import { findOwnDays } from "./own-days.js";

export interface Placing
  extends Contender,
    Pick<Standing, "studentId" | "studiedCount" | "isNew" | "league" | "lastLeague"> {
  rank: number;
}

const RETENTION_DAYS_AHEAD = 7;
const STUDENTS_PER_TURN = 500;
/** No student's day is further than this behind a group's. */
const MOST_DAYS_BEHIND = 2;

/** Best first. A student who is in both groups of a class is placed once. */
export async function placings(
  services: Services,
  group: Group,
  board: BoardName,
  period: Period,
  { courseId, league }: { courseId?: number; league?: number } = {},
): Promise<Placing[]> {
  const members =
    board === "retention" ? await byRetention(services, group) : byPoints(services, group, board, period, league);
  const followers = courseId ? new Set(followerIds(services.db, courseId)) : undefined;
  const all = followers ? members.filter(({ studentId }) => followers.has(studentId)) : members;
  return rank(
    group.partnerId === null ? all : [...new Map(all.map((placing) => [placing.studentId, placing])).values()],
  );
}

export function byPoints(
  services: Services,
  group: Group,
  board: BoardName,
  { firstDay, lastDay }: Period,
  league?: number,
): Placing[] {
  const period = { firstDay: Math.max(firstDay, group.firstCountedDay), lastDay, league };
  const standings = concatenate(classIds(group).map((id) => standingsOf(services.db, id, period)));
  // Their own day matters only for a streak that has just lapsed by the group's.
  const justLapsed = standings.filter(
    ({ safeUntilDay }) => safeUntilDay < lastDay && safeUntilDay >= lastDay - MOST_DAYS_BEHIND,
  );
  const ownDays = findOwnDays(
    services,
    justLapsed.map(({ studentId }) => studentId),
  );
  return standings.map((standing) => {
    const { studentId, points, studiedCount, streak: lastStreak, safeUntilDay, isNew, league, lastLeague } = standing;
    const streak = (ownDays.get(studentId) ?? lastDay) <= safeUntilDay ? lastStreak : 0;
    const score = board === "streak" ? streak : points;
    const rankedDays = board === "streak" ? 0 : countRankedDays(points, studiedCount, period);
    return { studentId, score, rankedDays, studiedCount, streak, isNew, league, lastLeague, rank: 0 };
  });
}

/** A member's figure costs a read of all their topics, so it is kept until their day or their topics change. */
async function byRetention({ db, clock, defaultZone }: Services, group: Group): Promise<Placing[]> {
  const now = clock();
  const placed: Placing[] = [];
  const place = (studentId: number, retention: number | null): unknown =>
    retention !== null &&
    placed.push({
      studentId,
      score: Math.floor(100 * retention),
      rankedDays: 0,
      studiedCount: 0,
      streak: 0,
      isNew: false,
      league: 0,
      lastLeague: 0,
      rank: 0,
    });

  for (const { zone, dayStartHour, boardRetentionDay, ids, retentions } of classIds(group).flatMap((id) =>
    sharersOf(db, id),
  )) {
    const today = studyDayAt(now, { zone: zone ?? defaultZone, dayStartHour });
    if (boardRetentionDay === today) {
      for (const [index, studentId] of ids.entries()) place(studentId, retentions[index] ?? null);
      continue;
    }
    const terms = { today, day: today + RETENTION_DAYS_AHEAD, fewestTopics: TOPICS_FOR_RETENTION_BOARD };
    while (ids.length > 0) {
      for (const { id, retention } of cacheRetentions(db, ids.splice(0, STUDENTS_PER_TURN), terms))
        place(id, retention);
      await yieldToCommands();
    }
  }
  return placed;
}
