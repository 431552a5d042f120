import type { Reply } from "../../chat/reply.js";
import type { GroupChat } from "../../core/group-chat.js";
import { Refusal } from "../../core/refusal.js";
import { type Args, type Command, type CommandCall, defineCommand } from "../define.js";

export function groupChatOf({ request }: CommandCall): GroupChat {
  if (request.groupChat) return request.groupChat;
  throw new Refusal("That works in a Discord server or a Telegram group. Add me to your class's, and send it there.");
}

/** Asked of the platform at every use, buttons included, as admins come and go. */
export async function adminGroupChatOf(call: CommandCall): Promise<GroupChat> {
  const groupChat = groupChatOf(call);
  if (await groupChat.isAdmin()) return groupChat;
  throw new Refusal("Only this group's admins can do that. Nothing has changed.");
}

export function defineAdminCommand<const K extends string = never>(
  command: Omit<Command<K>, "run"> & { description: string },
  run: (call: CommandCall, groupChat: GroupChat, args: Args<K>) => Reply | Promise<Reply>,
): Command {
  return defineCommand<K>({
    ...command,
    description: `Admins: ${command.description}`,
    audience: "caller",
    isImpersonal: true,
    run: async (call, args) => run(call, await adminGroupChatOf(call), args),
  });
}
