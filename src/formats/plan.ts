import { createHash } from "node:crypto";
import { clip } from "../core/text.js";
import { pathText } from "../parsing/names.js";
import { busyDays } from "../planning/plan.js";
import { ASSUMED_QUALITY } from "../planning/workload.js";
import { isoDate, MINUTE_MS } from "../scheduling/day.js";
import type { Prospects, StudentPlan } from "../study/exams/plan.js";
import type { StudentContext, Topic } from "../study/student/context.js";
import { adviceFor } from "../study/today/advice.js";
import { fourDecimals } from "./report.js";

const names = (topics: Topic[]): string[] => topics.map(({ name }) => name);

/** What `ebbing plan --json` prints. Its field names are a contract with scripts. */
export function planReport(
  context: StudentContext,
  { days, leftOut, strongEnough, readiness }: StudentPlan,
  { passRate, coverage }: Prospects,
): object {
  const { dailyLimit, weekendLimit } = context.student;
  const advice = adviceFor(context);
  return {
    days: days.map(({ day, entries }) => ({
      date: isoDate(day),
      topics: entries.map(({ topic: { name, slug }, reason }) => ({ name, reason, topic_id: slug })),
    })),
    left_out: names(leftOut),
    strong_enough: names(strongEnough),
    exams: readiness.map(({ exam, topicCount, ifStopped, ifFollowed }) => ({
      name: exam.name,
      date: isoDate(exam.day),
      topic_count: topicCount,
      topics_seen_by_then: coverage.find((own) => own.exam?.id === exam.id)?.seenByThen,
      readiness_if_stopped: fourDecimals(ifStopped),
      readiness_if_followed: fourDecimals(ifFollowed),
    })),
    daily_limit: dailyLimit,
    weekend_limit: weekendLimit,
    limit_that_fits: Math.max(advice.limit, dailyLimit),
    everything_fits: advice.shortfall === undefined,
    assumed_quality: ASSUMED_QUALITY,
    pass_rate: fourDecimals(passRate),
  };
}

export async function writeCalendar({ account, now }: StudentContext, plan: StudentPlan): Promise<string> {
  const { default: createCalendar } = await import("ical-generator");
  const calendar = createCalendar({ name: "Revision", prodId: { company: "Ebbing", product: "Plan" } });
  const owner = createHash("sha1").update(`ebbing:${account.studentId}`).digest("hex").slice(0, 12);
  for (const { day, entries } of busyDays(plan)) {
    const topics = entries.map(({ topic }) => topic);
    calendar.createEvent({
      id: `${isoDate(day)}-${owner}@ebbing`,
      // A calendar takes a changed event only under a higher number.
      sequence: Math.floor(now / MINUTE_MS),
      stamp: new Date(now),
      start: isoDate(day),
      end: isoDate(day + 1),
      allDay: true,
      summary: clip(`Revise: ${names(topics).join(", ")}`, 200),
      description: entries.map(({ topic, reason }) => `${pathText(topic)} (${reason})`).join("\n"),
    });
  }
  return `${calendar.toString()}\r\n`;
}
