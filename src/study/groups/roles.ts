import type { GroupChat, RoleCheck } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { periodOf } from "../../planning/board.js";
import { DAY_MS } from "../../scheduling/day.js";
import { groupWithId, updateGroups } from "../../store/groups.js";
import { membersOf } from "../../store/members.js";
import { enqueue } from "../../store/outbox.js";
import { deleteStreakRole, type GivenRole, givenRoleRows, type StreakRole, streakRoleRows } from "../../store/roles.js";
import { accountsOf } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Services } from "../core/services.js";
import { pointsOf } from "../today/points.js";
import type { GroupName } from "./group.js";
import { displayName, type Group, groupAt, groupToday, writeGroup } from "./group.js";
import { byPoints } from "./placings.js";

export type { StreakRole };

/** Asks a platform what stands in the way of giving each role. Undefined when it would not say. */
export type CheckRoles = (
  groupChat: Pick<GroupChat, "platform" | "chatId">,
  roleIds: string[],
) => Promise<RoleCheck[] | undefined>;

export type CreateRole = (
  groupChat: Pick<GroupChat, "platform" | "chatId">,
  name: string,
) => Promise<RoleCheck | undefined>;

export interface RoleChange extends GivenRole {
  isHeld: boolean;
  /** It is absent for a role that is being taken back. */
  studentId?: number;
}

const LONGEST_STREAK = 1_000;
const MOST_ROLES = 10;

export function rolesAt(context: StudentContext, groupChat: GroupChat): StreakRole[] {
  return streakRoleRows.all(dbOf(context), { groupId: groupAt(context, groupChat)?.id ?? 0 });
}

/** It is checked before a role is made, so that a refusal leaves none behind in the server. */
export function checkRoomForRole(roles: readonly StreakRole[], days: number, roleId?: string): void {
  if (!(Number.isInteger(days) && days >= 1 && days <= LONGEST_STREAK))
    throw new Refusal(message("group.role.badDays", { most: LONGEST_STREAK }), message("group.role.example"));
  if (roles.filter((old) => old.days !== days && old.roleId !== roleId).length >= MOST_ROLES)
    throw new Refusal(message("group.role.tooMany", { most: MOST_ROLES }));
}

/** A length has one role, and a role one length. With no role, that length has none. */
export function setStreakRole(
  context: StudentContext,
  groupChat: GroupChat,
  days: number,
  role: (RoleCheck & Pick<StreakRole, "isApproved">) | undefined,
): void {
  const db = dbOf(context);
  writeGroup(context, groupChat, ({ id: groupId }) => {
    const roles = streakRoleRows.all(db, { groupId });
    checkRoomForRole(roles, days, role?.id);
    for (const old of roles) if (old.days === days || old.roleId === role?.id) deleteStreakRole(db, old);
    if (role)
      streakRoleRows.insert(db, {
        groupId,
        days,
        roleId: role.id,
        name: displayName(role.name),
        isApproved: role.isApproved,
      });
    updateGroups(db, [groupId], { nextRolesAt: context.now });
  });
}

export function approveRole(context: StudentContext, groupChat: GroupChat, roleId: string): void {
  writeGroup(context, groupChat, ({ id: groupId }) => {
    streakRoleRows.update(dbOf(context), { groupId, roleId }, { isApproved: true });
    updateGroups(dbOf(context), [groupId], { nextRolesAt: context.now });
  });
}

/** What would leave each member with those of `roles` that their streak has reached, and no others. Removals come first. */
export function roleChanges(services: Services, group: Group, roles: readonly StreakRole[]): RoleChange[] {
  const { db } = services;
  const standings = byPoints(services, group, "streak", periodOf("streak", groupToday(services, group)));
  const streaks = new Map(standings.map(({ studentId, streak }) => [studentId, streak]));
  const keyOf = ({ roleId, userId }: GivenRole): string => `${roleId} ${userId}`;
  const earned = new Map<string, RoleChange>();
  for (const { groupId, studentId, userId } of membersOf(db, [group.id])) {
    for (const { days, roleId } of roles) {
      const change = { groupId, roleId, userId, studentId, isHeld: true };
      if ((streaks.get(studentId) ?? 0) >= days) earned.set(keyOf(change), change);
    }
  }
  const lost = givenRoleRows.all(db, { groupId: group.id }).filter((given) => !earned.delete(keyOf(given)));
  return [...lost.map((given) => ({ isHeld: false, ...given })), ...earned.values()];
}

/** Queues a private word for the member who has just been given a role. */
export function announceRole({ db, clock }: Services, { groupId, roleId, studentId }: RoleChange): void {
  const account = accountsOf(db, studentId ?? 0).find(({ getsReminders }) => getsReminders);
  const [now, day] = [clock(), Math.floor(clock() / DAY_MS)];
  const key = `role:${roleId}:${studentId}:${day}`;
  if (account)
    enqueue(db, {
      key,
      kind: "role",
      platform: account.platform,
      studentId,
      groupId,
      channel: roleId,
      day,
      meantForAt: now,
    });
}

export type EarnedRole = StreakRole & { group: GroupName };

/** Undefined if the role has been withdrawn, or the streak has ended, since it was given. */
export function findEarnedRole(
  context: StudentContext,
  groupId: number | null,
  roleId: string | null,
): EarnedRole | undefined {
  const group = groupWithId(dbOf(context), groupId);
  const role = group && streakRoleRows.find(dbOf(context), { groupId: group.id, roleId: roleId ?? "" });
  return role && pointsOf(context).streak >= role.days ? { ...role, group } : undefined;
}
