import type { GroupChat } from "../../core/group-chat.js";
import { updateGroups } from "../../store/groups.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { groupAt, writeGroup } from "./group.js";

/** Null for a group that has none of its own. */
export function groupLanguage(context: StudentContext, groupChat: GroupChat): string | null {
  const group = groupAt(context, groupChat);
  return group ? group.language : (groupChat.language ?? null);
}

/** The other group of a class keeps its own, as each chat is spoken to apart. */
export function setGroupLanguage(context: StudentContext, groupChat: GroupChat, language: string): void {
  writeGroup(context, groupChat, ({ id }) => updateGroups(dbOf(context), [id], { language }));
}

/** Telegram suggests a language only as the bot is added, so it is stored at once. */
export function keepSuggestedLanguage(context: StudentContext, groupChat: GroupChat): void {
  if (groupChat.language && !groupAt(context, groupChat)) setGroupLanguage(context, groupChat, groupChat.language);
}
