import type {
  AutocompleteInteraction,
  BaseInteraction,
  ButtonInteraction,
  ChatInputCommandInteraction,
  ModalSubmitInteraction,
} from "discord.js";
import { PermissionFlagsBits } from "discord.js";
import type { Attachment, Caller, Input, Request } from "../../chat/request.js";
import type { GroupChat } from "../../core/group-chat.js";
import { download } from "../download.js";
import { ANSWER_INPUT, dataOf } from "./render.js";

export const PLATFORM: string = "discord";

export type Answerable = ChatInputCommandInteraction | ButtonInteraction | ModalSubmitInteraction;

export function callerOf({ user }: BaseInteraction): Caller {
  return { platform: PLATFORM, userId: user.id };
}

export function targetOf({ commandName, options }: ChatInputCommandInteraction | AutocompleteInteraction): string {
  const subcommand = options.getSubcommand(false);
  return subcommand ? `${commandName} ${subcommand}` : commandName;
}

export function requestOf(interaction: Answerable): Request {
  return {
    eventId: `${PLATFORM}:${interaction.id}`,
    caller: callerOf(interaction),
    callerName: nameOf(interaction),
    input: inputOf(interaction),
    groupChat: groupChatOf(interaction),
    file: attachmentOf(interaction),
  };
}

function nameOf({ member, user }: Answerable): string {
  return (member && ("nickname" in member ? member.nickname : member.nick)) ?? user.displayName;
}

function groupChatOf({ guildId, guild, channelId, memberPermissions }: Answerable): GroupChat | undefined {
  if (guildId === null) return undefined;
  return {
    platform: PLATFORM,
    chatId: guildId,
    title: guild?.name ?? "",
    channel: { platform: PLATFORM, id: channelId },
    isAnonymous: false,
    // Every interaction carries the caller's permissions as they stand.
    isAdmin: async () => memberPermissions?.has(PermissionFlagsBits.ManageGuild) ?? false,
  };
}

function attachmentOf(interaction: Answerable): Attachment | undefined {
  const file = interaction.isChatInputCommand() ? interaction.options.resolved?.attachments?.first() : undefined;
  return file && { name: file.name, size: file.size, read: () => download(file.url) };
}

function inputOf(interaction: Answerable): Input {
  if (interaction.isChatInputCommand()) {
    const given = interaction.options.data.flatMap((option) => option.options ?? option);
    const options = Object.fromEntries(given.map(({ name, value }) => [name, String(value ?? "")]));
    return { kind: "options", name: targetOf(interaction), options };
  }
  const answer = interaction.isModalSubmit() ? interaction.fields.getTextInputValue(ANSWER_INPUT) : undefined;
  return { kind: "press", data: dataOf(interaction.customId), answer };
}
