const GOLDEN_RATIO = 0.618_033_988_75;

/** Successive steps fall evenly between 0 and 1. Unlike random numbers, they make the same plan every time. */
export function evenlySpread(step: number): number {
  return (step * GOLDEN_RATIO) % 1;
}
