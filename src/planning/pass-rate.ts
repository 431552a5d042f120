/** Older sittings say little about a student who is improving. */
const SITTINGS_FOR_PASS_RATE = 60;

/** Until a student has marks of their own, it is as if they had passed four of five. */
const [ASSUMED_PASSES, ASSUMED_SITTINGS] = [4, 5];

/** From whether each sitting passed, oldest first. A sitting is a topic's marks on one day. */
export function passRateOf(passes: readonly boolean[]): number {
  const recent = passes.slice(-SITTINGS_FOR_PASS_RATE);
  return (recent.filter(Boolean).length + ASSUMED_PASSES) / (recent.length + ASSUMED_SITTINGS);
}
