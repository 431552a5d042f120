import { and, countDistinct, eq, getTableColumns, inArray, type SQL, sql } from "drizzle-orm";
import type { Db } from "./connection.js";
import { listSlot, prepared } from "./prepared.js";
import { createRows } from "./rows.js";
import { groups, members } from "./schema/groups.js";
import { accounts, students } from "./schema/students.js";
import type { Student } from "./students.js";

const memberRows = createRows(members);

export type Member = typeof members.$inferSelect;
export type MemberKey = Pick<Member, "groupId" | "studentId">;

/** A member, with what it takes to ask the platform about them. */
export type KnownMember = Member & { platform: string; chatId: string; userId: string };

const known = (db: Db) =>
  db
    .select({ ...getTableColumns(members), platform: groups.platform, chatId: groups.chatId, userId: accounts.userId })
    .from(members)
    .innerJoin(groups, eq(groups.id, members.groupId))
    .innerJoin(accounts, eq(accounts.id, members.accountId));

export function findMember(db: Db, { groupId, studentId }: MemberKey): Member | undefined {
  return memberRows.find(db, { groupId, studentId });
}

export const inGroups: SQL = inArray(members.groupId, listSlot("groupIds"));
const all = prepared((db) => known(db).where(inGroups).prepare());
const some = prepared((db) =>
  known(db)
    .where(and(inGroups, inArray(members.studentId, listSlot("studentIds"))))
    .prepare(),
);

/** All of them, or only those students. */
export function membersOf(db: Db, groupIds: number[], studentIds?: number[]): KnownMember[] {
  return (studentIds ? some : all)(db).all({
    groupIds: JSON.stringify(groupIds),
    studentIds: JSON.stringify(studentIds),
  });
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
export function insertMember(db: Db, member: Member): void {
  memberRows.insertIfNew(db, member);
}

export function updateMember(db: Db, { groupId, studentId }: MemberKey, patch: Partial<Member>): void {
  memberRows.update(db, { groupId, studentId }, patch);
}

/** False when they were not a member. */
export function deleteMember(db: Db, { groupId, studentId }: MemberKey): boolean {
  return memberRows.remove(db, { groupId, studentId });
}

/** Those who asked for nudges, with the platform that their reminders come on. */
export function membersTakingNudges(
  db: Db,
  groupIds: number[],
): (Pick<Student, "id" | "zone" | "dayStartHour"> & { platform: string })[] {
  const { id, zone, dayStartHour } = students;
  return db
    .select({ id, zone, dayStartHour, platform: accounts.platform })
    .from(members)
    .innerJoin(students, eq(id, members.studentId))
    .innerJoin(accounts, and(eq(accounts.studentId, id), eq(accounts.getsReminders, true)))
    .where(and(inArray(members.groupId, groupIds), eq(members.getsNudges, true)))
    .all();
}

/** Someone in two of the groups counts once. */
export function memberCount(db: Db, groupIds: number[]): number {
  return (
    db
      .select({ count: countDistinct(members.studentId) })
      .from(members)
      .where(inArray(members.groupId, groupIds))
      .get()?.count ?? 0
  );
}

const leagueSizes = prepared((db) =>
  db
    .select({ lowest: sql<number>`ifnull(max(league), 0)`, hasUnplaced: sql`min(league) = 0`.mapWith(Boolean) })
    .from(members)
    .where(inGroups)
    .prepare(),
);

export function findLeagueRange(db: Db, groupIds: number[]): { lowest: number; hasUnplaced: boolean } {
  return leagueSizes(db).get({ groupIds: JSON.stringify(groupIds) }) ?? { lowest: 0, hasUnplaced: false };
}

/** `leagues` holds the students of each league, from `firstLeague` down. */
export function saveLeagues(db: Db, groupIds: number[], firstLeague: number, leagues: number[][]): void {
  db.run(sql`update members set league = placed.league
    from (select ${firstLeague} + league.key as league, student.value as id
      from json_each(${JSON.stringify(leagues)}) league, json_each(league.value) student) placed
    where student_id = placed.id and ${inArray(members.groupId, groupIds)}`);
}

export function closeLeagues(db: Db, groupIds: number[]): void {
  db.update(members).set({ lastLeague: members.league, league: 0 }).where(inArray(members.groupId, groupIds)).run();
}
