import type { Day } from "../scheduling/day.js";
import { percentOf, type TestMark, withoutFloatError } from "../scheduling/mark.js";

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
  trend?: { direction: "rising" | "falling" | "steady"; from: number; to: number };
}

/** Counted back from the subject's latest result, so that a holiday does not empty it. */
const RECENT_DAYS = 90;
const MOST_PAPERS = 3;
const MOST_TREND_PAPERS = 2 * MOST_PAPERS;
const FEWEST_FOR_TREND = { papers: 2, tests: 4 };
/** One test on one topic swings more than a whole paper does. */
const STEADY_POINTS = { papers: 3, tests: 5 };

export const resultOf = ({ day, mark }: Pick<Paper, "day" | "mark">): Result => ({ day, percent: percentOf(mark) });

const mean = (results: readonly Result[]): number =>
  withoutFloatError(results.reduce((sum, { percent }) => sum + percent, 0) / results.length);

/** Both lists are oldest first. Undefined when both are empty. */
export function levelOf(papers: readonly Result[], tests: readonly TopicResult[]): Level | undefined {
  const since = Math.max(papers.at(-1)?.day ?? 0, tests.at(-1)?.day ?? 0) - RECENT_DAYS;
  const recentPapers = papers.filter(({ day }) => day >= since);
  if (recentPapers.length > 0)
    return summary("papers", recentPapers.slice(-MOST_PAPERS), recentPapers.slice(-MOST_TREND_PAPERS));
  const recentTests = tests.filter(({ day }) => day >= since);
  // Weak topics are tested most often, so a plain mean would be too low.
  const latestOfEach = new Map(recentTests.map((test) => [test.topicId, test]));
  return recentTests.length > 0 ? summary("tests", [...latestOfEach.values()], recentTests) : undefined;
}

function summary(restsOn: Level["restsOn"], counted: Result[], recent: Result[]): Level {
  const latestDay = recent.at(-1)?.day ?? 0;
  const level = { percent: mean(counted), restsOn, count: counted.length, latestDay };
  // Two papers that were typed in together are still in order, but one day's tests show no trend.
  if (recent.length < FEWEST_FOR_TREND[restsOn] || (restsOn === "tests" && recent[0]?.day === latestDay)) return level;
  const half = Math.floor(recent.length / 2);
  const [from, to] = [mean(recent.slice(0, half)), mean(recent.slice(half))];
  const direction = Math.abs(to - from) < STEADY_POINTS[restsOn] ? "steady" : to > from ? "rising" : "falling";
  return { ...level, trend: { direction, from, to } };
}
