import { and, eq, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { Period } from "../planning/board.js";
import { lastKnownDayOff } from "../planning/points.js";
import type { Day } from "../scheduling/day.js";
import type { Db } from "./connection.js";
import { inGroups } from "./members.js";
import { listSlot, prepared, slot } from "./prepared.js";
import { members } from "./schema/groups.js";
import { students, studyDays } from "./schema/students.js";
import { topics } from "./schema/topics.js";
import type { Student } from "./students.js";
import { IS_NO_CARD } from "./topics.js";
import { noteWrite } from "./versions.js";

// Figures for a whole group. A board has no time to read its members' rows, so `totalOn`, `streakOn` and `retentionOn`
// are repeated here in SQL, and a test holds each to its original.

/** `streak` is as it stood at the period's end, if it lasted until then. */
export interface Standing {
  studentId: number;
  points: number;
  studiedCount: number;
  streak: number;
  safeUntilDay: Day;
  /** They had never studied before the period. */
  isNew: boolean;
  league: number;
  lastLeague: number;
}

const FIGURES_PER_MEMBER = 11;

const ofLatestDay = (figures: SQL, upTo: SQL): SQL =>
  sql`(select ${figures} from ${studyDays} own where own.student_id = members.student_id and day <= ${upTo} order by day desc limit 1)`;

/** The figures come as one flat list of numbers, which takes half as long to read as rows do. */
const standings = prepared((db) => {
  const [dayBefore, lastDay] = [slot("dayBefore"), slot("lastDay")];
  const freeUntil = sql`ifnull(clear_until_day, day)`;
  // This is shorter than `countDaysEarned`, and the same while `offUpTo` is `upTo` or the day before it.
  const daysEarned = (upTo: SQL, offUpTo: SQL): SQL =>
    sql`(iif(${freeUntil} >= ${upTo}, ${upTo}, min(${freeUntil} + days_off, ${offUpTo})) - day)`;
  const before = ofLatestDay(
    sql`printf('%d,%d', total_points + points * ${daysEarned(dayBefore, dayBefore)}, studied_count)`,
    dayBefore,
  );
  const latest = ofLatestDay(
    sql`printf('%d,%d,%d,%s,%d,%d,%d,%d,%d,%d', members.student_id, league, last_league, ifnull(iif(${dayBefore} > 0, ${before}, null), '0,0'),
      total_points, studied_count, streak, safe_until_day, points, ${daysEarned(lastDay, slot("lastDayOff"))})`,
    lastDay,
  );
  const figures = sql`ifnull(${latest}, printf('%d,%d,%d,0,0,0,0,0,0,0,0', student_id, league, last_league))`;
  const league = slot("league");
  return db
    .select({ figures: sql<string | null>`group_concat(${figures})` })
    .from(members)
    .where(and(eq(members.groupId, slot("groupId")), sql`(${league} = 0 or league = ${league})`))
    .prepare();
});

/** With a `league`, only its members are read. */
export function standingsOf(
  db: Db,
  groupId: number,
  { firstDay, lastDay, league = 0 }: Period & { league?: number },
): Standing[] {
  const bounds = { groupId, league, dayBefore: firstDay - 1, lastDay, lastDayOff: lastKnownDayOff(lastDay) };
  const figures: number[] = JSON.parse(`[${standings(db).get(bounds)?.figures ?? ""}]`);
  const found: Standing[] = [];
  for (let at = 0; at < figures.length; at += FIGURES_PER_MEMBER) {
    const figure = (index: number): number => figures[at + index] ?? 0;
    const [pointsADay, daysEarned] = [figure(9), figure(10)];
    found.push({
      studentId: figure(0),
      league: figure(1),
      lastLeague: figure(2),
      // Just after a reset, the period has yet to begin.
      points: Math.max(figure(5) + pointsADay * daysEarned - figure(3), 0),
      studiedCount: Math.max(figure(6) - figure(4), 0),
      isNew: figure(4) === 0,
      streak: figure(7) + daysEarned,
      safeUntilDay: figure(8),
    });
  }
  return found;
}

const listOf = (column: SQLiteColumn | SQL): SQL<number[]> => sql`json_group_array(${column})`.mapWith(JSON.parse);

const distinctMembers = (db: Db) =>
  db.selectDistinct({ studentId: members.studentId }).from(members).where(inGroups).as("members");

/** Where no day is to be counted, each member's latest row is enough, and saves a search of their days. */
const latestFinishes = prepared((db) =>
  db
    .select({
      ids: listOf(sql`members.student_id`),
      days: listOf(sql`0`),
      clearUntilDays: listOf(sql`ifnull(${ofLatestDay(sql`clear_until_day`, slot("lastDay"))}, 0)`),
    })
    .from(distinctMembers(db))
    .prepare(),
);

/** Gives each member's rows from their latest on the first day. The cross join reads them by key, and so in order of day. */
const finishes = prepared((db) => {
  const fromDay = sql`ifnull(${ofLatestDay(sql`day`, slot("firstDay"))}, ${slot("firstDay")})`;
  return db
    .select({
      ids: listOf(sql`members.student_id`),
      days: listOf(sql`day`),
      clearUntilDays: listOf(sql`ifnull(clear_until_day, 0)`),
    })
    .from(distinctMembers(db))
    .crossJoin(studyDays)
    .where(sql`${studyDays.studentId} = members.student_id and day between ${fromDay} and ${slot("lastDay")}`)
    .prepare();
});

export interface Finishes {
  /** The ids of the students who left nothing on the last day's list. */
  onLastDay: number[];
  /** Of those who did so last on the day before it. */
  onDayBefore: number[];
  /** How many lists they all finished in the period. */
  dayCount: number;
}

/** Someone in two of the groups counts once. */
export function finishesOf(db: Db, groupIds: number[], { firstDay, lastDay }: Period): Finishes {
  const bounds = { groupIds: JSON.stringify(groupIds), firstDay, lastDay };
  const {
    ids = [],
    days = [],
    clearUntilDays = [],
  } = (firstDay > lastDay ? latestFinishes : finishes)(db).get(bounds) ?? {};
  const found: Finishes = { onLastDay: [], onDayBefore: [], dayCount: 0 };
  ids.forEach((id, index) => {
    const [day = 0, clearUntilDay = 0] = [days[index], clearUntilDays[index]];
    // A row stands for its own day and the free ones after it, until the member's next row.
    const nextDay = ids[index + 1] === id ? days[index + 1] : undefined;
    found.dayCount += Math.max(Math.min(clearUntilDay + 1, nextDay ?? lastDay + 1) - Math.max(day, firstDay), 0);
    if (nextDay === undefined && clearUntilDay >= lastDay - 1)
      found[clearUntilDay >= lastDay ? "onLastDay" : "onDayBefore"].push(id);
  });
  return found;
}

const boundaries = prepared((db) => {
  const { id, zone, dayStartHour } = students;
  return db
    .select({ zone, dayStartHour, ids: listOf(id) })
    .from(students)
    .where(inArray(id, listSlot("ids")))
    .groupBy(zone, dayStartHour)
    .prepare();
});

/** These students, in sets whose days turn over together. */
export function byDayBoundary(db: Db, ids: number[]): (Pick<Student, "zone" | "dayStartHour"> & { ids: number[] })[] {
  return boundaries(db).all({ ids: JSON.stringify(ids) });
}

/** Members who share, and whose days and cached figures are in step. */
export interface Sharers extends Pick<Student, "zone" | "dayStartHour" | "boardRetentionDay"> {
  ids: number[];
  retentions: (number | null)[];
}

const sharers = prepared((db) => {
  const { id, zone, dayStartHour, boardRetention, boardRetentionDay } = students;
  return db
    .select({ zone, dayStartHour, boardRetentionDay, ids: listOf(id), retentions: listOf(boardRetention) })
    .from(members)
    .innerJoin(students, eq(id, members.studentId))
    .where(and(eq(members.groupId, slot("groupId")), eq(members.shares, true)))
    .groupBy(zone, dayStartHour, boardRetentionDay)
    .prepare();
});

export function sharersOf(db: Db, groupId: number): Sharers[] {
  return sharers(db).all({ groupId }) as Sharers[];
}

/** Stores and returns each student's mean retention on `day`, which is null with fewer than `fewestTopics`. */
export function cacheRetentions(
  db: Db,
  studentIds: number[],
  { today, day, fewestTopics }: { today: Day; day: Day; fewestTopics: number },
): { id: number; retention: number | null }[] {
  const { startRetention, lastDay, intervalDays, ease } = topics;
  const retention = sql`${startRetention} * exp(-100.0 / (${intervalDays} * ${ease}) * max(${day} - ${lastDay}, 0))`;
  const mean = db
    .select({ mean: sql`iif(count(*) < ${fewestTopics}, null, avg(${retention}))` })
    .from(topics)
    .where(and(eq(topics.studentId, students.id), IS_NO_CARD, isNotNull(ease), sql`not ${topics.isArchived}`));
  noteWrite(db, "students");
  return db
    .update(students)
    .set({ boardRetention: sql`${mean}`, boardRetentionDay: today })
    .where(inArray(students.id, sql`(select value from json_each(${JSON.stringify(studentIds)}))`))
    .returning({ id: students.id, retention: students.boardRetention })
    .all();
}
