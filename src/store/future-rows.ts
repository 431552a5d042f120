import { and, eq, gt, gte, inArray, max, min, or } from "drizzle-orm";
import type { Day } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import type { Group } from "./groups.js";
import { groups } from "./schema/groups.js";
import { outbox } from "./schema/messages.js";
import { accounts, students } from "./schema/students.js";
import { history, papers, topics } from "./schema/topics.js";
import type { Identity } from "./students.js";

// Rows that a clock which ran ahead may have left behind.

/** One account of each student with a mark, a paper or a sent reminder after `day`, or a reminder planned after `at`. */
export function accountsAheadOf(db: Db, day: Day, at: Instant): Identity[] {
  return db
    .select({ platform: accounts.platform, userId: accounts.userId })
    .from(accounts)
    .innerJoin(students, eq(students.id, accounts.studentId))
    .where(
      or(
        gt(students.latestMarkDay, day),
        gt(students.lastRemindedDay, day),
        gt(accounts.nextReminderAt, at),
        inArray(students.id, db.select({ id: papers.studentId }).from(papers).where(gt(papers.day, day))),
      ),
    )
    .groupBy(students.id)
    .all();
}

/** The time between the first and the last that were recorded of the marks dated after `day`. */
export function spanOfMarksAfter(db: Db, day: Day): number {
  const span = db
    .select({ first: min(history.recordedAt), last: max(history.recordedAt) })
    .from(students)
    .crossJoin(topics)
    .crossJoin(history)
    .where(
      and(
        gt(students.latestMarkDay, day),
        eq(topics.studentId, students.id),
        eq(history.topicId, topics.id),
        gt(history.day, day),
      ),
    )
    .get();
  return (span?.last ?? 0) - (span?.first ?? 0);
}

export function groupsPostingAfter(db: Db, at: Instant): Group[] {
  return db.select().from(groups).where(gte(groups.nextPostAt, at)).all();
}

export function deleteOutboxRowsAfter(db: Db, at: Instant): void {
  db.delete(outbox).where(gt(outbox.meantForAt, at)).run();
}
