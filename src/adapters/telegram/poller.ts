import { setTimeout as sleep } from "node:timers/promises";
import { type Api, GrammyError, HttpError } from "grammy";
import type { Update } from "grammy/types";
import { statusOf } from "./outcome.js";
import { backOffMs } from "./retry.js";

export interface PollerDependencies {
  api: Api;
  signal: AbortSignal;
  /** Telegram is told that the updates came only once this resolves. */
  onUpdates: (updates: Update[]) => Promise<void>;
  onOutage: (cause: string | undefined) => void;
}

export const POLL_SECONDS: number = 30;

/** A server that ignores the timeout would otherwise be asked without a pause. */
const SHORTEST_EMPTY_POLL_MS = 500;
const allowed_updates = ["message", "edited_message", "callback_query", "my_chat_member"] as const;
const SECOND_INSTANCE = "Another program is using TELEGRAM_TOKEN. Stop it, or make a separate bot for it.";

/** Polls until `signal`, and rejects only if the token is refused. grammY's own loop would end at one 409. */
export async function poll({ api, signal, onUpdates, onOutage }: PollerDependencies): Promise<void> {
  // grammY declares the signal type of a polyfill.
  const callSignal = signal as Parameters<Api["getUpdates"]>[1];
  let offset: number | undefined;
  let failureCount = 0;
  let isInTouch = false;
  while (!signal.aborted) {
    try {
      if (!isInTouch) await api.deleteWebhook({}, callSignal);
      // The first poll after a failure is not held open, so that the end of an outage shows at once.
      const timeout: number = isInTouch ? POLL_SECONDS : 0;
      const askedAt = performance.now();
      const updates = await api.getUpdates({ offset, timeout, allowed_updates }, callSignal);
      if (isInTouch) failureCount = 0;
      else onOutage(undefined);
      isInTouch = true;
      await onUpdates(updates);
      const last = updates.at(-1);
      if (last) offset = last.update_id + 1;
      else if (timeout > 0)
        await sleep(Math.max(askedAt + SHORTEST_EMPTY_POLL_MS - performance.now(), 0), undefined, { signal });
    } catch (error) {
      if (signal.aborted) break;
      if (statusOf(error) === 401) throw error;
      isInTouch = false;
      onOutage(causeOf(error));
      await sleep(backOffMs(error, ++failureCount), undefined, { signal }).catch(() => undefined);
    }
  }
  // Unconfirmed, the last updates would be answered again after a restart.
  if (offset !== undefined && isInTouch) await api.getUpdates({ offset, limit: 1 }).catch(() => undefined);
}

/** The error inside an HttpError holds the token, so only its code is given. */
function causeOf(error: unknown): string {
  if (error instanceof GrammyError)
    return error.error_code === 409 ? SECOND_INSTANCE : `${error.error_code} ${error.description}`;
  if (!(error instanceof HttpError)) return String(error);
  const { code, type } = Object(error.error);
  return `No answer from Telegram (${code ?? type ?? "timeout"})`;
}
