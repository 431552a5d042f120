import type { Api } from "grammy";
import type { BotCommand, LanguageCode } from "grammy/types";
import { clip } from "../../core/text.js";
import type { MenuEntry } from "../../dispatch/menu.js";
import { translatedLanguages, translatorFor, withoutRegion } from "../../language/languages.js";

const IN_GROUPS = { scope: { type: "all_group_chats" } } as const;

const LONGEST_DESCRIPTION = 256;

/** In a group, a command that is picked from the menu is seen by nobody else, so that menu lists them all. */
export async function registerMenus(api: Api, menu: readonly MenuEntry[]): Promise<void> {
  // Telegram knows languages only by two letters, and shows the menu that has none to everyone else.
  const codes = new Set(
    translatedLanguages()
      .map(withoutRegion)
      .filter((code) => code.length === 2),
  );
  for (const code of [undefined, ...codes] as (LanguageCode | undefined)[]) {
    const t = translatorFor(code);
    const commandOf = ({ name, description }: MenuEntry): BotCommand => ({
      command: name,
      description: clip(t.textOf(description), LONGEST_DESCRIPTION),
    });
    await api.setMyCommands(menu.filter(({ isEveryday }) => isEveryday).map(commandOf), { language_code: code });
    await api.setMyCommands(
      menu.map((entry) => ({ ...commandOf(entry), is_ephemeral: !entry.isPublic })),
      { ...IN_GROUPS, language_code: code },
    );
  }
}

/** An older, self-hosted server ignores what it does not know, and would show an ephemeral message to everyone. */
export async function lacksEphemerals(api: Api): Promise<boolean> {
  const commands = await api.getMyCommands(IN_GROUPS).catch(() => []);
  return commands.length > 0 && !commands.some(({ is_ephemeral }) => is_ephemeral);
}
