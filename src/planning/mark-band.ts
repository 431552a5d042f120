import type { Mark } from "../scheduling/mark.js";
import { isPass, percentOf } from "../scheduling/mark.js";
import { passMarkInForce } from "../scheduling/pass-marks.js";
import type { Rules } from "../scheduling/rules.js";
import { qualityOf } from "../scheduling/rules.js";

/** How a picture shows a mark. */
export type MarkBand = "passed" | "close" | "low";

const FAR_BELOW_POINTS = 20;

/** A rating of Forgot counts as far below the pass mark. */
export function isFarBelowPass(mark: Mark, rules: Rules): boolean {
  return mark.kind === "quality" ? mark.quality <= 1 : percentOf(mark) <= passMarkInForce(rules) - FAR_BELOW_POINTS;
}

export function bandOf(mark: Mark, rules: Rules): MarkBand {
  if (isPass(qualityOf(mark, rules))) return "passed";
  return isFarBelowPass(mark, rules) ? "low" : "close";
}
