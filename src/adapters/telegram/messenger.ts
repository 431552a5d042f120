import { setTimeout as sleep } from "node:timers/promises";
import { type Api, GrammyError, InputFile } from "grammy";
import type { InlineKeyboardMarkup } from "grammy/types";
import type { Reply } from "../../chat/reply.js";
import type { Pacer } from "../pacer.js";
import { floodWaitMs, refusedFor } from "./outcome.js";
import { plainText, renderMessage } from "./render.js";

export interface Destination {
  chatId: number;
  /** A forum topic. */
  threadId?: number;
  /** The message being answered, in a group. */
  quotedId?: number;
}

/** Sends replies, which someone is waiting for. */
export interface Messenger {
  send: (to: Destination, reply: Reply, keyboard?: InlineKeyboardMarkup) => Promise<void>;
  /** Sends a fresh message if that one cannot be edited. */
  edit: (to: Destination, messageId: number, reply: Reply) => Promise<void>;
}

const LONGEST_CAPTION = 1_024;
const MOST_ATTEMPTS = 4;
const LONGEST_WAIT_MS = 60_000;
const SERVER_ERROR_WAIT_MS = 500;

export const NO_PREVIEW = { link_preview_options: { is_disabled: true } } as const;

export function createMessenger(api: Api, botUsername: string, pacer: Pacer): Messenger {
  const render = ({ chatId }: Destination, reply: Reply) => renderMessage(reply, chatId < 0 ? botUsername : undefined);

  async function paced(call: () => Promise<unknown>): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      await pacer.replyTurn();
      try {
        await call();
        return;
      } catch (error) {
        const isServerError = error instanceof GrammyError && error.error_code >= 500;
        const waitMs = isServerError ? attempt * SERVER_ERROR_WAIT_MS : (floodWaitMs(error) ?? Infinity);
        if (attempt === MOST_ATTEMPTS || waitMs > LONGEST_WAIT_MS) throw error;
        await sleep(waitMs);
      }
    }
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
      await paced(() =>
        file.kind === "picture"
          ? api.sendPhoto(chatId, upload(), options)
          : api.sendDocument(chatId, upload(), options),
      );
    }
    if (!fitsCaption)
      await paced(() => api.sendMessage(chatId, text, { ...place, ...NO_PREVIEW, parse_mode, reply_markup }));
  }

  return {
    send,
    edit: async (to, messageId, reply) => {
      const { text, ...options } = render(to, reply);
      try {
        await paced(() => api.editMessageText(to.chatId, messageId, text, { ...options, ...NO_PREVIEW }));
      } catch (error) {
        if (refusedFor(error, /message is not modified/)) return;
        if (!refusedFor(error, /message to edit not found|can't be edited|no text in the message/)) throw error;
        await send(to, reply);
      }
    },
  };
}
