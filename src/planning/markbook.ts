import type { Day } from "../scheduling/day.js";
import { withoutFloatError } from "../scheduling/mark.js";
import { mean } from "../scheduling/summary.js";

export interface MarkedTest {
  id: number;
  day: Day;
  /** Nobody is absent from a test that can still be taken. */
  isFinished: boolean;
  /** Nobody is absent from a live round either, as it is played by whoever is there. */
  isOptional?: boolean;
  /** In percent, by the id of the student. */
  percents: Map<number, number>;
}

/** How one student is doing. */
export interface Attainment {
  average?: number;
  /** The averages of their earlier tests and of their last two, if they have fallen behind the class between them. */
  fall?: [from: number, to: number];
  missedIds: number[];
  /** How many finished tests they could have taken. */
  expectedCount: number;
  isAbsent: boolean;
}

const LATEST_TESTS = 2;
/** Two tests of 20 marks differ from a student's usual level by about half of this through chance alone. */
const FALL_IN_POINTS = 15;
const ABSENT_SHARE = 0.2;
const [ALWAYS_LOW_BELOW, NEVER_LOW_FROM] = [50, 70];
const FEWEST_CALLED_LOW = 4;

export const averageOf = (percents: readonly number[]): number | undefined =>
  percents.length > 0 ? withoutFloatError(mean(percents)) : undefined;

/** `tests` are in order of date. Someone who joined late has missed nothing that came before their first mark. */
export function judgeAttainment(
  id: number,
  sinceDay: Day,
  tests: readonly (MarkedTest & { average?: number })[],
): Attainment {
  const taken = tests.flatMap(({ percents, average = 0, day }) => {
    const percent = percents.get(id);
    return percent === undefined ? [] : { percent, lead: percent - average, day };
  });
  const firstDay = Math.min(sinceDay, taken[0]?.day ?? Infinity);
  const expected = tests.filter(
    ({ isFinished, isOptional, percents, day }) => isFinished && !isOptional && percents.size > 0 && day >= firstDay,
  );
  const missedIds = expected.flatMap((test) => (test.percents.has(id) ? [] : test.id));
  const [earlier, latest] = [taken.slice(0, -LATEST_TESTS), taken.slice(-LATEST_TESTS)];
  const meanOf = (some: typeof taken, field: "percent" | "lead"): number => mean(some.map((each) => each[field]));
  // A hard test lowers everyone, so a fall counts only if it is also a fall against the class.
  const hasFallen =
    earlier.length >= LATEST_TESTS &&
    meanOf(earlier, "percent") - meanOf(latest, "percent") >= FALL_IN_POINTS &&
    (meanOf(earlier, "lead") - meanOf(latest, "lead") >= FALL_IN_POINTS ||
      tests.every(({ percents }) => percents.size < 3));
  const hasMissedLatest = missedIds.length > 0 && missedIds.at(-1) === expected.at(-1)?.id;
  return {
    average: averageOf(taken.map(({ percent }) => percent)),
    fall: hasFallen ? [meanOf(earlier, "percent"), meanOf(latest, "percent")] : undefined,
    missedIds,
    expectedCount: expected.length,
    isAbsent: hasMissedLatest || missedIds.length >= Math.max(2, ABSENT_SHARE * expected.length),
  };
}

/** Lowest first: everyone under 50%, and at least the lowest four of those who are under both 70% and the class's average. */
export function pickLow<T extends Attainment>(students: readonly T[]): T[] {
  const marked = students
    .filter(({ average }) => average !== undefined)
    .sort((a, b) => (a.average ?? 0) - (b.average ?? 0));
  const ceiling = Math.min(averageOf(marked.map(({ average = 0 }) => average)) ?? 0, NEVER_LOW_FROM);
  return marked.filter(
    ({ average = 0 }, rank) => average < ALWAYS_LOW_BELOW || (rank < FEWEST_CALLED_LOW && average < ceiling),
  );
}
