import type { Api } from "grammy";
import type { ChatMember } from "grammy/types";
import type { ChannelCheck } from "../../core/group-chat.js";

export function hasLeft(member: ChatMember): boolean {
  return (
    member.status === "left" || member.status === "kicked" || (member.status === "restricted" && !member.is_member)
  );
}

export function isAdmin({ status }: ChatMember): boolean {
  return status === "creator" || status === "administrator";
}

/** A channel's posts name nobody, so it is set up from a private chat, by someone who is shown to run it. */
export async function checkChannel(api: Api, name: string, userId: number): Promise<ChannelCheck> {
  const chat = await api.getChat(name.startsWith("@") ? name : Number(name)).catch(() => undefined);
  if (chat?.type !== "channel") return "unknown";
  const [bot, user] = await Promise.all(
    [Number.parseInt(api.token, 10), userId].map((id) => api.getChatMember(chat.id, id).catch(() => undefined)),
  );
  if (bot?.status !== "administrator" || !bot.can_post_messages) return "cannotPost";
  return user && isAdmin(user) ? { chatId: String(chat.id), title: chat.title } : "notAdmin";
}
