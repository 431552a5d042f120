import type { Update } from "grammy/types";
import type { PlatformEvents } from "../../dispatch/platform-events.js";
import { callerOf, PLATFORM } from "./incoming.js";
import { hasLeft } from "./members.js";
import { BLOCKED_ADVICE } from "./outcome.js";

/** Passes on what an update says of chats and their members. */
export async function noteEvents({ my_chat_member: bot, message }: Update, events: PlatformEvents): Promise<void> {
  if (bot) {
    const isGone = hasLeft(bot.new_chat_member);
    if (bot.chat.type === "private") await events.setReachability(callerOf(bot.chat), isGone ? BLOCKED_ADVICE : null);
    else await events.setBotPresence(PLATFORM, String(bot.chat.id), !isGone);
  }
  if (!message) return;

  const chatId = String(message.chat.id);
  if (message.migrate_to_chat_id) await events.groupMoved(PLATFORM, chatId, String(message.migrate_to_chat_id));
  else if (message.migrate_from_chat_id)
    await events.groupMoved(PLATFORM, String(message.migrate_from_chat_id), chatId);
  else if (message.left_chat_member) await events.memberLeft(callerOf(message.left_chat_member), chatId);
  // The news that the bot was added again is lost if it was down for over a day.
  else if (message.text && message.chat.type !== "private") await events.setBotPresence(PLATFORM, chatId, true);
}
