import { setTimeout as sleep } from "node:timers/promises";
import { HttpError } from "grammy";
import { floodWaitMs, statusOf } from "./outcome.js";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 20_000;

export function backOffMs(error: unknown, failureCount: number): number {
  return floodWaitMs(error) ?? Math.min(FIRST_WAIT_MS * 2 ** failureCount, LONGEST_WAIT_MS);
}

/** An HttpError is a reset, a timeout, or a page from a proxy in Telegram's place. */
function mayPass(error: unknown): boolean {
  return error instanceof HttpError || statusOf(error) >= 500 || statusOf(error) === 429;
}

export interface Patience {
  forMs: number;
  signal?: AbortSignal;
  onFailure?: (error: unknown) => void;
}

/** Waits as long as Telegram asks, which p-retry cannot. A call that was cut off may so arrive twice. */
export async function retrying<T>(call: () => Promise<T>, { forMs, signal, onFailure }: Patience): Promise<T> {
  const deadline = performance.now() + forMs;
  for (let failureCount = 0; ; failureCount++) {
    try {
      return await call();
    } catch (error) {
      const waitMs = backOffMs(error, failureCount);
      if (!mayPass(error) || performance.now() + waitMs > deadline) throw error;
      onFailure?.(error);
      await sleep(waitMs, undefined, { signal });
    }
  }
}
