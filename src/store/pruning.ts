import { and, inArray, isNotNull, lt, notInArray, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { DAY_MS } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { pruneCourses } from "./courses.js";
import { pruneUploads } from "./media.js";
import { courses } from "./schema/courses.js";
import { games } from "./schema/games.js";
import { groups } from "./schema/groups.js";
import { codes, drafts, events, inbox, loggedMessages, outbox } from "./schema/messages.js";
import { students } from "./schema/students.js";
import { changes } from "./schema/topics.js";
import { inTransaction } from "./transactions.js";

const ROWS_AT_ONCE = 500;
/** Telegram redelivers for a day. */
const EVENT_DAYS = 3;
/** Longer than the week for which a post's key must keep it from being queued again. */
const OUTBOX_DAYS = 14;
const UNDO_DAYS = 30;
const EDIT_DAYS = 7;
const ABSENT_GROUP_DAYS = 30;
const GAME_DAYS = 120;

/** Deletes a few of the rows that have outlived their use, and returns how many. */
export function pruneSome(db: Db, now: Instant): number {
  const among = (key: SQLiteColumn, isOld: SQL, only?: SQL): number => {
    const first = db.select({ key }).from(key.table).where(only).orderBy(key).limit(ROWS_AT_ONCE);
    return db
      .delete(key.table)
      .where(and(inArray(key, first), isOld))
      .run().changes;
  };
  const isOldEvent = lt(events.seenAt, now - EVENT_DAYS * DAY_MS);
  const isLongAbsent = lt(groups.absentSince, now - ABSENT_GROUP_DAYS * DAY_MS);
  const unsettledIds = db
    .select({ id: students.unsettledChangeId })
    .from(students)
    .where(isNotNull(students.unsettledChangeId));
  // A course is its teachers', so it outlasts its group.
  const isTaught = sql`exists (select 1 from teachers where course_id = courses.id)`;
  const isOrphaned = and(
    inArray(courses.groupId, db.select({ id: groups.id }).from(groups).where(isLongAbsent)),
    isTaught,
  );
  // Ids rise with time, so only the first rows of a table need a look. An event's key does not.
  return inTransaction(
    db,
    () =>
      among(events.key, isOldEvent, isOldEvent) +
      among(outbox.id, lt(outbox.meantForAt, now - OUTBOX_DAYS * DAY_MS)) +
      among(
        changes.id,
        sql`${lt(changes.madeAt, now - UNDO_DAYS * DAY_MS)} and ${notInArray(changes.id, unsettledIds)}`,
      ) +
      pruneLoggedMessages(db, now) +
      pruneCourses(db, now, UNDO_DAYS) +
      pruneUploads(db, now, (UNDO_DAYS + 1) * DAY_MS) +
      among(inbox.id, lt(inbox.keptAt, now - OUTBOX_DAYS * DAY_MS)) +
      db.update(courses).set({ groupId: null, channel: null }).where(isOrphaned).run().changes +
      among(groups.id, isLongAbsent, isLongAbsent) +
      among(games.id, lt(games.startedAt, now - GAME_DAYS * DAY_MS)) +
      among(drafts.id, lt(drafts.expiresAt, now)) +
      among(codes.hash, lt(codes.expiresAt, now), lt(codes.expiresAt, now)),
  );
}

function pruneLoggedMessages(db: Db, now: Instant): number {
  const { studentId, key, writtenAt } = loggedMessages;
  const isOld = lt(writtenAt, now - EDIT_DAYS * DAY_MS);
  const some = db.select({ studentId, key }).from(loggedMessages).where(isOld).limit(ROWS_AT_ONCE);
  return db.delete(loggedMessages).where(sql`(${studentId}, ${key}) in ${some}`).run().changes;
}
