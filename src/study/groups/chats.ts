import type { Db } from "../../store/connection.js";
import { courseRows } from "../../store/courses.js";
import { endFollowings, followerRows } from "../../store/followers.js";
import { gameRows } from "../../store/games.js";
import type { GroupChatKey } from "../../store/groups.js";
import { findGroup, groupRows, updateGroups } from "../../store/groups.js";
import type { MemberKey } from "../../store/members.js";
import { deleteMember, insertMember, membersOf } from "../../store/members.js";
import { findAccount } from "../../store/students.js";
import { inTransaction } from "../../store/transactions.js";
import type { Identity } from "../core/context.js";
import type { Services } from "../core/services.js";

// A platform may report any of these twice, so each is harmless when repeated.

/** A chat has a new id. Anyone who joined under it before the news came is kept. */
export function moveGroup({ db }: Services, platform: string, fromChatId: string, toChatId: string): void {
  inTransaction(db, () => {
    const group = findGroup(db, { platform, chatId: fromChatId });
    const early = findGroup(db, { platform, chatId: toChatId });
    if (!group || group.id === early?.id) return;
    if (early) {
      for (const member of membersOf(db, [early.id])) insertMember(db, { ...member, groupId: group.id });
      courseRows.update(db, { groupId: early.id }, { groupId: group.id });
      followerRows.update(db, { groupId: early.id }, { groupId: group.id });
      groupRows.remove(db, { id: early.id });
    }
    // The new chat numbers its messages afresh, so an old id would name another message.
    updateGroups(db, [group.id], { chatId: toChatId, dailyPost: null });
    gameRows.update(db, { groupId: group.id }, { messageId: null });
  });
}

export function noteDeparture({ db }: Services, identity: Identity, chatId: string): void {
  const group = findGroup(db, { platform: identity.platform, chatId });
  const account = findAccount(db, identity);
  if (group && account) dropFromGroup(db, { groupId: group.id, studentId: account.studentId });
}

/** Someone who has left a group is off its board, and stops getting the courses that they followed there. */
export function dropFromGroup(db: Db, { groupId, studentId }: MemberKey): void {
  deleteMember(db, { groupId, studentId });
  endFollowings(db, { groupId, studentId });
}

/** A group outlasts the bot's absence for a while, as Telegram tells admins to remove a bot and add it again. */
export function setBotPresence({ db, clock }: Services, chat: GroupChatKey, isPresent: boolean): void {
  const group = findGroup(db, chat);
  if (group && isPresent !== (group.absentSince === null))
    updateGroups(db, [group.id], { absentSince: isPresent ? null : clock() });
}

/** A platform tells nobody of a removal that happened while the bot was offline, and only lists fewer chats. */
export function markOthersAbsent(services: Services, platform: string, presentChatIds: readonly string[]): void {
  const present = new Set(presentChatIds);
  const gone = groupRows
    .all(services.db, { platform })
    .filter(({ chatId, absentSince }) => absentSince === null && !present.has(chatId));
  if (gone.length > 0)
    updateGroups(
      services.db,
      gone.map(({ id }) => id),
      { absentSince: services.clock() },
    );
}
