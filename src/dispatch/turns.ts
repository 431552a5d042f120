/** Runs requests one to a turn of the event loop, so that in a rush the replies and deferrals go out between them. */
export interface Turns {
  next: () => Promise<void>;
  waitingCount: () => number;
}

export function createTurns(): Turns {
  const waiting: (() => void)[] = [];
  function grant(): void {
    waiting.shift()?.();
    if (waiting.length > 0) setImmediate(grant);
  }
  return {
    next: () => new Promise((resolve) => waiting.push(resolve) === 1 && setImmediate(grant)),
    waitingCount: () => waiting.length,
  };
}
