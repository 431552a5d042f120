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

/** An admin bot may send one later, but Telegram does not promise to deliver it to someone who has gone. */
const LATEST_WHISPER_MS = 15_000;

export const isLate = ({ dispatcher }: Pick<Bot, "dispatcher">, { request }: Incoming): boolean =>
  dispatcher.measureDelayMs(request) > LATEST_WHISPER_MS && !request.groupChat?.isAnonymous;

/** A chart or an export leaves the message above it, and a question's picture takes its place. */
export const takesPressedPlace = ({ replaces, file }: Reply): boolean => replaces === true && (!file || !!file.key);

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
    if (
      !isUnderstood ||
      request.groupChat?.isBroadcast ||
      request.groupChat?.isAnonymous ||
      floodedChats.has(origin.chatId)
    )
      return false;
    if (isLate(bot, incoming)) return false;
    const replacedId = takesPressedPlace(reply) ? press?.ephemeralId : undefined;
    const isText = !reply.file && !reply.sounds?.length;
    if (replacedId !== undefined && isText && (await edit(incoming, replacedId, reply))) return true;
    const isSent = await send(incoming, reply).catch((error) => {
      const ttl = floodWaitMs(error);
      if (ttl) floodedChats.set(origin.chatId, true, { ttl });
      return false;
    });
    // Telegram edits neither a picture into a text nor a text to over 1,024 characters, so the old one is deleted.
    if (isSent && replacedId !== undefined)
      await api.deleteEphemeralMessage(origin.chatId, Number(request.caller.userId), replacedId).catch(() => undefined);
    return isSent;
  };
}
