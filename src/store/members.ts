import { and, eq, getTableColumns, inArray, type SQL, sql } from "drizzle-orm";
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

// A board may have thousands of members, so these two give bare rows, the first by way of JSON, which is quicker still.

/** `latest` is their last study day up to the period's end, if they have one. */
export type StandingRow = [
  studentId: number,
  latest: [day: Day, totalPoints: number, streak: number, safeUntilDay: Day] | null,
  totalBefore: number | null,
];

const standings = prepared((db) => {
  const lastBefore = (figures: SQL, day: SQL): SQL =>
    sql`(select ${figures} from ${studyDays} own where own.student_id = members.student_id and day < ${day} order by day desc limit 1)`;
  const latest = lastBefore(sql`json_array(day, total_points, streak, safe_until_day)`, sql`${slot("lastDay")} + 1`);
  const totalBefore = sql`iif(${slot("firstDay")} > 0, ${lastBefore(sql`total_points`, slot("firstDay"))}, null)`;
  return db
    .select({ rows: sql<string>`json_group_array(json_array(student_id, json(${latest}), ${totalBefore}))` })
    .from(members)
    .where(eq(members.groupId, slot("groupId")))
    .prepare();
});

export function standingsOf(db: Db, groupId: number, period: Period): StandingRow[] {
  return JSON.parse(standings(db).get({ groupId, ...period })?.rows ?? "[]");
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
