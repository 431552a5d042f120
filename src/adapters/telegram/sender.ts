import { GrammyError } from "grammy";
import type { Reply } from "../../chat/reply.js";
import type { Sender, SendOutcome } from "../../chat/sender.js";
import { nameOf, PLATFORM } from "./incoming.js";
import { hasLeft } from "./members.js";
import { floodWaitMs, isUnreachable, outcomeOf, refusedFor } from "./outcome.js";
import { renderMessage } from "./render.js";
import { retrying } from "./retry.js";
import type { Bot } from "./sending.js";
import { callsToSend } from "./sending.js";

const MEMBER_PATIENCE = { forMs: 1_000 };

export function createSender(bot: Bot): Sender {
  const { api, botUsername, pacer, dispatcher, log } = bot;
  const memberOf = (chatId: string, userId: string) =>
    retrying(() => api.getChatMember(Number(chatId), Number(userId)), MEMBER_PATIENCE);
  async function deliver(chatId: string, reply: Reply, threadId?: number): Promise<SendOutcome> {
    const rendered = renderMessage(reply, chatId.startsWith("-") ? botUsername : undefined);
    try {
      let messageId = "";
      for (const call of callsToSend(bot, Number(chatId), reply, rendered, { message_thread_id: threadId })) {
        if (messageId) await pacer.reminderTurn();
        messageId = String((await call()).message_id);
      }
      return { kind: "sent", messageId };
    } catch (err) {
      const newChatId = err instanceof GrammyError && err.parameters.migrate_to_chat_id;
      if (newChatId) {
        await dispatcher.events.groupMoved(PLATFORM, chatId, String(newChatId));
        return { kind: "retry", afterMs: 0 };
      }
      if (threadId && refusedFor(err, /thread not found|TOPIC_CLOSED/)) return deliver(chatId, reply);
      if (!isUnreachable(err)) log.warn({ err, platform: PLATFORM }, "Could not deliver a message");
      pacer.holdReminders(floodWaitMs(err) ?? 0);
      return outcomeOf(err);
    }
  }

  return {
    platform: PLATFORM,
    turn: pacer.reminderTurn,
    send: ({ userId }, reply) => deliver(userId, reply),
    post: ({ chatId, channel }, reply) => deliver(chatId, reply, channel === null ? undefined : Number(channel)),
    edit: ({ chatId }, messageId, reply) => {
      const { text, ...options } = renderMessage(reply, botUsername);
      return api.editMessageText(Number(chatId), Number(messageId), text, options).then(
        () => ({ kind: "sent" }),
        (error) =>
          refusedFor(error, /not modified|to edit not found|can't be edited|upgraded/)
            ? { kind: "sent" }
            : outcomeOf(error),
      );
    },
    isAnswering: () => api.getMe().then(Boolean, () => false),
    findMember: (chatId, userId) =>
      memberOf(chatId, userId).then(
        (member) => (hasLeft(member) ? { kind: "left" } : { kind: "present", name: nameOf(member.user) }),
        () => ({ kind: "unknown" }),
      ),
  };
}
