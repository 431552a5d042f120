import { mondayOf } from "../../planning/board.js";
import { instantAt } from "../../scheduling/study-day.js";
import type { Course } from "../../store/courses.js";
import { teacherRows } from "../../store/courses.js";
import { enqueue } from "../../store/outbox.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { transact } from "../core/transact.js";
import { remindedAccount } from "../reminders/schedule.js";
import { coursesInReach } from "./reach.js";

const WEEKLY_MINUTE = 8 * 60;

export function setWeekly(context: StudentContext, { id: courseId }: Course, getsWeekly: boolean): void {
  transact(context, () => {
    teacherRows.update(dbOf(context), { courseId, studentId: context.student.id }, { getsWeekly });
    queueNextWeekly(context);
  });
}

/** One message is queued for each course, for Monday morning. It queues the next when it is sent. */
export function queueNextWeekly(context: StudentContext): void {
  const [db, studentId, day] = [dbOf(context), context.student.id, mondayOf(context.today) + 7];
  const meantForAt = instantAt({ day, minuteOfDay: WEEKLY_MINUTE }, context.zone);
  const { platform } = remindedAccount(context);
  for (const { courseId } of teacherRows.all(db, { studentId, getsWeekly: true }))
    enqueue(db, {
      key: `markbook:${courseId}:${studentId}:${day}`,
      kind: "markbook",
      platform,
      studentId,
      day,
      meantForAt,
    });
}

/** Undefined once the course has ended, or the teacher no longer wants it. */
export function findWeeklyCourse(context: StudentContext, key: string): Course | undefined {
  const courseId = Number(key.split(":")[1]);
  const isWanted = teacherRows.find(dbOf(context), { courseId, studentId: context.student.id })?.getsWeekly;
  return isWanted ? coursesInReach(context, "teacher", undefined).find(({ id }) => id === courseId) : undefined;
}
