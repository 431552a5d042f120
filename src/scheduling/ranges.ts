import { LOWEST_EASE } from "./step.js";

export interface Range {
  lowest: number;
  highest: number;
}

export const TARGET_RANGE: Range = { lowest: 0.5, highest: 0.95 };
export const DAY_START_RANGE: Range = { lowest: 0, highest: 6 };
/** In hundredths. */
export const STARTING_EASE_RANGE: Range = { lowest: LOWEST_EASE, highest: 400 };

export function scaledRange({ lowest, highest }: Range, factor: number): Range {
  return { lowest: lowest * factor, highest: highest * factor };
}
