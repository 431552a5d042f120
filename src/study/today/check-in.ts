import { awaitsSignOfLife } from "../../planning/free-days.js";
import { membershipsOf } from "../../store/members.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { latestStudyDayOf } from "../core/records.js";
import { transact } from "../core/transact.js";
import { saveLookingAhead } from "./points.js";

/** Someone who has been away for longer had stopped. */
const MOST_DAYS_MADE_UP = 31;

/** Any command shows that a student with nothing due has not stopped. Free days that they were away for are made up. */
export function checkIn(context: StudentContext): void {
  const [latest, { today }] = [latestStudyDayOf(context), context];
  if (!latest || latest.seenDay >= today || !awaitsSignOfLife(latest)) return;
  const settledDay = Math.min(latest.clearUntilDay ?? today, today);
  if (today <= Math.min(latest.safeUntilDay, settledDay + MOST_DAYS_MADE_UP))
    transact(context, () => saveLookingAhead(context, { ...latest, seenDay: today }, settledDay));
}

/** Their free days are about to run out, on a board where that would show. */
export function isCheckInDue(context: StudentContext): boolean {
  const latest = latestStudyDayOf(context);
  const isLastDay = latest?.clearUntilDay === context.today && awaitsSignOfLife(latest);
  return isLastDay && membershipsOf(dbOf(context), context.student.id).length > 0;
}
