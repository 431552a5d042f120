import type { GroupChat } from "../../core/group-chat.js";
import { clip, tidy } from "../../core/text.js";
import type { Day } from "../../scheduling/day.js";
import { studyDayAt } from "../../scheduling/study-day.js";
import { findGroup, type Group, groupRows, groupWithId, updateGroups } from "../../store/groups.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { NEW_STUDENT } from "../core/defaults.js";
import type { Services } from "../core/services.js";
import { transact } from "../core/transact.js";

export type { Group };

/** What it takes to name a group. One with no title is named after its platform. */
export type GroupName = Pick<Group, "platform" | "title">;

export type GroupChatName = Pick<GroupChat, "platform" | "chatId" | "title" | "language">;

const LONGEST_NAME = 32;

/** Short and on one line. Empty when nothing in it can be seen. */
export function displayName(name: string): string {
  // Piled-up accents would spill over the lines above and below.
  const plain = tidy(name).replace(/(\p{M}{3})\p{M}+/gu, "$1");
  return /[^\s\p{Default_Ignorable_Code_Point}\u2800]/u.test(plain) ? clip(plain, LONGEST_NAME) : "";
}

export function groupAt(context: StudentContext, groupChat: GroupChat): Group | undefined {
  return findGroup(dbOf(context), groupChat);
}

/** Changes a group, which is stored from its first change on. It starts in the zone of whoever made that. */
export function writeGroup<T>(
  context: StudentContext,
  { platform, chatId, title, language }: GroupChatName,
  work: (group: Group) => T,
): T {
  const db = dbOf(context);
  return transact(
    context,
    () => {
      const chat = { platform, chatId, title: displayName(title) };
      const group = findGroup(db, chat) ?? groupRows.insert(db, { ...chat, zone: context.zone, language });
      // A command from the chat shows that the bot is in it, even if the news of that was missed.
      const news = { title: chat.title || group.title, absentSince: null };
      if (news.title !== group.title || group.absentSince !== null) updateGroups(db, [group.id], news);
      return work({ ...group, ...news });
    },
    { isGuest: true },
  );
}

export function partnerOf({ db }: Services, group: Group | undefined): Group | undefined {
  return groupWithId(db, group?.partnerId ?? null);
}

/** Lists the one or two groups that share a board, or none for a chat of which nothing is stored. */
export function classIds(group: Group | undefined): number[] {
  if (!group) return [];
  return group.partnerId === null ? [group.id] : [group.id, group.partnerId];
}

/** A group's day starts when a new student's does, so that a late night counts for the same week on both. */
export function groupToday({ clock }: Services, { zone }: Group): Day {
  return studyDayAt(clock(), { zone, dayStartHour: NEW_STUDENT.dayStartHour });
}
