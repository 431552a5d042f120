import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import type { Sender } from "../chat/sender.js";
import type { Log } from "../core/log.js";
import type { Dispatcher } from "../dispatch/dispatcher.js";
import { MINUTE_MS } from "../scheduling/day.js";

export interface PlatformDependencies {
  token: string;
  apiRoot: string | undefined;
  dispatcher: Dispatcher;
  log: Log;
  /** The platform has shut the bot out for good, after a successful start. */
  onLost: (cause: string) => void;
  /** With a cause, the platform cannot be reached for now. Without, it can again. */
  onOutage: (cause: string | undefined) => void;
}

export interface Connection {
  sender: Sender;
  /** Stops taking commands, and waits for the replies under way. */
  close: () => Promise<void>;
}

/** Rejects with an OperatorError when only the operator can mend it. Any other failure is worth another try. */
export type Connect = (dependencies: PlatformDependencies) => Promise<Connection>;

export interface Adapter {
  connect: Connect;
  /** Finds the bot's name and the link to share, without connecting it. Rejects as `connect` does. */
  checkToken: (token: string, apiRoot: string | undefined) => Promise<{ name: string; link: string }>;
}

const REGISTRATION_BACK_OFF = { forever: true, minTimeout: 2_000, maxTimeout: 30 * MINUTE_MS, unref: true };

/** Resolves after the first try, and goes on trying alone. The commands registered last time still work meanwhile. */
export function registerCommands(
  platform: string,
  register: () => Promise<unknown>,
  log: Log,
  signal: AbortSignal,
  findAskedWaitMs?: (error: unknown) => number | undefined,
): Promise<void> {
  return new Promise((resolve) => {
    const attempt = (): Promise<unknown> =>
      register()
        .finally(resolve)
        .catch(async (cause) => {
          log.warn({ platform, cause: String(cause) }, "Could not register the commands, and will try again");
          await sleep(findAskedWaitMs?.(cause) ?? 0, undefined, { signal, ref: false });
          throw new Error("Could not register");
        });
    pRetry(attempt, { ...REGISTRATION_BACK_OFF, signal }).catch(() => undefined);
  });
}

const NEVER_CONNECTED = new Set([
  "ECONNREFUSED",
  "ENOTFOUND",
  "EAI_AGAIN",
  "ENETUNREACH",
  "EHOSTUNREACH",
  "UND_ERR_CONNECT_TIMEOUT",
]);

/** Whether a network error came before any of the request was sent. */
export function neverConnected(error: unknown): boolean {
  return NEVER_CONNECTED.has(Object(error).code);
}

/** A refused token may be mended, and a timeout or a rate limit passes. Any other refusal of a request is for good. */
export const isFinalStatus = (status: number): boolean =>
  status >= 400 && status < 500 && ![401, 408, 429].includes(status);
