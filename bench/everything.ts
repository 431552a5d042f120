import { HANDLERS } from "../test/support/explorer.js";
import { BOT_PLATFORMS } from "../test/support/world.js";
import { crawl } from "./crawl.js";
import { grouped, ms, percentile, type Result } from "./measure.js";
import { findVisits, timeVisits } from "./rare-buttons.js";
import type { Timing } from "./stopwatch.js";

export async function everything(studentCount: number): Promise<Result[]> {
  const topicCount = Math.ceil(19_900 * Math.min(studentCount / 100_000, 1));
  const results: Result[] = [];
  const visits = { discord: await findVisits("discord"), telegram: await findVisits("telegram") };
  for (const [who, count, mostMs] of [
    ["a new student", 0, 2_000],
    [`a student with ${grouped(topicCount)} topics and ${grouped(10 * topicCount)} marks`, topicCount, 15_000],
  ] as const) {
    const timings: Timing[] = [];
    for (const platform of BOT_PLATFORMS) {
      const crawled = await crawl(platform, count);
      const rest = visits[platform].filter((visit) => !crawled.some(({ handler }) => handler === visit.handler));
      timings.push(...crawled, ...(await timeVisits(rest, count)));
    }
    const worst = (field: "time" | "hold"): Timing[] => timings.toSorted((a, b) => b[field] - a[field]);
    for (const field of ["time", "hold"] as const)
      for (const timing of worst(field).slice(0, 12)) console.error(`  ${field} ${ms(timing[field])}: ${timing.what}`);
    const [[slowest], [longest]] = [worst("time"), worst("hold")];
    const missed = HANDLERS.filter((name) => !timings.some(({ handler }) => handler === name));
    if (missed.length > 0) throw new Error(`Nothing timed ${missed.join(", ")}`);
    const median = percentile(
      timings.map(({ time }) => time),
      0.5,
    );
    results.push(
      {
        work: `The slowest of ${grouped(timings.length)} requests to all ${HANDLERS.length} commands and buttons, for ${who}`,
        figure: `${ms(slowest.time)}, for \`${slowest.what}\``,
        floor: `${ms(median)} at the median`,
        target: `under ${ms(mostMs)}`,
        isMet: slowest.time < mostMs,
      },
      {
        work: "The longest hold on the event loop among those",
        figure: `${ms(longest.hold)}, for \`${longest.what}\``,
        floor: "",
        target: "under 250 ms",
        isMet: longest.hold < 250,
      },
    );
  }
  return results;
}
