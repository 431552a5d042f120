import { GrammyError } from "grammy";
import type { Reply } from "../../chat/reply.js";
import type { GroupAddress, Sender, SendOutcome } from "../../chat/sender.js";
import { nameOf, PLATFORM } from "./incoming.js";
import { checkChannel, hasLeft } from "./members.js";
import { floodWaitMs, isUnreachable, outcomeOf, refusedFor, UNCHANGED, UNEDITABLE } from "./outcome.js";
import { renderMessage } from "./render.js";
import { retrying } from "./retry.js";
import type { Bot } from "./sending.js";
import { callsToSend, editMessage, fitsCaption } from "./sending.js";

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
      if (refusedFor(err, /bot was kicked|bot is not a member|chat was deleted/))
        await dispatcher.events.setBotPresence(PLATFORM, chatId, false);
      // A group can forbid each kind of file, and still take text.
      if ((reply.file || reply.sounds?.length) && refusedFor(err, /rights to send (?!text)/))
        return deliver(chatId, { ...reply, file: undefined, sounds: [] }, threadId);
      if (!isUnreachable(err)) log.warn({ err, platform: PLATFORM }, "Could not deliver a message");
      pacer.holdReminders(floodWaitMs(err) ?? 0);
      return outcomeOf(err);
    }
  }

  const post = ({ chatId, channel }: GroupAddress, reply: Reply): Promise<SendOutcome> =>
    deliver(chatId, reply, channel === null ? undefined : Number(channel));

  async function edit(address: GroupAddress, messageId: number, reply: Reply): Promise<SendOutcome> {
    const chatId = Number(address.chatId);
    const rendered = renderMessage(reply, botUsername);
    try {
      if (!reply.file || fitsCaption(rendered)) {
        await editMessage(bot, chatId, messageId, reply, rendered);
        return { kind: "sent" };
      }
    } catch (error) {
      if (refusedFor(error, UNCHANGED) || refusedFor(error, UNEDITABLE) || refusedFor(error, /upgraded/))
        return { kind: "sent" };
      if (!refusedFor(error, /no text in the message|rights to send/)) return outcomeOf(error);
    }
    await api.editMessageReplyMarkup(chatId, messageId).catch(() => undefined);
    return post(address, reply);
  }

  return {
    platform: PLATFORM,
    turn: pacer.reminderTurn,
    send: ({ userId }, reply) => deliver(userId, reply),
    post,
    edit: (address, messageId, reply) => edit(address, Number(messageId), { ...reply, sounds: [] }),
    checkChannel: (name, userId) => checkChannel(api, name, Number(userId)),
    isAnswering: () => api.getMe().then(Boolean, () => false),
    findMember: (chatId, userId) =>
      memberOf(chatId, userId).then(
        (member) => (hasLeft(member) ? { kind: "left" } : { kind: "present", name: nameOf(member.user) }),
        () => ({ kind: "unknown" }),
      ),
  };
}
