import fc from "fast-check";
import { expect, test } from "vitest";
import { newForecast, passChance } from "../../src/scheduling/forecast.js";
import { byDay, learnEntries } from "../../src/scheduling/learning.js";
import { DEFAULT_RULES } from "../../src/scheduling/rules.js";
import * as some from "../support/arbitraries.js";

const rated = (topicId, day, quality) => ({ topicId, day, source: "rating", mark: { kind: "quality", quality } });
const entries = fc.array(
  fc.tuple(fc.nat(4), fc.nat(60), some.quality).map((given) => rated(...given)),
  { minLength: 2, maxLength: 80, size: "max" },
);

function learned(history) {
  const forecast = newForecast();
  for (const [day, ofDay] of byDay(history)) learnEntries(forecast, day, ofDay, () => DEFAULT_RULES);
  return forecast;
}

const chance = (forecast, topicId, day) => passChance(forecast, forecast.topics.get(topicId), day);

test("no prediction sees its own day or a later one", () => {
  fc.assert(
    fc.property(entries, (history) => {
      // Each day's predictions are made again from the earlier days alone, and must add up to what was scored.
      let expected = 0;
      for (const [day, ofDay] of byDay(history)) {
        const earlier = learned(history.filter((entry) => entry.day < day));
        for (const topicId of new Set(ofDay.map((entry) => entry.topicId))) {
          if (earlier.topics.has(topicId)) expected += chance(earlier, topicId, day);
        }
      }
      expect(learned(history).track.expectedPasses).toBeCloseTo(expected, 9);
    }),
  );
});

test("a chance is between 0 and 1, and never rises with time unreviewed", () => {
  fc.assert(
    fc.property(entries, fc.nat(400), fc.nat(40_000), (history, wait, longer) => {
      const forecast = learned(history);
      const [sooner, later] = [60 + wait, 60 + wait + longer].map((day) => chance(forecast, history[0].topicId, day));
      expect(0 < later && later <= sooner && sooner < 1).toBe(true);
    }),
  );
});

test("raising a topic's latest mark never lowers its chance", () => {
  fc.assert(
    fc.property(entries, some.quality, fc.nat(200), (history, quality, wait) => {
      const { topicId } = history[0];
      const latest = history.filter((entry) => entry.topicId === topicId).reduce((a, b) => (b.day >= a.day ? b : a));
      const raised = history.map((entry) =>
        entry === latest ? rated(topicId, latest.day, Math.max(quality, latest.mark.quality)) : entry,
      );
      expect(chance(learned(raised), topicId, 60 + wait)).toBeGreaterThanOrEqual(
        chance(learned(history), topicId, 60 + wait) - 1e-12,
      );
    }),
    { numRuns: 1_000 },
  );
});

test("it leans to memory when passes follow the wait, and to form when they do not", () => {
  const student = (passes) => {
    let day = 0;
    return Array.from({ length: 200 }, (_, index) => {
      const wait = index % 2 ? 1 : 900;
      day += wait;
      return rated(Math.floor(index / 4), day, passes(wait, index) ? 4 : 1);
    });
  };
  expect(learned(student((wait, index) => wait === 1 || index % 4 === 0)).lean).toBeGreaterThan(3);
  expect(learned(student((wait, index) => wait !== 1 || index % 4 === 3)).lean).toBeLessThan(-3);
});
