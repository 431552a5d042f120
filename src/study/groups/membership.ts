import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { groupWithId } from "../../store/groups.js";
import type { MemberKey } from "../../store/members.js";
import {
  deleteMember,
  findMember,
  insertMember,
  type KnownMember,
  type Member,
  membersOf,
  updateMember,
} from "../../store/members.js";
import type { StudentContext } from "../core/context.js";
import { dbOf, servicesOf } from "../core/database.js";
import type { Services } from "../core/services.js";
import { transact } from "../core/transact.js";
import { isBarred } from "./bars.js";
import type { GroupChatName, GroupName } from "./group.js";
import { classIds, displayName, type Group, groupAt, partnerOf, writeGroup } from "./group.js";
import type { Posts } from "./posts.js";
import { postsOf } from "./posts.js";
import { takeGroupZone } from "./zone.js";

export interface Joined {
  name: string;
  isNew: boolean;
  /** The group's, if they have just been given it. */
  zone?: string;
  partner?: GroupName;
}

/** Where the caller stands in a group. */
export interface GroupStatus {
  /** Absent unless they are on its board. */
  member?: Pick<Member, "shares" | "getsNudges">;
  /** Absent until something is stored of the group. */
  settings?: { zone: string; posts: Posts; isPostBlocked: boolean };
  partner?: GroupName;
}

/** On either side of a class, this one first. */
export function ownMembership(context: StudentContext, group: Group | undefined): Member | undefined {
  const db = dbOf(context);
  const { student } = context;
  return classIds(group).flatMap((groupId) => findMember(db, { groupId, studentId: student.id }) ?? [])[0];
}

export function groupStatus(context: StudentContext, groupChat: GroupChat): GroupStatus {
  const group = groupAt(context, groupChat);
  return {
    member: ownMembership(context, group),
    settings: group && {
      zone: group.zone,
      posts: postsOf(group),
      isPostBlocked: group.isPostBlocked,
    },
    partner: partnerOf(servicesOf(context), group),
  };
}

export function joinGroup(context: StudentContext, groupChat: GroupChatName, callerName: string): Joined {
  const name = displayName(callerName);
  const hadZone = context.student.id !== 0 && context.student.zone !== null;
  return transact(context, (change) =>
    writeGroup(context, groupChat, (group) => {
      if (isBarred(context, group)) throw new Refusal(message("group.join.barred"));
      takeGroupZone(change, group);
      const key = { groupId: group.id, studentId: context.student.id };
      const isNew = !findMember(dbOf(context), key);
      const standing = ownMembership(context, group) ?? { shares: false, getsNudges: false, league: 0, lastLeague: 0 };
      if (isNew) insertMember(dbOf(context), { ...standing, ...key, accountId: context.account.id, name });
      else updateMember(dbOf(context), key, { name });
      const zone = hadZone ? undefined : (context.student.zone ?? undefined);
      return { name, isNew, zone, partner: partnerOf(servicesOf(context), group) };
    }),
  );
}

/** Leaves both sides of a class, as they have one board. False for someone who was on neither. */
export function leaveGroup(context: StudentContext, groupChat: GroupChat): boolean {
  return transact(
    context,
    () => {
      const ids = classIds(groupAt(context, groupChat));
      return (
        ids.filter((groupId) => deleteMember(dbOf(context), { groupId, studentId: context.student.id })).length > 0
      );
    },
    { isGuest: true },
  );
}

export function setOptIn(
  context: StudentContext,
  groupId: number,
  choice: Partial<Pick<Member, "shares" | "getsNudges">>,
): void {
  transact(
    context,
    () => {
      const group = groupWithId(dbOf(context), groupId);
      if (!group || !ownMembership(context, group)) throw new Refusal(message("group.share.joinFirst"));
      for (const id of classIds(group))
        updateMember(dbOf(context), { groupId: id, studentId: context.student.id }, choice);
    },
    { isGuest: true },
  );
}

export function classMembers({ db }: Services, group: Group, studentIds?: number[]): KnownMember[] {
  return membersOf(db, classIds(group), studentIds);
}

export function renameMember({ db }: Services, member: MemberKey & { name: string }, name: string): void {
  if (displayName(name) !== member.name) updateMember(db, member, { name: displayName(name) });
}

/** Someone who is in both groups of a class goes by the name that they have in this one. */
export function memberNames(services: Services, group: Group, studentIds: number[]): Map<number, string> {
  const members = classMembers(services, group, studentIds).sort(
    (a, b) => Number(a.groupId === group.id) - Number(b.groupId === group.id),
  );
  return new Map(members.map(({ studentId, name }) => [studentId, name]));
}
