import { LOWEST_PASS_MARK } from "../scheduling/pass-marks.js";
import type { Sitting } from "../scheduling/sittings.js";

export type Trend = { kind: "stuck" } | { kind: "rising"; fromPercent: number };

const MISSES_WHEN_STUCK = 3;
const POINTS_THAT_ARE_A_RISE = 5;
const MARKS_FOR_A_PASS_MARK = 10;
/** The share of a student's marks that a pass mark on offer would have passed. */
const SHARE_TO_PASS = 0.7;

/** What is worth saying after a topic's latest sitting. A run of misses is called stuck once, and not just after a rise. */
export function trendOf(sittings: readonly Sitting[]): Trend | undefined {
  const misses = sittings.slice(sittings.findLastIndex(({ passed }) => passed) + 1);
  let [first, best, wasCalledStuck]: [number | undefined, number, boolean] = [undefined, 0, false];
  let trend: Trend | undefined;
  for (const [index, { percent }] of misses.entries()) {
    if (first !== undefined && (percent ?? 0) >= best + POINTS_THAT_ARE_A_RISE) {
      trend = { kind: "rising", fromPercent: first };
    } else if (index + 1 >= MISSES_WHEN_STUCK && !wasCalledStuck && trend?.kind !== "rising") {
      trend = { kind: "stuck" };
      wasCalledStuck = true;
    } else {
      trend = undefined;
    }
    first ??= percent;
    best = Math.max(best, percent ?? 0);
  }
  return trend;
}

/** Self-ratings are left out, as a pass mark has no bearing on them. */
function recentMarks(sittings: readonly Sitting[]): Required<Sitting>[] {
  return sittings
    .flatMap(({ passed, percent }) => (percent === undefined ? [] : { passed, percent }))
    .slice(-MARKS_FOR_A_PASS_MARK);
}

export function mostlyPasses(sittings: readonly Sitting[]): boolean {
  const recent = recentMarks(sittings);
  return recent.filter(({ passed }) => passed).length > recent.length / 2;
}

/** While most recent marks miss, a lower pass mark that most of them would have met. */
export function fittingPassMark(sittings: readonly Sitting[], passMark: number): number | undefined {
  const recent = recentMarks(sittings);
  const missCount = recent.filter(({ passed }) => !passed).length;
  if (recent.length < MARKS_FOR_A_PASS_MARK || missCount <= recent.length / 2) return undefined;
  const highestFirst = recent.map(({ percent }) => percent).sort((a, b) => b - a);
  const lowestToPass = highestFirst[Math.ceil(SHARE_TO_PASS * recent.length) - 1] ?? 0;
  const fitting = Math.max(5 * Math.floor(lowestToPass / 5), LOWEST_PASS_MARK);
  return fitting < passMark ? fitting : undefined;
}
