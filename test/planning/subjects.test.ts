import { expect, test } from "vitest";
import { simulateSubjects } from "../../bench/subjects.js";
import { trendInPapers, trendInTests } from "../../src/planning/trend.js";

const SEEDS = Array.from({ length: 20 }, (_, index) => 2_000 + index);

test.each([
  [true, 0],
  [true, 0.4],
  [false, 0],
  [false, 0.4],
])("every subject starts in the first week and is seen every week (exam %s, skipping %d)", (isExamSet, skipRate) => {
  const subjects = SEEDS.flatMap((seed) => simulateSubjects({ seed, isExamSet, skipRate, gain: 0 }));
  expect(Math.max(...subjects.map(({ startedOn }) => startedOn))).toBeLessThanOrEqual(7);
  expect(Math.max(...subjects.map(({ longestGap }) => longestGap))).toBeLessThan(8);
});

const marks = (topicId: number, percents: number[], firstDay = 0) =>
  percents.map((percent, index) => ({ topicId, percent, day: firstDay + 7 * index }));

test("a weak topic that is tested often is no fall", () => {
  expect(trendInTests([...marks(1, [90, 90]), ...marks(2, [40, 42, 39, 41], 14)])).toBe("steady");
});

test("topics that each improve are a rise, though the later ones are the weaker", () => {
  expect(trendInTests([...marks(1, [75, 90]), ...marks(2, [30, 40, 50, 60], 14)])).toBe("rising");
});

test("topics that have each been tested once show no trend, and nor does one paper", () => {
  expect([trendInTests([1, 2, 3, 4, 5].flatMap((id) => marks(id, [20 * id], id))), trendInPapers([50])]).toEqual([
    undefined,
    undefined,
  ]);
});

test("two papers must differ by more than chance would make them", () => {
  expect([trendInPapers([60, 55]), trendInPapers([60, 45])]).toEqual(["steady", "falling"]);
});
