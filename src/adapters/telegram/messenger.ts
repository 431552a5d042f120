import PQueue from "p-queue";
import type { Reply } from "../../chat/reply.js";
import { MINUTE_MS } from "../../scheduling/day.js";
import { refusedFor, UNCHANGED, UNEDITABLE } from "./outcome.js";
import { renderMessage } from "./render.js";
import { retrying } from "./retry.js";
import { type Bot, callsToSend, editMessage, fitsCaption } from "./sending.js";

export interface Destination {
  chatId: number;
  /** A forum topic. */
  threadId?: number;
  /** The message being answered, in a group. */
  quotedId?: number;
  /** A private chat, for a request that was made in it. */
  isDirect?: boolean;
}

export interface PressedMessage {
  id: number;
  kind: "text" | "picture" | "other";
}

/** Sends replies, which someone is waiting for. Each chat has its own queue, so a busy one holds up no other. */
export interface Messenger {
  send: (to: Destination, reply: Reply) => Promise<void>;
  /** If that message cannot be edited, a fresh one is sent, and the old one loses its buttons. */
  edit: (to: Destination, pressed: PressedMessage, reply: Reply) => Promise<void>;
  /** Whether another message to that chat would have to wait long. */
  isBusy: (chatId: number) => boolean;
}

/** A student who gets no receipt types the mark again, so a late one is far better than none. */
const PATIENCE_MS = 10 * MINUTE_MS;
const BUSY_QUEUE_LENGTH = 3;

export function createMessenger(bot: Bot, signal: AbortSignal): Messenger {
  const { api, botUsername, pacer } = bot;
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
    for (const call of callsToSend(bot, chatId, reply, render(to, reply), place)) await paced(to, call);
  }

  async function edit(to: Destination, { id, kind }: PressedMessage, reply: Reply): Promise<void> {
    const rendered = render(to, reply);
    const { file, sounds = [] } = reply;
    // A picture cannot become a text again, and a sound must come above the buttons.
    const canEdit = sounds.length === 0 && (file ? kind !== "other" && fitsCaption(rendered) : kind === "text");
    try {
      if (canEdit) return await paced(to, () => editMessage(bot, to.chatId, id, reply, rendered));
    } catch (error) {
      if (refusedFor(error, UNCHANGED)) return;
      if (!refusedFor(error, UNEDITABLE) && !refusedFor(error, /no text in the message/)) throw error;
    }
    await send(to, reply);
    if (!canEdit) await paced(to, () => api.editMessageReplyMarkup(to.chatId, id)).catch(() => undefined);
  }

  return {
    send: (to, reply) => inTurn(to, () => send(to, reply)),
    edit: (to, pressed, reply) => inTurn(to, () => edit(to, pressed, reply)),
    isBusy: (chatId) => refusedChats.has(chatId) || (queues.get(chatId)?.size ?? 0) >= BUSY_QUEUE_LENGTH,
  };
}
