import { type Api, GrammyError } from "grammy";
import type { Reply } from "../../chat/reply.js";
import type { Sender, SendOutcome } from "../../chat/sender.js";
import type { Log } from "../../core/log.js";
import type { Dispatcher } from "../../dispatch/dispatcher.js";
import type { Pacer } from "../pacer.js";
import { nameOf, PLATFORM } from "./incoming.js";
import { hasLeft, isAdmin } from "./members.js";
import { floodWaitMs, isUnreachable, outcomeOf, refusedFor } from "./outcome.js";
import { renderMessage } from "./render.js";
import { retrying } from "./retry.js";
import { NO_PREVIEW } from "./sending.js";

export interface SenderDependencies {
  api: Api;
  botUsername: string;
  pacer: Pacer;
  dispatcher: Dispatcher;
  log: Log;
}

const MEMBER_PATIENCE = { forMs: 1_000 };

export function createSender({ api, botUsername, pacer, dispatcher, log }: SenderDependencies): Sender {
  async function deliver(chatId: string, reply: Reply, threadId?: number): Promise<SendOutcome> {
    const { text, ...options } = renderMessage(reply, chatId.startsWith("-") ? botUsername : undefined);
    try {
      const sent = await api.sendMessage(Number(chatId), text, {
        ...options,
        ...NO_PREVIEW,
        message_thread_id: threadId,
      });
      return { kind: "sent", messageId: String(sent.message_id) };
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
      return api.editMessageText(Number(chatId), Number(messageId), text, { ...options, ...NO_PREVIEW }).then(
        () => ({ kind: "sent" }),
        (error) =>
          refusedFor(error, /not modified|to edit not found|can't be edited|upgraded/)
            ? { kind: "sent" }
            : outcomeOf(error),
      );
    },
    isAnswering: () => api.getMe().then(Boolean, () => false),
    findMember: (chatId, userId) =>
      retrying(() => api.getChatMember(Number(chatId), Number(userId)), MEMBER_PATIENCE).then(
        (member) => (hasLeft(member) ? { kind: "left" } : { kind: "present", name: nameOf(member.user) }),
        () => ({ kind: "unknown" }),
      ),
    isAdmin: (chatId, userId) =>
      retrying(() => api.getChatMember(Number(chatId), Number(userId)), MEMBER_PATIENCE).then(isAdmin, () => undefined),
  };
}
