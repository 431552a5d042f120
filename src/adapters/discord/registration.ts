import {
  type APIApplicationCommandBasicOption,
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPutAPIApplicationCommandsJSONBody,
} from "discord.js";
import type { Command, Feature } from "../../commands/define.js";

function optionsOf(command: Command): APIApplicationCommandBasicOption[] {
  const { file: description } = command;
  const attachment = description
    ? [{ type: ApplicationCommandOptionType.Attachment, name: "file", description } as const]
    : [];
  return [...attachment, ...textOptionsOf(command)];
}

function textOptionsOf({ options = {} }: Command): APIApplicationCommandBasicOption[] {
  return Object.entries(options).map(([name, { description, isRequired = false, choices, suggest }]) => {
    const option = { type: ApplicationCommandOptionType.String, name, description, required: isRequired } as const;
    if (suggest) return { ...option, autocomplete: true };
    return { ...option, choices: choices?.map((choice) => ({ name: choice, value: choice })) };
  });
}

/** Global commands, because a server's own never show in DMs. */
export function registrationOf(features: readonly Feature[]): RESTPutAPIApplicationCommandsJSONBody {
  return features.map((feature) => ({
    name: feature.name,
    description: feature.description,
    contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
    integration_types: [ApplicationIntegrationType.GuildInstall],
    options:
      "run" in feature
        ? optionsOf(feature)
        : feature.subcommands.map((subcommand) => ({
            type: ApplicationCommandOptionType.Subcommand,
            name: subcommand.name,
            description: subcommand.description,
            options: optionsOf(subcommand),
          })),
  }));
}
