import { LRUCache } from "lru-cache";
import type { Reply } from "../../chat/reply.js";
import { type Incoming, PLATFORM } from "./incoming.js";
import { floodWaitMs, refusedFor } from "./outcome.js";
import { renderMessage } from "./render.js";
import { type Bot, callsToSend } from "./sending.js";

/**
 * Answers in a group with an ephemeral message, which only the caller sees. Telegram allows that for 15 seconds, so it
 * is tried once and joins no queue. False when the reply has to go another way.
 */
export type Whisper = (incoming: Incoming, reply: Reply) => Promise<boolean>;

export function createWhisperer(bot: Bot, isSupported: boolean): Whisper {
  const { api, botUsername, pacer, log } = bot;
  const floodedChats = new LRUCache<number, true>({ max: 10_000, ttl: 1 });
  let isUnderstood = isSupported;

  async function edit({ origin, request }: Incoming, ephemeralId: number, reply: Reply): Promise<boolean> {
    const { text, ...format } = renderMessage(reply, botUsername);
    await pacer.replyTurn();
    return api
      .editEphemeralMessageText(origin.chatId, Number(request.caller.userId), ephemeralId, text, format)
      .catch((error) => refusedFor(error, /message is not modified/));
  }

  async function send({ origin, request, press, ephemeralId }: Incoming, reply: Reply): Promise<boolean> {
    const { chatId, threadId } = origin;
    const place = {
      message_thread_id: threadId,
      reply_parameters: ephemeralId === undefined ? undefined : { ephemeral_message_id: ephemeralId },
      ephemeral_message_parameters: {
        receiver_user_id: Number(request.caller.userId),
        callback_query_id: press?.queryId,
      },
    };
    for (const call of callsToSend(bot, chatId, reply, renderMessage(reply, botUsername), place)) {
      await pacer.replyTurn();
      if (!isUnderstood || floodedChats.has(chatId)) return false;
      const { message_id: publicId } = await call();
      if (publicId === 0) continue;
      // A 10.2 server knows ephemeral commands, but not this way of answering them.
      isUnderstood = false;
      log.warn({ platform: PLATFORM }, "This Bot API server has no ephemeral messages. Upgrade it to 10.3");
      await api.deleteMessage(chatId, publicId);
      return false;
    }
    return true;
  }

  return async (incoming, reply) => {
    const { origin, request, press } = incoming;
    if (!isUnderstood || incoming.isInChannel || request.groupChat?.isAnonymous || floodedChats.has(origin.chatId))
      return false;
    const editableId = reply.replaces && !reply.file && !reply.sounds?.length ? press?.ephemeralId : undefined;
    if (editableId !== undefined && (await edit(incoming, editableId, reply))) return true;
    return send(incoming, reply).catch((error) => {
      const ttl = floodWaitMs(error);
      if (ttl) floodedChats.set(origin.chatId, true, { ttl });
      return false;
    });
  };
}
