import type { Command, Feature } from "../commands/define.js";
import type { Message } from "../core/message.js";

export interface MenuOption {
  name: string;
  description: Message;
  isRequired: boolean;
  choices?: readonly string[];
  isRole?: boolean;
  hasSuggestions: boolean;
}

/** A command as a platform lists it. It has options or subcommands, and never both. */
export interface MenuEntry {
  name: string;
  description: Message;
  /** Its reply is for the whole group, so there is nothing to hide in sending it. */
  isPublic: boolean;
  isEveryday?: boolean;
  needsGroup?: boolean;
  /** What a file sent with it is for. */
  file?: Message;
  options: MenuOption[];
  subcommands: MenuEntry[];
}

export function menuOf(features: readonly Feature[]): MenuEntry[] {
  return features.map((feature) => ({
    isEveryday: feature.isEveryday,
    needsGroup: feature.needsGroup,
    ...("run" in feature
      ? entryOf(feature)
      : {
          name: feature.name,
          description: feature.description,
          isPublic: false,
          options: [],
          subcommands: feature.subcommands.map(entryOf),
        }),
  }));
}

function entryOf({ name, description, audience, file, options = {} }: Command): MenuEntry {
  return {
    name,
    description,
    isPublic: audience === "group",
    file,
    options: Object.entries(options).map(
      ([key, { description: about, isRequired = false, isRole, choices, suggest }]) => ({
        name: key,
        description: about,
        isRequired,
        choices,
        isRole,
        hasSuggestions: suggest !== undefined,
      }),
    ),
    subcommands: [],
  };
}
