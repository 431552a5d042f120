import { groupBy } from "../core/lists.js";
import type { Day } from "../scheduling/day.js";
import { mean } from "../scheduling/summary.js";

export type Direction = "rising" | "falling" | "steady";

/** Chance alone passes this many standard errors about once in 25 times, in each direction. */
const STANDARD_ERRORS = 1.75;
/** A mark strays about this far from the student's true level. One test on one topic strays more than a whole paper. */
const USUAL_SWING = { paper: 5, test: 8 };
/** The usual swing counts for as much as this many of the student's own marks. */
const WEIGHT_OF_USUAL = 4;
const LEAST_CHANGE_POINTS = 5;
const FEWEST_RETESTS = 3;

const directionOf = (change: number, standardError: number): Direction =>
  Math.abs(change) < Math.max(STANDARD_ERRORS * standardError, LEAST_CHANGE_POINTS)
    ? "steady"
    : change > 0
      ? "rising"
      : "falling";

/** The later half against the earlier. Two papers that were typed in together are still in order. */
export function trendInPapers(percents: readonly number[]): Direction | undefined {
  const half = Math.floor(percents.length / 2);
  if (half === 0) return undefined;
  const [earlier, later] = [percents.slice(0, half), percents.slice(half)];
  return directionOf(mean(later) - mean(earlier), USUAL_SWING.paper * Math.sqrt(1 / earlier.length + 1 / later.length));
}

/**
 * Weak topics are tested most, so a mean of recent marks falls though nothing has changed. This fits one slope to all the
 * marks, each taken from its own topic's mean day x̄ and mean mark ȳ: Σ(x − x̄)(y − ȳ) / Σ(x − x̄)².
 */
export function trendInTests(tests: readonly { topicId: number; day: Day; percent: number }[]): Direction | undefined {
  let [xx, xy, yy, retestCount] = [0, 0, 0, 0];
  for (const own of groupBy(tests, ({ topicId }) => topicId).values()) {
    const [meanDay, meanPercent] = [mean(own.map(({ day }) => day)), mean(own.map(({ percent }) => percent))];
    retestCount += own.length - 1;
    for (const { day, percent } of own) {
      xx += (day - meanDay) ** 2;
      xy += (day - meanDay) * (percent - meanPercent);
      yy += (percent - meanPercent) ** 2;
    }
  }
  if (retestCount < FEWEST_RETESTS || xx === 0) return undefined;
  const variance = (yy - xy ** 2 / xx + WEIGHT_OF_USUAL * USUAL_SWING.test ** 2) / (retestCount - 1 + WEIGHT_OF_USUAL);
  const days = (tests.at(-1)?.day ?? 0) - (tests[0]?.day ?? 0);
  return directionOf((days * xy) / xx, days * Math.sqrt(variance / xx));
}
