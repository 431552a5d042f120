import type { Reply } from "../../chat/reply.js";
import { aside } from "../../chat/reply.js";
import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { translatorFor } from "../../language/languages.js";
import type { Translator } from "../../language/translator.js";
import { groupLanguage } from "../../study/groups/language.js";
import { takeWarning } from "../../study/groups/warning.js";
import { type Args, type Command, type CommandCall, defineCommand } from "../define.js";
import type { RequestStep } from "../step.js";
import { keepBooks, withNote } from "../step.js";

export function groupChatOf({ request }: CommandCall): GroupChat {
  if (request.groupChat) return request.groupChat;
  throw new Refusal(message("group.notInGroup"));
}

/** Asked of the platform at every use, buttons included, as admins come and go. */
export async function adminGroupChatOf(call: CommandCall): Promise<GroupChat> {
  const groupChat = groupChatOf(call);
  if (await groupChat.isAdmin()) return groupChat;
  throw new Refusal(message("group.adminsOnly"));
}

export function defineAdminCommand<const K extends string = never>(
  command: Omit<Command<K>, "run">,
  run: (call: CommandCall, groupChat: GroupChat, args: Args<K>) => Reply | Promise<Reply>,
): Command {
  return defineCommand<K>({
    ...command,
    audience: "caller",
    isImpersonal: true,
    run: async (call, args) => run(call, await adminGroupChatOf(call), args),
  });
}

/** For a reply that the whole group sees. Outside a group it is the caller's own. */
export function groupTranslator({ context, request: { groupChat }, t }: CommandCall): Translator {
  return groupChat ? translatorFor(groupLanguage(context, groupChat)) : t;
}

export const refuseAnonymous: RequestStep = ({ request, invocation, t }, next) =>
  request.groupChat?.isAnonymous && !invocation.handler.isImpersonal ? aside(t("dispatch.anonymous")) : next();

export const warnIfOverheard: RequestStep = async (exchange, next) => {
  const { context, request, invocation, t } = exchange;
  const reply = await next();
  const wasOverheard =
    request.groupChat?.isOverheard && invocation.handler.takesMarks && "text" in request.input && request.input.text;
  return wasOverheard && (await keepBooks(exchange, () => takeWarning(context)))
    ? withNote(reply, t("telegram.overheard"))
    : reply;
};
