import { type Api, InputFile } from "grammy";
import type { InlineKeyboardMarkup } from "grammy/types";
import PQueue from "p-queue";
import type { Reply } from "../../chat/reply.js";
import { MINUTE_MS } from "../../scheduling/day.js";
import type { Pacer } from "../pacer.js";
import { refusedFor } from "./outcome.js";
import { plainText, renderMessage } from "./render.js";
import { retrying } from "./retry.js";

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
  send: (to: Destination, reply: Reply, keyboard?: InlineKeyboardMarkup) => Promise<void>;
  /** Sends a fresh message if that one cannot be edited. */
  edit: (to: Destination, messageId: number, reply: Reply) => Promise<void>;
  /** Whether another message to that chat would have to wait long. */
  isBusy: (chatId: number) => boolean;
}

const LONGEST_CAPTION = 1_024;
/** A student who gets no receipt types the mark again, so a late one is far better than none. */
const PATIENCE_MS = 10 * MINUTE_MS;
const BUSY_QUEUE_LENGTH = 3;

export const NO_PREVIEW = { link_preview_options: { is_disabled: true } } as const;

export function createMessenger(api: Api, botUsername: string, pacer: Pacer, signal: AbortSignal): Messenger {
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

  async function send(to: Destination, reply: Reply, keyboard?: InlineKeyboardMarkup): Promise<void> {
    const { chatId, threadId, quotedId } = to;
    const { text, parse_mode, reply_markup = keyboard } = render(to, reply);
    const reply_parameters = quotedId ? { message_id: quotedId, allow_sending_without_reply: true } : undefined;
    const place = { message_thread_id: threadId, reply_parameters };
    const { file } = reply;
    const fitsCaption = file !== undefined && plainText(reply).length <= LONGEST_CAPTION;
    if (file) {
      const options = fitsCaption ? { ...place, caption: text, parse_mode, reply_markup } : place;
      const upload = (): InputFile => new InputFile(file.bytes, file.name);
      await paced(to, () =>
        file.kind === "picture"
          ? api.sendPhoto(chatId, upload(), options)
          : api.sendDocument(chatId, upload(), options),
      );
    }
    if (!fitsCaption)
      await paced(to, () => api.sendMessage(chatId, text, { ...place, ...NO_PREVIEW, parse_mode, reply_markup }));
  }

  async function edit(to: Destination, messageId: number, reply: Reply): Promise<void> {
    const { text, ...options } = render(to, reply);
    try {
      await paced(to, () => api.editMessageText(to.chatId, messageId, text, { ...options, ...NO_PREVIEW }));
    } catch (error) {
      if (refusedFor(error, /message is not modified/)) return;
      if (!refusedFor(error, /message to edit not found|can't be edited|no text in the message/)) throw error;
      await send(to, reply);
    }
  }

  return {
    send: (to, reply, keyboard) => inTurn(to, () => send(to, reply, keyboard)),
    edit: (to, messageId, reply) => inTurn(to, () => edit(to, messageId, reply)),
    isBusy: (chatId) => refusedChats.has(chatId) || (queues.get(chatId)?.size ?? 0) >= BUSY_QUEUE_LENGTH,
  };
}
