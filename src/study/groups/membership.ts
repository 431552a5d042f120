import { Refusal } from "../../parsing/refusal.js";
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
import { type Study, type Visit, write, writeAsGuest } from "../visit.js";
import { classIds, displayName, type Group, type Venue, writeGroup } from "./group.js";

export type { KnownMember };

/** On either side of a class, this one first. */
export function ownMembership({ db, student }: Visit, group: Group | undefined): Member | undefined {
  return (group ? classIds(group) : []).flatMap(
    (groupId) => findMember(db, { groupId, studentId: student.id }) ?? [],
  )[0];
}

export function joinGroup(visit: Visit, venue: Venue, name: string): { group: Group; isNew: boolean } {
  return write(visit, () =>
    writeGroup(visit, venue, (group) => {
      const key = { groupId: group.id, studentId: visit.student.id };
      const isNew = !findMember(visit.db, key);
      const shares = ownMembership(visit, group)?.shares ?? false;
      if (isNew) insertMember(visit.db, { ...key, accountId: visit.account.id, name: displayName(name), shares });
      else updateMember(visit.db, key, { name: displayName(name) });
      return { group, isNew };
    }),
  );
}

/** Leaves both sides of a class, as they have one board. False for someone who was on neither. */
export function leaveGroup(visit: Visit, venue: Venue): boolean {
  return writeAsGuest(visit, () => {
    const group = findGroup(visit.db, venue);
    const ids = group ? classIds(group) : [];
    return ids.filter((groupId) => deleteMember(visit.db, { groupId, studentId: visit.student.id })).length > 0;
  });
}

export function setSharing(visit: Visit, venue: Venue, shares: boolean): void {
  writeAsGuest(visit, () => {
    const group = findGroup(visit.db, venue);
    if (!group || !ownMembership(visit, group)) throw new Refusal("Join this group's board first:", "/group join");
    for (const groupId of classIds(group)) updateMember(visit.db, { groupId, studentId: visit.student.id }, { shares });
  });
}

/** Those who joined in this group itself, whose admins may remove them. */
export function localMembers({ db }: Study, group: Group | undefined): KnownMember[] {
  return group ? membersOf(db, [group.id]) : [];
}

export function classMembers({ db }: Study, group: Group, studentIds?: number[]): KnownMember[] {
  return membersOf(db, classIds(group), studentIds);
}

/** Undefined when they are off the board already. */
export function removeMember(visit: Visit, venue: Venue, studentId: number): Member | undefined {
  return writeGroup(visit, venue, (group) => {
    const member = findMember(visit.db, { groupId: group.id, studentId });
    if (member) for (const groupId of classIds(group)) deleteMember(visit.db, { groupId, studentId });
    return member;
  });
}

export function dropMember({ db }: Study, member: MemberKey): void {
  deleteMember(db, member);
}

export function renameMember({ db }: Study, member: Member, name: string): void {
  if (displayName(name) !== member.name) updateMember(db, member, { name: displayName(name) });
}
