import { attempt, Refusal } from "../../core/refusal.js";
import type { BookedTime } from "../../planning/games.js";
import { findNextTime } from "../../planning/games.js";
import { MINUTE_MS } from "../../scheduling/day.js";
import type { Course } from "../../store/courses.js";
import { findCourse, teacherRows } from "../../store/courses.js";
import type { Booking, Game } from "../../store/games.js";
import { bookingRows, gameRows } from "../../store/games.js";
import type { Group } from "../../store/groups.js";
import { groupWithId } from "../../store/groups.js";
import { accountsOf } from "../../store/students.js";
import { inTransaction } from "../../store/transactions.js";
import type { StudentContext } from "../core/context.js";
import { contextFor } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Services } from "../core/services.js";
import { transact } from "../core/transact.js";
import { isTeacher } from "../courses/reach.js";
import type { RoundPlan, Venue } from "./hosting.js";
import { checkPlan, findRunningRound, insertGame } from "./hosting.js";
import { drawGameQuestions } from "./questions.js";
import { LATEST_DAILY_MS } from "./stages.js";

export type { Booking };
/** `zone` is that of the group. */
export type Booked = Booking & { zone: string; title: string };

const LATEST_ROUND_MS = 15 * MINUTE_MS;

/** Lists a course's bookings, in one group or in all. */
export function listBookings(context: StudentContext, { id: courseId }: Course, venue: Venue | undefined): Booked[] {
  return bookingRows.all(dbOf(context), { courseId, ...(venue && { groupId: venue.groupId }) }).map((booking) => {
    const { zone = "", title = "" } = groupWithId(dbOf(context), booking.groupId) ?? {};
    return { ...booking, zone, title };
  });
}

/** A course has one question of the day and one weekly round in each group, so this replaces any earlier one. */
export function book(
  context: StudentContext,
  course: Course,
  venue: Venue,
  kind: Game["kind"],
  time: BookedTime,
  plan: RoundPlan,
): Booked {
  const db = dbOf(context);
  checkPlan(plan);
  // A course with nothing to ask is refused now, while its teacher is there to hear why.
  drawGameQuestions(context, course, kind, plan);
  return transact(context, () => {
    const { zone, title } = groupWithId(db, venue.groupId) as Group;
    const id = listBookings(context, course, venue).find((old) => old.kind === kind)?.id;
    const booking = {
      courseId: course.id,
      ...venue,
      kind,
      ...time,
      ...plan,
      nextAt: findNextTime(time, zone, context.now),
    };
    return { ...booking, id: bookingRows.save(db, { ...booking, id }), zone, title };
  });
}

/** False where it is not booked, or not in a course of the caller's. */
export function cancelBooking(context: StudentContext, id: number): boolean {
  const db = dbOf(context);
  return transact(
    context,
    () => isTeacher(context, bookingRows.find(db, { id })?.courseId ?? 0) && bookingRows.remove(db, { id }),
  );
}

/** Starts a booked game, unless its time has long passed or it has nothing to ask, and plans the next. */
export function startBooked(services: Services, booking: Booking): void {
  const { db, clock } = services;
  const { id, kind, courseId, nextAt, groupId } = booking;
  inTransaction(db, () => {
    const [course, group, now] = [findCourse(db, courseId), groupWithId(db, groupId), clock()];
    const [account] = accountsOf(db, teacherRows.find(db, { courseId })?.studentId ?? 0);
    if (!course || course.isEnded || !group || !account) return void bookingRows.remove(db, { id });
    if (bookingRows.find(db, { id })?.nextAt !== nextAt) return;
    const laterAt = findNextTime(booking, group.zone, now);
    bookingRows.update(db, { id }, { nextAt: laterAt });
    const context = contextFor(services, account);
    const isMissed = Math.abs(now - nextAt) > (kind === "daily" ? LATEST_DAILY_MS : LATEST_ROUND_MS);
    if (isMissed || group.absentSince !== null || (kind === "round" && findRunningRound(context, booking))) return;
    // A booked topic may have gone, or be in an open quiz, and then any other will do.
    const start = (plan: RoundPlan, stage: Game["stage"]): unknown =>
      [plan, { ...plan, topicIds: [] }].find(
        (own) =>
          !(attempt(() => insertGame(context, course, booking, own, { kind, stage, dueAt: now })) instanceof Refusal),
      );
    if (kind === "round") return void start(booking, "announce");
    // The next post gives this question's answer, so it closes just before that.
    const former = findFormerDaily(services, booking, Infinity);
    if (former?.dueAt) gameRows.update(db, { id: former.id }, { dueAt: now });
    start({ ...booking, questionCount: 1, seconds: Math.round((laterAt - now) / 1000) }, "ask");
  });
}

/** Finds the latest question of the day that was posted in the same chat before the game with this id. */
export function findFormerDaily(
  { db }: Services,
  { courseId, groupId }: Pick<Game, "courseId" | "groupId">,
  beforeId: number,
): Game | undefined {
  return gameRows
    .all(db, { courseId, groupId, kind: "daily" })
    .findLast(({ id, questions }) => id < beforeId && questions.length > 0);
}
