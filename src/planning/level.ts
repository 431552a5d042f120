import type { Day } from "../scheduling/day.js";
import { percentOf, type TestMark, withoutFloatError } from "../scheduling/mark.js";
import type { Direction } from "./trend.js";
import { trendInPapers, trendInTests } from "./trend.js";

/** A past paper or a mock. An empty subject means none. */
export interface Paper {
  subject: string;
  name: string;
  day: Day;
  mark: TestMark;
}

export interface Result {
  day: Day;
  percent: number;
}

export interface TopicResult extends Result {
  topicId: number;
}

/** What a student's results in a subject have been like lately. It is no forecast. */
export interface Level {
  percent: number;
  restsOn: "papers" | "tests";
  /** How many papers, or how many topics' latest marks. */
  count: number;
  latestDay: Day;
  /** Absent until there are results enough, on more than one day. */
  trend?: Direction;
}

/** Counted back from the subject's latest result, so that a holiday does not empty it. */
const RECENT_DAYS = 90;
const MOST_PAPERS = 3;
const MOST_TREND_PAPERS = 2 * MOST_PAPERS;
export const resultOf = ({ day, mark }: Pick<Paper, "day" | "mark">): Result => ({ day, percent: percentOf(mark) });

const mean = (results: readonly Result[]): number =>
  withoutFloatError(results.reduce((sum, { percent }) => sum + percent, 0) / results.length);

/** Both lists are oldest first. Undefined when both are empty. */
export function levelOf(papers: readonly Result[], tests: readonly TopicResult[]): Level | undefined {
  const since = Math.max(papers.at(-1)?.day ?? 0, tests.at(-1)?.day ?? 0) - RECENT_DAYS;
  const recentPapers = papers.filter(({ day }) => day >= since);
  if (recentPapers.length > 0)
    return summary(
      "papers",
      recentPapers.slice(-MOST_PAPERS),
      trendInPapers(recentPapers.slice(-MOST_TREND_PAPERS).map(({ percent }) => percent)),
    );
  const recentTests = tests.filter(({ day }) => day >= since);
  // Weak topics are tested most often, so a plain mean would be too low.
  const latestOfEach = new Map(recentTests.map((test) => [test.topicId, test]));
  return recentTests.length > 0 ? summary("tests", [...latestOfEach.values()], trendInTests(recentTests)) : undefined;
}

function summary(restsOn: Level["restsOn"], counted: Result[], trend: Direction | undefined): Level {
  const latestDay = counted.reduce((latest, { day }) => Math.max(latest, day), 0);
  return { percent: mean(counted), restsOn, count: counted.length, latestDay, trend };
}
