import { and, eq, getTableColumns, inArray, sql } from "drizzle-orm";
import type { Period } from "../planning/board.js";
import type { Day } from "../scheduling/day.js";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";
import { groups, members } from "./schema/groups.js";
import { accounts, students, studyDays } from "./schema/students.js";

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

// A board may have thousands of members, so these two give bare rows.

export type StandingRow = [studentId: number, points: number, streak: number, safeUntilDay: Day];

const standings = prepared((db) => {
  const own = sql`${studyDays} earlier where earlier.student_id = ${members.studentId}`;
  const latestDay = sql`(select max(day) from ${own} and day <= ${slot("lastDay")})`;
  const totalBefore = sql`(select total_points from ${own} and day < ${slot("firstDay")} order by day desc limit 1)`;
  return db
    .select({
      studentId: members.studentId,
      points: sql`iif(${studyDays.day} >= ${slot("firstDay")}, ${studyDays.totalPoints} - ifnull(${totalBefore}, 0), 0)`,
      streak: sql`ifnull(${studyDays.streak}, 0)`,
      safeUntilDay: sql`ifnull(${studyDays.safeUntilDay}, 0)`,
    })
    .from(members)
    .leftJoin(studyDays, and(eq(studyDays.studentId, members.studentId), eq(studyDays.day, latestDay)))
    .where(eq(members.groupId, slot("groupId")))
    .prepare();
});

export function standingsOf(db: Db, groupId: number, period: Period): StandingRow[] {
  return standings(db).values({ groupId, ...period }) as StandingRow[];
}

export type SharerRow = [
  studentId: number,
  zone: string | null,
  dayStartHour: number,
  retention: number | null,
  retentionDay: Day | null,
];

const sharers = prepared((db) => {
  const { id, zone, dayStartHour, boardRetention, boardRetentionDay } = students;
  return db
    .select({ id, zone, dayStartHour, boardRetention, boardRetentionDay })
    .from(members)
    .innerJoin(students, eq(id, members.studentId))
    .where(and(eq(members.groupId, slot("groupId")), eq(members.shares, true)))
    .prepare();
});

export function sharersOf(db: Db, groupId: number): SharerRow[] {
  return sharers(db).values({ groupId }) as SharerRow[];
}
