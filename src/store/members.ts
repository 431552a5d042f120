import { and, eq, getTableColumns, inArray, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { Period } from "../planning/board.js";
import type { Day } from "../scheduling/day.js";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";
import { groups, members } from "./schema/groups.js";
import { accounts, students, studyDays } from "./schema/students.js";
import type { Student } from "./students.js";

export type Member = typeof members.$inferSelect;
export type MemberKey = Pick<Member, "groupId" | "studentId">;

/** A member, with what it takes to ask the platform about them. */
export type KnownMember = Member & { platform: string; chatId: string; userId: string };

const isMember = ({ groupId, studentId }: MemberKey) =>
  and(eq(members.groupId, groupId), eq(members.studentId, studentId));

const known = (db: Db) =>
  db
    .select({ ...getTableColumns(members), platform: groups.platform, chatId: groups.chatId, userId: accounts.userId })
    .from(members)
    .innerJoin(groups, eq(groups.id, members.groupId))
    .innerJoin(accounts, eq(accounts.id, members.accountId));

export function findMember(db: Db, key: MemberKey): Member | undefined {
  return db.select().from(members).where(isMember(key)).get();
}

/** All of them, or only those students. */
export function membersOf(db: Db, groupIds: number[], studentIds?: number[]): KnownMember[] {
  return known(db)
    .where(and(inArray(members.groupId, groupIds), studentIds && inArray(members.studentId, studentIds)))
    .all();
}

export function membershipsOf(db: Db, studentId: number): (Member & { title: string })[] {
  return db
    .select({ ...getTableColumns(members), title: groups.title })
    .from(members)
    .innerJoin(groups, eq(groups.id, members.groupId))
    .where(eq(members.studentId, studentId))
    .all();
}

/** Does nothing for a student who is in that group already. */
export function insertMember(db: Db, { groupId, studentId, accountId, name, shares }: Member): void {
  db.insert(members).values({ groupId, studentId, accountId, name, shares }).onConflictDoNothing().run();
}

export function updateMember(db: Db, key: MemberKey, patch: Partial<Member>): void {
  db.update(members).set(patch).where(isMember(key)).run();
}

/** False when they were not a member. */
export function deleteMember(db: Db, key: MemberKey): boolean {
  return db.delete(members).where(isMember(key)).run().changes > 0;
}

/** `streak` and `safeUntilDay` are those of their last study day up to the period's end. */
export interface Standing {
  studentId: number;
  points: number;
  streak: number;
  safeUntilDay: Day;
}

const FIGURES_PER_MEMBER = 5;

/** One flat list of numbers. 5,000 members take 12 ms this way and 25 ms as rows, which is all that a board has. */
const standings = prepared((db) => {
  const lastBefore = (figures: SQL, day: SQL): SQL =>
    sql`(select ${figures} from ${studyDays} own where own.student_id = members.student_id and day < ${day} order by day desc limit 1)`;
  const latest = lastBefore(sql`total_points || ',' || streak || ',' || safe_until_day`, sql`${slot("lastDay")} + 1`);
  const totalBefore = sql`iif(${slot("firstDay")} > 0, ${lastBefore(sql`total_points`, slot("firstDay"))}, 0)`;
  return db
    .select({
      figures: sql<
        string | null
      >`group_concat(student_id || ',' || ifnull(${totalBefore}, 0) || ',' || ifnull(${latest}, '0,0,0'))`,
    })
    .from(members)
    .where(eq(members.groupId, slot("groupId")))
    .prepare();
});

export function mapStandings<T>(db: Db, groupId: number, period: Period, convert: (standing: Standing) => T): T[] {
  const figures: number[] = JSON.parse(`[${standings(db).get({ groupId, ...period })?.figures ?? ""}]`);
  return Array.from({ length: figures.length / FIGURES_PER_MEMBER }, (_, member) => {
    const at = (index: number): number => figures[member * FIGURES_PER_MEMBER + index] ?? 0;
    // Just after a reset, the period has yet to begin.
    return convert({ studentId: at(0), points: Math.max(at(2) - at(1), 0), streak: at(3), safeUntilDay: at(4) });
  });
}

/** Members who share, and whose days and cached figures are in step. */
export interface Sharers extends Pick<Student, "zone" | "dayStartHour" | "boardRetentionDay"> {
  ids: number[];
  retentions: (number | null)[];
}

const sharers = prepared((db) => {
  const { id, zone, dayStartHour, boardRetention, boardRetentionDay } = students;
  const listOf = (column: SQLiteColumn): SQL => sql`json_group_array(${column})`.mapWith(JSON.parse);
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
