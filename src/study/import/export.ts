import { busyDays, type PlanDay } from "../../planning/plan.js";
import type { Day } from "../../scheduling/day.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { StudentContext, Topic } from "../core/context.js";
import { planFor } from "../progress/plan.js";
import { bundleOf, type WholeBundle } from "./bundle.js";

/** What an exported file is written from. */
export interface ExportData {
  now: Instant;
  today: Day;
  /** The bot's default, where the student has chosen none. */
  zone: string;
  bundle: WholeBundle;
}

export interface CalendarData {
  studentId: number;
  now: Instant;
  /** Only those with work. */
  days: PlanDay<Topic>[];
}

export function exportDataOf(context: StudentContext): ExportData {
  const { now, today, zone } = context;
  return { now, today, zone, bundle: bundleOf(context) };
}

export async function calendarDataOf(context: StudentContext): Promise<CalendarData> {
  return { studentId: context.account.studentId, now: context.now, days: busyDays(await planFor(context)) };
}
