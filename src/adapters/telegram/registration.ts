import type { Api } from "grammy";
import type { MenuEntry } from "../../dispatch/menu.js";

const IN_GROUPS = { scope: { type: "all_group_chats" } } as const;

/** In a group, a command that is picked from the menu is seen by nobody else. */
export async function registerMenus(api: Api, menu: readonly MenuEntry[]): Promise<void> {
  await api.setMyCommands(menu.map(({ name, description }) => ({ command: name, description })));
  await api.setMyCommands(
    menu.map(({ name, description, isPublic }) => ({ command: name, description, is_ephemeral: !isPublic })),
    IN_GROUPS,
  );
}

/** An older, self-hosted server ignores what it does not know, and would show an ephemeral message to everyone. */
export async function lacksEphemerals(api: Api): Promise<boolean> {
  const commands = await api.getMyCommands(IN_GROUPS).catch(() => []);
  return commands.length > 0 && !commands.some(({ is_ephemeral }) => is_ephemeral);
}
