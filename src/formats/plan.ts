import { ASSUMED_QUALITY } from "../planning/workload.js";
import { isoDate } from "../scheduling/day.js";
import type { Topic } from "../study/core/context.js";
import type { PlanReportData } from "../study/progress/report.js";
import { fourDecimals } from "./report.js";

const names = (topics: Topic[]): string[] => topics.map(({ name }) => name);

/** What `ebbing plan --json` prints. Its field names are a contract with scripts. */
export function planReport({ plan, prospects, advice, student }: PlanReportData): object {
  const { days, leftOut, strongEnough, readiness } = plan;
  const { passRate, coverage } = prospects;
  const { dailyLimit, weekendLimit } = student;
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
