import type { Log } from "../core/log.js";
import { HOUR_MS } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import { mendFutureDates } from "../study/account/clock-faults.js";
import type { Services } from "../study/core/services.js";

export interface ClockWatch {
  /** The same services, with a clock that notes what it has told. */
  services: Services;
  /** Mends what a clock that ran ahead has left, on first use and whenever the clock has gone back. Never rejects. */
  mend: () => Promise<void>;
}

/** Smaller steps back are ordinary corrections. */
const TOLERATED_STEP_MS = HOUR_MS;

export function watchClock(given: Services, log: Log): ClockWatch {
  // An earlier run may have been told anything.
  let latestTold = Infinity;
  let mending = Promise.resolve();
  const clock = (): Instant => {
    const now = given.clock();
    latestTold = Math.max(latestTold, now);
    return now;
  };
  const services = { ...given, clock };

  async function mendAll(): Promise<void> {
    const students = await mendFutureDates(services, false);
    if (students > 0) log.warn({ students }, "Found dates in the future. Check the clock, and then run ebbing doctor");
  }

  return {
    services,
    mend: () => {
      if (latestTold - given.clock() > TOLERATED_STEP_MS) {
        latestTold = given.clock();
        mending = mending.then(mendAll).catch((err) => log.error({ err }, "Could not mend dates in the future"));
      }
      return mending;
    },
  };
}
