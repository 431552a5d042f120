import type { Reply } from "../../chat/reply.js";
import { replacing, say } from "../../chat/reply.js";
import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { readCount } from "../../parsing/times.js";
import { displayName } from "../../study/groups/group.js";
import { approveRole, checkRoomForRole, rolesAt, setStreakRole } from "../../study/groups/roles.js";
import { approveRoleButton, roleObstacleLine, streakRolesView } from "../../views/groups/roles.js";
import type { Command, CommandCall, Handler } from "../define.js";
import { onPress } from "../define.js";
import { adminGroupChatOf, defineAdminCommand, groupTranslator } from "./group-chat.js";

async function listRoles({ context, t, checkRoles, wakeDelivery }: CommandCall, groupChat: GroupChat): Promise<Reply> {
  const roles = rolesAt(context, groupChat);
  wakeDelivery();
  return streakRolesView(
    roles,
    (await checkRoles(
      groupChat,
      roles.map(({ roleId }) => roleId),
    )) ?? [],
    t,
  );
}

export const role: Command = defineAdminCommand(
  {
    name: "role",
    description: message("group.role.description"),
    example: message("group.role.example"),
    options: {
      days: { description: message("group.role.option.days") },
      role: { description: message("group.role.option.role"), isRole: true },
      name: { description: message("group.role.option.name") },
    },
  },
  async (call, groupChat, { days: typed, role: roleId, name }) => {
    const { context, t } = call;
    if (!groupChat.hasRoles) throw new Refusal(message("group.role.discordOnly"));
    if (!(typed || roleId || name)) return listRoles(call, groupChat);
    const [days, roles] = [readCount(typed), rolesAt(context, groupChat)];
    checkRoomForRole(roles, days, roleId);
    if (!roleId && !name && roles.some((own) => own.days === days)) {
      setStreakRole(context, groupChat, days, undefined);
      return listRoles(call, groupChat);
    }
    if (!roleId && roles.some((own) => own.days === days && own.name === displayName(name)))
      return listRoles(call, groupChat);
    const chosen = roleId
      ? (await call.checkRoles(groupChat, [roleId]))?.[0]
      : await call.createRole(groupChat, displayName(name) || groupTranslator(call).text("group.role.name", { days }));
    if (!chosen) throw new Refusal(message("group.role.noAnswer"));
    if (chosen.obstacle) return say(roleObstacleLine(chosen, t));
    const isApproved = !roleId || roles.some((own) => own.roleId === roleId && own.isApproved);
    setStreakRole(context, groupChat, days, { ...chosen, isApproved });
    return listRoles(call, groupChat);
  },
);

export const roleApproval: Handler = onPress(approveRoleButton, async (call, { roleId }) => {
  const groupChat = await adminGroupChatOf(call);
  approveRole(call.context, groupChat, roleId);
  return replacing(await listRoles(call, groupChat));
});
