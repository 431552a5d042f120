import {
  type APIApplicationCommandBasicOption,
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  InteractionContextType,
  Locale,
  type LocalizationMap,
  type RESTPutAPIApplicationCommandsJSONBody,
} from "discord.js";
import type { Message } from "../../core/message.js";
import { clip } from "../../core/text.js";
import type { MenuEntry, MenuOption } from "../../dispatch/menu.js";
import { translationFor, translatorFor } from "../../language/languages.js";

const LONGEST_DESCRIPTION = 100;

/** Names stay English, as the examples in replies would otherwise be wrong. */
function described(description: Message): { description: string; description_localizations: LocalizationMap } {
  const wordsIn = (locale?: string): string => clip(translatorFor(locale).textOf(description), LONGEST_DESCRIPTION);
  const locales = Object.values(Locale).filter(translationFor);
  return {
    description: wordsIn(),
    description_localizations: Object.fromEntries(locales.map((locale) => [locale, wordsIn(locale)])),
  };
}

function optionsOf({ file, options }: MenuEntry): APIApplicationCommandBasicOption[] {
  const attachment = file
    ? [{ type: ApplicationCommandOptionType.Attachment, name: "file", ...described(file) } as const]
    : [];
  // Discord wants the required ones first.
  const texts = options.map(textOptionOf);
  return [...texts.filter(({ required }) => required), ...attachment, ...texts.filter(({ required }) => !required)];
}

function textOptionOf(given: MenuOption): APIApplicationCommandBasicOption {
  const { name, description, isRequired, isRole, choices, hasSuggestions } = given;
  const common = { name, ...described(description), required: isRequired };
  if (isRole) return { type: ApplicationCommandOptionType.Role, ...common };
  const option = { type: ApplicationCommandOptionType.String, ...common } as const;
  if (hasSuggestions) return { ...option, autocomplete: true };
  return { ...option, choices: choices?.map((choice) => ({ name: choice, value: choice })) };
}

/** Global commands, because a server's own never show in DMs. */
export function registrationOf(menu: readonly MenuEntry[]): RESTPutAPIApplicationCommandsJSONBody {
  return menu.map((entry) => ({
    name: entry.name,
    ...described(entry.description),
    contexts: [InteractionContextType.Guild, ...(entry.needsGroup ? [] : [InteractionContextType.BotDM])],
    integration_types: [ApplicationIntegrationType.GuildInstall],
    options:
      entry.subcommands.length === 0
        ? optionsOf(entry)
        : entry.subcommands.map((subcommand) => ({
            type: ApplicationCommandOptionType.Subcommand,
            name: subcommand.name,
            ...described(subcommand.description),
            options: optionsOf(subcommand),
          })),
  }));
}
