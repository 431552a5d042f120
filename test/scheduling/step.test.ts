import fc from "fast-check";
import { supermemo } from "supermemo";
import { expect, test } from "vitest";
import { decodeMark, encodeMark } from "../../src/scheduling/mark.js";
import { canStepFrom, replay, review } from "../../src/scheduling/replay.js";
import { daysUntilThreshold, queueOf } from "../../src/scheduling/retention.js";
import { DEFAULT_RULES, qualityOf } from "../../src/scheduling/rules.js";
import { step, unstartedSchedule } from "../../src/scheduling/step.js";
import * as some from "../support/arbitraries.js";

const marksOn = (...entries) => entries.map(([day, text]) => ({ source: "test", day, mark: decodeMark(text) }));

test("fluent agrees with the supermemo package, bar an exact half that its floats round down", () => {
  const rules = { ...DEFAULT_RULES, ruleSet: "fluent" };
  fc.assert(
    fc.property(fc.array(some.quality, { minLength: 1, maxLength: 9 }), (qualities) => {
      let ours = unstartedSchedule(0, rules);
      let theirs = { interval: 0, repetition: 0, efactor: 2.5 };
      for (const quality of qualities) {
        const isExactHalf = (ours.intervalDays * ours.ease) % 100 === 50;
        ours = step(ours, quality, ours.dueDay, rules);
        theirs = supermemo(theirs, quality);
        expect(ours.ease / 100).toBeCloseTo(theirs.efactor, 9);
        expect(ours.repetitions).toBe(theirs.repetition);
        expect(isExactHalf ? [0, 1] : [0]).toContain(ours.intervalDays - theirs.interval);
        theirs.interval = ours.intervalDays;
      }
    }),
    { numRuns: 500 },
  );
});

test("ease never falls below 1.3", () => {
  fc.assert(
    fc.property(some.history, some.rules, (history, rules) => replay(history, rules).ease >= 130),
    { numRuns: 1000 },
  );
});

test("a lower mark never gives a longer interval in one step", () => {
  fc.assert(
    fc.property(some.history, some.rules, fc.nat(100), fc.nat(100), fc.nat(100), (history, rules, gap, a, b) => {
      const day = history.at(-1).day + gap;
      const after = (percent) => replay([...history, ...marksOn([day, `${percent}%`])], rules).intervalDays;
      return after(Math.min(a, b)) <= after(Math.max(a, b));
    }),
    { numRuns: 1000 },
  );
});

test("stepping from stored state equals replay", () => {
  fc.assert(
    fc.property(some.history, some.rules, fc.boolean(), (history, rules, isKnown) => {
      const { day, mark } = history.at(-1);
      const before = replay(history.slice(0, -1), rules, isKnown);
      fc.pre(canStepFrom(before, day, rules));
      expect(review(before, [mark], day, rules, isKnown)).toEqual(replay(history, rules, isKnown));
    }),
    { numRuns: 500 },
  );
});

test.each([
  ["14/20", 70, 3],
  ["7/10", 70, 3],
  ["0.57/1", 57, 3],
  ["69.99%", 70, 2],
  ["A*", 70, 5],
  ["B", 70, 3],
  ["U", 70, 0],
  ["2/3", 50, 4],
  ["5/6", 50, 5],
  ["66%", 50, 3],
  ["30%", 50, 1],
])("%s with pass mark %i is quality %i", (text, passMark, quality) => {
  expect(qualityOf(decodeMark(text), { ...DEFAULT_RULES, passMark })).toBe(quality);
  expect(encodeMark(decodeMark(text))).toBe(text);
});

test("a topic that is known already waits six days after its first pass", () => {
  expect(replay(marksOn([0, "85%"]), DEFAULT_RULES, true).dueDay).toBe(6);
});

test("a topic needs attention from a failure until it has two repetitions again", () => {
  const history = marksOn([0, "85%"], [1, "20%"], [2, "85%"], [3, "85%"]);
  const needs = history.map((_, index) => replay(history.slice(0, index + 1), DEFAULT_RULES).needsAttention);
  expect(needs).toEqual([false, true, true, false]);
});

test("a failed topic stays in today's queue until it is passed", () => {
  expect(queueOf(replay(marksOn([0, "20%"]), DEFAULT_RULES), 0)).toBe("today");
  expect(queueOf(replay(marksOn([0, "20%"], [0, "90%"]), DEFAULT_RULES), 0)).toBe("tomorrow");
});

test("days until the threshold stays a number after retention underflows", () => {
  expect(daysUntilThreshold(replay(marksOn([0, "85%"]), DEFAULT_RULES), 5000, 0.7)).toBe(-4999);
});

test("replay starts from the latest baseline, and skips what that covers", () => {
  const baseline = {
    ...unstartedSchedule(10, DEFAULT_RULES),
    repetitions: 3,
    intervalDays: 10,
    dueDay: 20,
    totalReviews: 3,
  };
  const covered = [
    ...marksOn([2, "0%"]),
    { source: "baseline", day: 10, baseline },
    { source: "import", day: 10, mark: decodeMark("0%") },
  ];
  expect(replay(covered, DEFAULT_RULES)).toMatchObject({ dueDay: 20, totalReviews: 3 });
  expect(replay([...covered, ...marksOn([10, "85%"])], DEFAULT_RULES)).toMatchObject({ dueDay: 20, repetitions: 3 });
  expect(replay([...covered, ...marksOn([10, "10%"])], DEFAULT_RULES)).toMatchObject({ dueDay: 11, repetitions: 0 });
  expect(replay([...covered, ...marksOn([20, "85%"])], DEFAULT_RULES)).toMatchObject({ dueDay: 45, totalReviews: 4 });
});
