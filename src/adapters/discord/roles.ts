import {
  type APIGuild,
  type APIGuildMember,
  type APIOverwrite,
  type APIRole,
  RESTJSONErrorCodes as Codes,
  PermissionsBitField,
  type REST,
  Routes,
} from "discord.js";
import type { Roles } from "../../chat/sender.js";
import type { RoleObstacle } from "../../core/group-chat.js";
import type { Log } from "../../core/log.js";
import type { Pacer } from "../pacer.js";
import { hasCode, isNoMember } from "./errors.js";
import { PLATFORM } from "./incoming.js";

/** A list of what is allowed, besides what everyone there has, so that a permission which Discord adds later is not. */
const ORDINARY = PermissionsBitField.resolve([
  "SendMessages",
  "SendMessagesInThreads",
  "CreatePublicThreads",
  "CreatePrivateThreads",
  "EmbedLinks",
  "AttachFiles",
  "AddReactions",
  "UseExternalEmojis",
  "UseExternalStickers",
  "ReadMessageHistory",
  "UseApplicationCommands",
  "SendVoiceMessages",
  "SendPolls",
  "Connect",
  "Speak",
  "Stream",
  "UseVAD",
  "UseSoundboard",
  "UseExternalSounds",
  "UseEmbeddedActivities",
  "RequestToSpeak",
  "ChangeNickname",
]);

type ServerChannel = { permission_overwrites?: APIOverwrite[] };

/** Everyone has the role whose id is the server's own. */
function rolesHeld({ id: serverId, roles }: APIGuild, member: APIGuildMember): APIRole[] {
  return roles.filter(({ id }) => id === serverId || member.roles.includes(id));
}

function permissionsOf(roles: readonly APIRole[]): PermissionsBitField {
  return new PermissionsBitField(roles.map((role) => BigInt(role.permissions)));
}

/** A role with no permissions of its own may still open a staff channel. Only those that the bot can view are listed. */
function isPowerful(role: APIRole, server: APIGuild, channels: ServerChannel[]): boolean {
  const everyones = permissionsOf(server.roles.filter(({ id }) => id === server.id)).bitfield;
  const opensChannel = ({ permission_overwrites: overwrites = [] }: ServerChannel): boolean => {
    const [own, shared] = [role.id, server.id].map((roleId) => overwrites.find(({ id }) => id === roleId));
    const usual = (everyones & ~BigInt(shared?.deny ?? 0)) | BigInt(shared?.allow ?? 0);
    return (BigInt(own?.allow ?? 0) & ~usual) !== 0n;
  };
  return (BigInt(role.permissions) & ~(ORDINARY | everyones)) !== 0n || channels.some(opensChannel);
}

function obstacleTo(
  role: APIRole | undefined,
  server: APIGuild,
  bot: APIGuildMember,
  channels: ServerChannel[],
): RoleObstacle | undefined {
  if (!role) return "gone";
  if (role.managed || role.id === server.id) return "managed";
  if (isPowerful(role, server, channels)) return "powerful";
  const own = rolesHeld(server, bot);
  if (!permissionsOf(own).has("ManageRoles")) return "permission";
  // Of two roles with one position, the older is the higher.
  const isAbove = ({ id, position }: APIRole): boolean =>
    position > role.position || (position === role.position && BigInt(id) < BigInt(role.id));
  return own.some((one) => one.id !== server.id && isAbove(one)) ? undefined : "order";
}

export function createRoles(rest: REST, botId: () => string, pacer: Pacer, log: Log): Roles {
  const warn = (err: unknown): void => log.warn({ err, platform: PLATFORM }, "Could not look after a streak role");
  return {
    check: async (chatId, roleIds) => {
      try {
        const routes = [Routes.guild(chatId), Routes.guildMember(chatId, botId()), Routes.guildChannels(chatId)];
        const answers = await Promise.all(routes.map((route) => pacer.replyTurn().then(() => rest.get(route))));
        const [server, bot, channels] = answers as [APIGuild, APIGuildMember, ServerChannel[]];
        return roleIds.map((id) => {
          const role = server.roles.find((other) => other.id === id);
          return { id, name: role?.name ?? "", obstacle: obstacleTo(role, server, bot, channels) };
        });
      } catch (error) {
        return void warn(error);
      }
    },
    create: async (chatId, name) => {
      try {
        await pacer.replyTurn();
        const { id } = (await rest.post(Routes.guildRoles(chatId), { body: { name, permissions: "0" } })) as APIRole;
        return { id, name };
      } catch (error) {
        return hasCode(error, [Codes.MissingPermissions]) ? { id: "", name, obstacle: "permission" } : void warn(error);
      }
    },
    set: async (chatId, userId, roleId, isHeld) => {
      try {
        await pacer.reminderTurn();
        await rest[isHeld ? "put" : "delete"](Routes.guildMemberRole(chatId, userId, roleId));
        return "done";
      } catch (error) {
        if (isNoMember(error)) return "left";
        if (!isHeld && hasCode(error, [Codes.UnknownRole])) return "done";
        warn(error);
        return "failed";
      }
    },
  };
}
