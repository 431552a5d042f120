/** One line of the report. Whether it is met is worked out from the figure, and decides the exit code. */
export interface Result {
  work: string;
  figure: string;
  floor: string;
  target: string;
  isMet: boolean;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(share * values.length), values.length - 1)] ?? Number.NaN;
}

export const grouped = (count: number): string => count.toLocaleString("en");

export const ms = (value: number): string => `${Number(value.toPrecision(value < 10 ? 2 : 3)).toLocaleString("en")} ms`;

/** The median time of each job. They take turns, so that a noisy machine slows all alike, and the first fifth warm up. */
export async function medians<K extends string>(
  runs: number,
  jobs: Record<K, (run: number) => unknown>,
): Promise<Record<K, number>> {
  const times = Object.entries<(run: number) => unknown>(jobs).map(([name, job]) => ({
    name,
    job,
    samples: [] as number[],
  }));
  for (let run = 0; run < runs; run++) {
    for (const { job, samples } of times) {
      const start = performance.now();
      await job(run);
      if (run >= runs / 5) samples.push(performance.now() - start);
    }
  }
  return Object.fromEntries(times.map(({ name, samples }) => [name, percentile(samples, 0.5)])) as Record<K, number>;
}

export function underMs(work: string, value: number, floor: string, most: number): Result {
  return { work, figure: ms(value), floor, target: `under ${ms(most)}`, isMet: value < most };
}

/** Work cannot be faster than its floor. If it is, the floor is wrong, and the row fails. */
export function underMsAboveFloor(work: string, value: number, floor: number, floorName: string, most: number): Result {
  const result = underMs(work, value, `${ms(floor)} ${floorName}`, most);
  return floor <= value ? result : { ...result, floor: `${result.floor}, which is no floor`, isMet: false };
}

export function withinTimes(work: string, value: number, base: number, baseName: string, most: number): Result {
  const figure = `${ms(value)} (${(value / base).toFixed(2)}×)`;
  return { work, figure, floor: `${ms(base)} ${baseName}`, target: `at most ${most}×`, isMet: value <= most * base };
}
