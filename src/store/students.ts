import { and, eq, gt, gte, inArray, isNotNull, lte, sql } from "drizzle-orm";
import type { Pause } from "../planning/calendar.js";
import type { Day } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { accounts, pauses, students } from "./schema/students.js";
import { noteWriteToAll } from "./versions.js";

export const pauseRows: Rows<typeof pauses> = createRows(pauses);

export const accountRows: Rows<typeof accounts> = createRows(accounts);

export const studentRows: Rows<typeof students> = createRows(students);

export type Student = typeof students.$inferSelect;
export type Account = typeof accounts.$inferSelect;

/** Who someone is on a platform. */
export type Identity = Pick<Account, "platform" | "userId">;

export function findAccount(db: Db, { platform, userId }: Identity): Account | undefined {
  return accountRows.find(db, { platform, userId });
}

export function accountsOf(db: Db, studentId: number): Account[] {
  return accountRows.all(db, { studentId });
}

const dueForReminder = prepared((db) =>
  db
    .select({ id: accounts.id, platform: accounts.platform, userId: accounts.userId })
    .from(accounts)
    .where(and(eq(accounts.platform, slot("platform")), lte(accounts.nextReminderAt, slot("now"))))
    .orderBy(accounts.nextReminderAt)
    .limit(100)
    .prepare(),
);

/** The next hundred accounts whose reminder time has come. */
export function accountsToRemind(db: Db, platform: string, now: Instant): (Identity & { id: number })[] {
  return dueForReminder(db).all({ platform, now });
}

export function insertStudent(db: Db, { id: _, ...student }: Student): Student {
  return studentRows.insert(db, student);
}

export function insertAccount(db: Db, { id: _, ...account }: Account): Account {
  return accountRows.insert(db, account);
}

/** Every row about the student goes now, but for their topics, which may be many and are left for `purge`. */
export function retireStudent(db: Db, id: number): void {
  noteWriteToAll(db);
  const owned = db.all<{
    name: string;
  }>(sql`select own.name from sqlite_master own, pragma_foreign_key_list(own.name) link
    where link."table" = 'students' and own.name <> 'topics'`);
  for (const { name } of owned) db.run(sql`delete from ${sql.identifier(name)} where student_id = ${id}`);
  studentRows.update(db, { id }, { isErased: true });
}

/** One account of each student who has a change that is partly stored. */
export function findUnsettledAccounts(db: Db): Account[] {
  const unsettled = db.select({ id: students.id }).from(students).where(isNotNull(students.unsettledChangeId));
  return db.select().from(accounts).where(inArray(accounts.studentId, unsettled)).groupBy(accounts.studentId).all();
}

const pausesFrom = prepared((db) =>
  db
    .select({ firstDay: pauses.firstDay, lastDay: pauses.lastDay })
    .from(pauses)
    .where(and(eq(pauses.studentId, slot("studentId")), gte(pauses.lastDay, slot("fromDay"))))
    .prepare(),
);

export function pausesOf(db: Db, studentId: number, fromDay: Day): Pause[] {
  return pausesFrom(db).all({ studentId, fromDay });
}

/** Ends every pause that holds `day`. Days already spent paused stay on record, and later pauses stay booked. */
export function endPausesOn(db: Db, studentId: number, day: Day): void {
  pauseRows.remove(db, { studentId, firstDay: day });
  db.update(pauses)
    .set({ lastDay: day - 1 })
    .where(and(eq(pauses.studentId, studentId), lte(pauses.firstDay, day), gte(pauses.lastDay, day)))
    .run();
}

/** One account of each student, in order of student, from after `studentId`. */
export function accountsAfter(db: Db, studentId: number, most: number): Account[] {
  return db
    .select()
    .from(accounts)
    .where(gt(accounts.studentId, studentId))
    .groupBy(accounts.studentId)
    .orderBy(accounts.studentId)
    .limit(most)
    .all();
}
