/** Runs requests a few to a turn of the event loop, so that in a rush the replies and deferrals go out between them. */
export interface Turns {
  next: () => Promise<void>;
  waitingCount: () => number;
}

/** Requests that run back to back take a quarter less time than with the network between each. */
const MOST_IN_A_TURN = 16;
const LONGEST_TURN_MS = 20;

export function createTurns(): Turns {
  const waiting: (() => void)[] = [];
  let isScheduled = false;
  // Immediates that are set together run together, and each one's promises settle before the next.
  function schedule(): void {
    isScheduled = waiting.length > 0;
    if (!isScheduled) return;
    let endsAt: number | undefined;
    for (let count = Math.min(waiting.length, MOST_IN_A_TURN); count > 0; count--) {
      setImmediate(() => {
        endsAt ??= performance.now() + LONGEST_TURN_MS;
        if (performance.now() < endsAt) waiting.shift()?.();
      });
    }
    setImmediate(schedule);
  }
  return {
    next: async () => {
      if (isScheduled) return new Promise((resolve) => waiting.push(resolve));
      // A request that finds the bot idle runs at once, and any that come with it wait for the next turn.
      isScheduled = true;
      setImmediate(schedule);
    },
    waitingCount: () => waiting.length,
  };
}
