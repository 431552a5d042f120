import PQueue from "p-queue";
import type { Reply } from "../../chat/reply.js";
import { MINUTE_MS } from "../../scheduling/day.js";
import { refusedFor } from "./outcome.js";
import { renderMessage } from "./render.js";
import { retrying } from "./retry.js";
import { type Bot, callsToSend } from "./sending.js";

export interface Destination {
  chatId: number;
  /** A forum topic. */
  threadId?: number;
  /** The message being answered, in a group. */
  quotedId?: number;
  /** A private chat, for a request that was made in it. */
  isDirect?: boolean;
}

/** Sends replies, which someone is waiting for. Each chat has its own queue, so a busy one holds up no other. */
export interface Messenger {
  send: (to: Destination, reply: Reply) => Promise<void>;
  /** Sends a fresh message if that one cannot be edited. */
  edit: (to: Destination, messageId: number, reply: Reply) => Promise<void>;
  /** Whether another message to that chat would have to wait long. */
  isBusy: (chatId: number) => boolean;
}

/** A student who gets no receipt types the mark again, so a late one is far better than none. */
const PATIENCE_MS = 10 * MINUTE_MS;
const BUSY_QUEUE_LENGTH = 3;

export function createMessenger({ api, botUsername, pacer }: Bot, signal: AbortSignal): Messenger {
  const render = ({ chatId }: Destination, reply: Reply) => renderMessage(reply, chatId < 0 ? botUsername : undefined);

  const queues = new Map<number, PQueue>();
  const refusedChats = new Set<number>();

  function inTurn({ chatId }: Destination, work: () => Promise<void>): Promise<void> {
    const queue = queues.get(chatId) ?? new PQueue({ concurrency: 1 }).on("idle", () => queues.delete(chatId));
    queues.set(chatId, queue);
    return queue.add(work);
  }

  /** Telegram allows short bursts and publishes no exact limit, so a chat's pace is whatever its 429s say. */
  async function paced({ chatId, isDirect }: Destination, call: () => Promise<unknown>): Promise<void> {
    const attempt = async (): Promise<void> => {
      signal.throwIfAborted();
      await pacer.replyTurn(isDirect);
      await call();
    };
    await retrying(attempt, { forMs: PATIENCE_MS, signal, onFailure: () => refusedChats.add(chatId) }).finally(() =>
      refusedChats.delete(chatId),
    );
  }

  async function send(to: Destination, reply: Reply): Promise<void> {
    const { chatId, threadId, quotedId } = to;
    const reply_parameters = quotedId ? { message_id: quotedId, allow_sending_without_reply: true } : undefined;
    const place = { message_thread_id: threadId, reply_parameters };
    for (const call of callsToSend(api, chatId, reply, render(to, reply), place)) await paced(to, call);
  }

  async function edit(to: Destination, messageId: number, reply: Reply): Promise<void> {
    const { text, ...options } = render(to, reply);
    try {
      await paced(to, () => api.editMessageText(to.chatId, messageId, text, options));
    } catch (error) {
      if (refusedFor(error, /message is not modified/)) return;
      if (!refusedFor(error, /message to edit not found|can't be edited|no text in the message/)) throw error;
      await send(to, reply);
    }
  }

  return {
    send: (to, reply) => inTurn(to, () => send(to, reply)),
    edit: (to, messageId, reply) => inTurn(to, () => edit(to, messageId, reply)),
    isBusy: (chatId) => refusedChats.has(chatId) || (queues.get(chatId)?.size ?? 0) >= BUSY_QUEUE_LENGTH,
  };
}
