import {
  type APIApplicationCommandBasicOption,
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPutAPIApplicationCommandsJSONBody,
} from "discord.js";
import type { MenuEntry, MenuOption } from "../../dispatch/menu.js";

function optionsOf({ file, options }: MenuEntry): APIApplicationCommandBasicOption[] {
  const attachment = file
    ? [{ type: ApplicationCommandOptionType.Attachment, name: "file", description: file } as const]
    : [];
  // Discord wants the required ones first.
  const texts = options.map(textOptionOf);
  return [...texts.filter(({ required }) => required), ...attachment, ...texts.filter(({ required }) => !required)];
}

function textOptionOf({
  name,
  description,
  isRequired,
  isRole,
  choices,
  hasSuggestions,
}: MenuOption): APIApplicationCommandBasicOption {
  if (isRole) return { type: ApplicationCommandOptionType.Role, name, description, required: isRequired };
  const option = { type: ApplicationCommandOptionType.String, name, description, required: isRequired } as const;
  if (hasSuggestions) return { ...option, autocomplete: true };
  return { ...option, choices: choices?.map((choice) => ({ name: choice, value: choice })) };
}

/** Global commands, because a server's own never show in DMs. */
export function registrationOf(menu: readonly MenuEntry[]): RESTPutAPIApplicationCommandsJSONBody {
  return menu.map((entry) => ({
    name: entry.name,
    description: entry.description,
    contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
    integration_types: [ApplicationIntegrationType.GuildInstall],
    options:
      entry.subcommands.length === 0
        ? optionsOf(entry)
        : entry.subcommands.map((subcommand) => ({
            type: ApplicationCommandOptionType.Subcommand,
            name: subcommand.name,
            description: subcommand.description,
            options: optionsOf(subcommand),
          })),
  }));
}
