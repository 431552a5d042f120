import { setImmediate as yieldToCommands } from "node:timers/promises";
import { type BoardName, type Period, rank, TOPICS_FOR_RETENTION_BOARD } from "../../planning/board.js";
import { streakOn } from "../../planning/points.js";
import type { Day } from "../../scheduling/day.js";
import { retentionOn } from "../../scheduling/retention.js";
import { studyDayAt } from "../../scheduling/study-day.js";
import { mean } from "../../scheduling/summary.js";
import { mapStandings, type Standing, sharersOf } from "../../store/members.js";
import { dayBoundaryOf, updateStudent } from "../../store/students.js";
import { topicsOf } from "../../store/topics.js";
import { inTransaction } from "../../store/transactions.js";
import type { Services } from "../services.js";
import { classIds, type Group } from "./group.js";

export interface Placing {
  studentId: number;
  /** Points, days of streak, or a whole percentage. */
  score: number;
  streak: number;
  rank: number;
}

const RETENTION_DAYS_AHEAD = 7;
const STUDENTS_PER_TURN = 50;
/** No student's day is further than this behind a group's. */
const MOST_DAYS_BEHIND = 2;

/** Best first. A student who is in both groups of a class is placed once. */
export async function placings(services: Services, group: Group, board: BoardName, period: Period): Promise<Placing[]> {
  const all = board === "retention" ? await byRetention(services, group) : byPoints(services, group, board, period);
  return rank(
    group.partnerId === null ? all : [...new Map(all.map((placing) => [placing.studentId, placing])).values()],
  );
}

function byPoints(
  { db, clock, defaultZone }: Services,
  group: Group,
  board: BoardName,
  { firstDay, lastDay }: Period,
): Placing[] {
  const period = { firstDay: Math.max(firstDay, group.firstCountedDay), lastDay };
  const place = ({ studentId, points, streak: lastStreak, safeUntilDay }: Standing): Placing => {
    // Their own day matters only for a streak that has just lapsed by the group's.
    const own =
      safeUntilDay < lastDay && safeUntilDay >= lastDay - MOST_DAYS_BEHIND ? dayBoundaryOf(db, studentId) : undefined;
    const today = own ? studyDayAt(clock(), { ...own, zone: own.zone ?? defaultZone }) : lastDay;
    const streak = streakOn({ streak: lastStreak, safeUntilDay }, today);
    return { studentId, score: board === "streak" ? streak : points, streak, rank: 0 };
  };
  return classIds(group).flatMap((id) => mapStandings(db, id, period, place));
}

/** A member's figure costs a read of all their topics, so it is kept until their day or their topics change. */
async function byRetention({ db, clock, defaultZone }: Services, group: Group): Promise<Placing[]> {
  const now = clock();
  const placed: Placing[] = [];
  const stale: [studentId: number, today: Day][] = [];
  const place = (studentId: number, retention: number | null): unknown =>
    retention !== null && placed.push({ studentId, score: Math.floor(100 * retention), streak: 0, rank: 0 });

  for (const { zone, dayStartHour, boardRetentionDay, ids, retentions } of classIds(group).flatMap((id) =>
    sharersOf(db, id),
  )) {
    const today = studyDayAt(now, { zone: zone ?? defaultZone, dayStartHour });
    ids.forEach((studentId, index) => {
      if (boardRetentionDay === today) place(studentId, retentions[index] ?? null);
      else stale.push([studentId, today]);
    });
  }
  while (stale.length > 0) {
    inTransaction(db, () => {
      for (const [studentId, today] of stale.splice(0, STUDENTS_PER_TURN)) {
        const retentions = topicsOf(db, studentId).flatMap(({ progress, isArchived }) =>
          progress && !isArchived ? retentionOn(progress, today + RETENTION_DAYS_AHEAD) : [],
        );
        const boardRetention = retentions.length < TOPICS_FOR_RETENTION_BOARD ? null : mean(retentions);
        updateStudent(db, studentId, { boardRetention, boardRetentionDay: today });
        place(studentId, boardRetention);
      }
    });
    await yieldToCommands();
  }
  return placed;
}
