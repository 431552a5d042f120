import fc from "fast-check";
import { RULE_SET_NAMES } from "../../src/scheduling/rules.js";

export const quality = fc.integer({ min: 0, max: 5 });

export const mark = fc.oneof(
  fc.integer({ min: 0, max: 100 }).map((percent) => ({ kind: "percent", percent })),
  fc.integer({ min: 0, max: 20 }).map((score) => ({ kind: "score", score, outOf: 20 })),
  quality.map((value) => ({ kind: "quality", quality: value })),
);

export const rules = fc.record({
  ruleSet: fc.constantFrom(...RULE_SET_NAMES),
  passMark: fc.integer({ min: 40, max: 90 }),
  startingEase: fc.integer({ min: 130, max: 400 }),
});

/** Marks in day order from day 0, often several on one day. */
export const history = fc
  .array(fc.tuple(fc.oneof(fc.constant(0), fc.nat(3), fc.nat(60)), mark), { minLength: 1, maxLength: 25 })
  .map((steps) => {
    let day = 0;
    return steps.map(([gap, given]) => {
      day += gap;
      return { source: "test", day, mark: given };
    });
  });
