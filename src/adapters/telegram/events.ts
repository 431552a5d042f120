import type { ChatMember, Update } from "grammy/types";
import type { Dispatcher } from "../../dispatch/dispatcher.js";
import { callerOf, PLATFORM } from "./incoming.js";
import { BLOCKED_ADVICE } from "./outcome.js";

export function hasLeft(member: ChatMember): boolean {
  return (
    member.status === "left" || member.status === "kicked" || (member.status === "restricted" && !member.is_member)
  );
}

/** Passes on what an update says of chats and their members. */
export function noteEvents({ my_chat_member: bot, message }: Update, { groups, setReachability }: Dispatcher): void {
  if (bot?.chat.type === "private")
    setReachability(callerOf(bot.chat), hasLeft(bot.new_chat_member) ? BLOCKED_ADVICE : null);
  else if (bot && hasLeft(bot.new_chat_member)) groups.lostBot(PLATFORM, String(bot.chat.id));
  if (!message) return;

  const chatId = String(message.chat.id);
  if (message.migrate_to_chat_id) groups.moved(PLATFORM, chatId, String(message.migrate_to_chat_id));
  if (message.migrate_from_chat_id) groups.moved(PLATFORM, String(message.migrate_from_chat_id), chatId);
  if (message.left_chat_member) groups.lostMember(callerOf(message.left_chat_member), chatId);
}
