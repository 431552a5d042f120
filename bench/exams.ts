// Compares exam-day recall under our plan and three baselines. See docs/exams.md for the method.
import { parseArgs } from "node:util";
import { mean } from "../src/scheduling/summary.js";
import { METHODS, simulate } from "./simulation.js";
import { printTable } from "./table.js";

const { values } = parseArgs({
  options: {
    // The planner was tuned on seeds below 1,000.
    "first-seed": { type: "string", default: "1000" },
    students: { type: "string", default: "200" },
    "retry-rate": { type: "string", default: "0.8" },
  },
});
const seeds = Array.from({ length: Number(values.students) }, (_, index) => Number(values["first-seed"]) + index);
const retryRate = Number(values["retry-rate"]);
const signed = (points: number): string => `${points < -0.05 ? "−" : "+"}${Math.abs(points).toFixed(1)}`;

const results = [3, 10].flatMap((limit) =>
  [20, 60, 200].flatMap((topicCount) =>
    [14, 45, 120].map((days) => {
      const course = { limit, topicCount, days, retryRate };
      const recalls = Object.values(METHODS).map(
        (method) => 100 * mean(seeds.map((seed) => simulate(method, course, seed))),
      );
      const [ours = 0, ...baselines] = recalls;
      return { ...course, recalls, overPlain: ours - (baselines[0] ?? 0), overBest: ours - Math.max(...baselines) };
    }),
  ),
);

printTable(
  ["Limit", "Topics", "Days", ...Object.keys(METHODS), "Against the best"],
  results.map(({ limit, topicCount, days, recalls, overBest }) => [
    limit,
    topicCount,
    days,
    ...recalls.map((recall) => recall.toFixed(1)),
    signed(overBest),
  ]),
);
for (const limit of [3, 10]) {
  const own = results.filter((result) => result.limit === limit);
  const worst = Math.min(...own.map(({ overBest }) => overBest));
  console.log(
    `Limit ${limit}: ${signed(mean(own.map(({ overPlain }) => overPlain)))} over plain SM-2; at worst ${signed(worst)} against the best.`,
  );
}
