import type {
  AutocompleteInteraction,
  BaseInteraction,
  ButtonInteraction,
  ChatInputCommandInteraction,
  Guild,
  ModalData,
  ModalSubmitInteraction,
} from "discord.js";
import { ChannelType, ComponentType, PermissionFlagsBits } from "discord.js";
import type { Attachment, Caller, Input, Request } from "../../chat/request.js";
import { ARRIVAL } from "../../chat/request.js";
import type { GroupChat } from "../../core/group-chat.js";
import { translationFor } from "../../language/languages.js";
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
    language: translationFor(interaction.locale),
    input: inputOf(interaction),
    groupChat: groupChatOf(interaction),
    file: attachmentOf(interaction),
  };
}

function nameOf({ member, user }: Answerable): string {
  return (member && ("nickname" in member ? member.nickname : member.nick)) ?? user.displayName;
}

function groupChatOf(interaction: Answerable): GroupChat | undefined {
  const { guildId, guild, channelId, memberPermissions, appPermissions, channel } = interaction;
  if (guildId === null) return undefined;
  // A reply to an interaction needs none of these, so only a post shows that they are missing.
  const needed = ["ViewChannel", channel?.isThread() ? "SendMessagesInThreads" : "SendMessages", "EmbedLinks"] as const;
  return {
    platform: PLATFORM,
    chatId: guildId,
    title: guild?.name ?? "",
    language: translationFor(interaction.guildLocale),
    channel: { platform: PLATFORM, id: channelId },
    missingPermissions: needed.filter((permission) => !appPermissions.has(permission)),
    isAnonymous: false,
    hasRoles: true,
    // Every interaction carries the caller's permissions as they stand.
    isAdmin: async () => memberPermissions?.has(PermissionFlagsBits.ManageGuild) ?? false,
  };
}

function attachmentOf(interaction: Answerable): Attachment | undefined {
  const answer = answerOf(interaction);
  const uploads = interaction.isChatInputCommand()
    ? interaction.options.resolved?.attachments
    : answer?.type === ComponentType.FileUpload
      ? answer.attachments
      : undefined;
  const file = uploads?.first();
  return file && { name: file.name, size: file.size, locate: async () => file.url };
}

function answerOf(interaction: Answerable): ModalData | undefined {
  return interaction.isModalSubmit() ? interaction.fields.getField(ANSWER_INPUT) : undefined;
}

function inputOf(interaction: Answerable): Input {
  if (interaction.isChatInputCommand()) {
    const given = interaction.options.data.flatMap((option) => option.options ?? option);
    const options = Object.fromEntries(given.map(({ name, value }) => [name, String(value ?? "")]));
    return { kind: "options", name: targetOf(interaction), options };
  }
  const field = answerOf(interaction);
  const answer = field?.type === ComponentType.TextInput ? field.value : undefined;
  return { kind: "press", data: dataOf(interaction.customId), answer };
}

/** Where a server expects news, or else the first channel that the bot may write in. */
export function welcomeChannelOf({ systemChannel, channels, members }: Guild): string | undefined {
  const texts = [...channels.cache.values()].filter((channel) => channel.type === ChannelType.GuildText);
  return [systemChannel, ...texts.sort((a, b) => a.rawPosition - b.rawPosition)].find(
    (channel) => members.me && channel?.permissionsFor(members.me).has(["ViewChannel", "SendMessages"]),
  )?.id;
}

/** Discord does not say who added the bot, so the server stands for them. */
export function arrivalOf({ id, name, preferredLocale }: Guild, channelId: string): Request {
  return {
    caller: { platform: PLATFORM, userId: id },
    callerName: "",
    input: ARRIVAL,
    groupChat: {
      platform: PLATFORM,
      chatId: id,
      title: name,
      language: translationFor(preferredLocale),
      channel: { platform: PLATFORM, id: channelId },
      isAnonymous: true,
      isAdmin: async () => false,
    },
  };
}
