import type { GroupChat } from "../../core/group-chat.js";
import { Refusal } from "../../core/refusal.js";
import { findGroup } from "../../store/groups.js";
import {
  deleteMember,
  findMember,
  insertMember,
  type KnownMember,
  type Member,
  type MemberKey,
  membersOf,
  updateMember,
} from "../../store/members.js";
import { transact } from "../changes/transact.js";
import type { Services } from "../services.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { classIds, displayName, type Group, writeGroup } from "./group.js";

export type { KnownMember };

/** On either side of a class, this one first. */
export function ownMembership(context: StudentContext, group: Group | undefined): Member | undefined {
  const db = dbOf(context);
  const { student } = context;
  return (group ? classIds(group) : []).flatMap(
    (groupId) => findMember(db, { groupId, studentId: student.id }) ?? [],
  )[0];
}

export function joinGroup(
  context: StudentContext,
  groupChat: GroupChat,
  name: string,
): { group: Group; isNew: boolean } {
  return transact(context, () =>
    writeGroup(context, groupChat, (group) => {
      const key = { groupId: group.id, studentId: context.student.id };
      const isNew = !findMember(dbOf(context), key);
      const shares = ownMembership(context, group)?.shares ?? false;
      if (isNew)
        insertMember(dbOf(context), { ...key, accountId: context.account.id, name: displayName(name), shares });
      else updateMember(dbOf(context), key, { name: displayName(name) });
      return { group, isNew };
    }),
  );
}

/** Leaves both sides of a class, as they have one board. False for someone who was on neither. */
export function leaveGroup(context: StudentContext, groupChat: GroupChat): boolean {
  return transact(
    context,
    () => {
      const group = findGroup(dbOf(context), groupChat);
      const ids = group ? classIds(group) : [];
      return (
        ids.filter((groupId) => deleteMember(dbOf(context), { groupId, studentId: context.student.id })).length > 0
      );
    },
    { isGuest: true },
  );
}

export function setSharing(context: StudentContext, groupChat: GroupChat, shares: boolean): void {
  transact(
    context,
    () => {
      const group = findGroup(dbOf(context), groupChat);
      if (!group || !ownMembership(context, group)) throw new Refusal("Join this group's board first:", "/group join");
      for (const groupId of classIds(group))
        updateMember(dbOf(context), { groupId, studentId: context.student.id }, { shares });
    },
    { isGuest: true },
  );
}

/** Those who joined in this group itself, whose admins may remove them. */
export function localMembers({ db }: Services, group: Group | undefined): KnownMember[] {
  return group ? membersOf(db, [group.id]) : [];
}

export function classMembers({ db }: Services, group: Group, studentIds?: number[]): KnownMember[] {
  return membersOf(db, classIds(group), studentIds);
}

/** Undefined when they are off the board already. */
export function removeMember(context: StudentContext, groupChat: GroupChat, studentId: number): Member | undefined {
  return writeGroup(context, groupChat, (group) => {
    const member = findMember(dbOf(context), { groupId: group.id, studentId });
    if (member) for (const groupId of classIds(group)) deleteMember(dbOf(context), { groupId, studentId });
    return member;
  });
}

export function dropMember({ db }: Services, member: MemberKey): void {
  deleteMember(db, member);
}

export function renameMember({ db }: Services, member: Member, name: string): void {
  if (displayName(name) !== member.name) updateMember(db, member, { name: displayName(name) });
}
