import { setImmediate as yieldToCommands } from "node:timers/promises";
import { type BoardName, type Period, rank, TOPICS_FOR_RETENTION_BOARD } from "../../planning/board.js";
import { streakOn } from "../../planning/points.js";
import type { Day } from "../../scheduling/day.js";
import { retentionOn } from "../../scheduling/retention.js";
import { type Instant, studyDayAt } from "../../scheduling/study-day.js";
import { mean } from "../../scheduling/summary.js";
import { type StandingRow, standingsOf } from "../../store/members.js";
import { inTransaction } from "../../store/prepared.js";
import { saveBoardRetention } from "../../store/students.js";
import { topicsOf } from "../../store/topics.js";
import type { Study } from "../visit.js";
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

function rowsOf({ db }: Study, group: Group, { firstDay, lastDay }: Period): StandingRow[] {
  const period = { firstDay: Math.max(firstDay, group.firstCountedDay), lastDay };
  return classIds(group).flatMap((id) => standingsOf(db, id, period));
}

function todayOf([, , zone, dayStartHour]: StandingRow, now: Instant, { defaultZone }: Study): Day {
  return studyDayAt(now, { zone: zone ?? defaultZone, dayStartHour });
}

/** Best first. A student who is in both groups of a class is placed once. */
export function placings(study: Study, group: Group, board: BoardName, period: Period): Placing[] {
  const now = study.clock();
  const placed = new Map<number, Placing>();
  for (const row of rowsOf(study, group, period)) {
    const [studentId, shares, , , retention, , points, lastStreak, safeUntilDay] = row;
    const streak = streakOn({ streak: lastStreak, safeUntilDay }, Math.min(todayOf(row, now, study), period.lastDay));
    if (board === "retention" && (!shares || retention === null)) continue;
    const score = board === "retention" ? Math.floor(100 * (retention ?? 0)) : board === "streak" ? streak : points;
    placed.set(studentId, { studentId, score, streak, rank: 0 });
  }
  return rank([...placed.values()]);
}

/** A member's figure costs a read of all their topics, so it is kept until their day or their topics change. */
export async function refreshRetention(study: Study, group: Group, period: Period): Promise<void> {
  const { db } = study;
  const now = study.clock();
  const stale = rowsOf(study, group, period).filter((row) => {
    const [, shares, , , , retentionDay] = row;
    return shares && retentionDay !== todayOf(row, now, study);
  });
  while (stale.length > 0) {
    inTransaction(db, () => {
      for (const row of stale.splice(0, STUDENTS_PER_TURN)) {
        const [studentId] = row;
        const today = todayOf(row, now, study);
        const retentions = topicsOf(db, studentId).flatMap(({ progress, isArchived }) =>
          progress && !isArchived ? retentionOn(progress, today + RETENTION_DAYS_AHEAD) : [],
        );
        saveBoardRetention(
          db,
          studentId,
          today,
          retentions.length < TOPICS_FOR_RETENTION_BOARD ? null : mean(retentions),
        );
      }
    });
    await yieldToCommands();
  }
}
