import type { Sender } from "../chat/sender.js";
import type { Log } from "../core/log.js";
import type { Dispatcher } from "../dispatch/dispatcher.js";

export interface PlatformDependencies {
  token: string;
  apiRoot: string | undefined;
  dispatcher: Dispatcher;
  log: Log;
  /** The platform has shut the bot out for good, after a successful start. */
  onLost: (cause: string) => void;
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
  /** The bot's name, without connecting it. Rejects as `connect` does. */
  checkToken: (token: string, apiRoot: string | undefined) => Promise<string>;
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
  return NEVER_CONNECTED.has(String((error as { code?: unknown } | undefined)?.code));
}
