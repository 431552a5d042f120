import type { Command, Feature } from "../commands/define.js";
import type { Translator } from "../language/translator.js";

export interface MenuOption {
  name: string;
  description: string;
  isRequired: boolean;
  choices?: readonly string[];
  isRole?: boolean;
  hasSuggestions: boolean;
}

/** A command as a platform lists it. It has options or subcommands, and never both. */
export interface MenuEntry {
  name: string;
  description: string;
  /** Its reply is for the whole group, so there is nothing to hide in sending it. */
  isPublic: boolean;
  /** What a file sent with it is for. */
  file?: string;
  options: MenuOption[];
  subcommands: MenuEntry[];
}

export function menuOf(features: readonly Feature[], t: Translator): MenuEntry[] {
  return features.map((feature) =>
    "run" in feature
      ? entryOf(feature, t)
      : {
          name: feature.name,
          description: t.textOf(feature.description),
          isPublic: false,
          options: [],
          subcommands: feature.subcommands.map((subcommand) => entryOf(subcommand, t)),
        },
  );
}

function entryOf({ name, description, audience, file, options = {} }: Command, t: Translator): MenuEntry {
  return {
    name,
    description: t.textOf(description),
    isPublic: audience === "group",
    file: file && t.textOf(file),
    options: Object.entries(options).map(
      ([key, { description: about, isRequired = false, isRole, choices, suggest }]) => ({
        name: key,
        description: t.textOf(about),
        isRequired,
        choices,
        isRole,
        hasSuggestions: suggest !== undefined,
      }),
    ),
    subcommands: [],
  };
}
