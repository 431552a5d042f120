import type { Mark } from "../scheduling/mark.js";
import { isPass, percentOf } from "../scheduling/mark.js";
import type { Rules } from "../scheduling/rules.js";
import { qualityOf } from "../scheduling/rules.js";

export interface Rise {
  from: Mark;
  to: Mark;
}

const LEAST_RISE_POINTS = 5;

/** Two tests are compared by their marks. Where either is a rating, it takes a better pass than before. */
export function hasRisen({ from, to }: Rise, rules: Rules): boolean {
  if (from.kind !== "quality" && to.kind !== "quality") return percentOf(to) - percentOf(from) >= LEAST_RISE_POINTS;
  return isPass(qualityOf(to, rules)) && qualityOf(to, rules) > qualityOf(from, rules);
}
