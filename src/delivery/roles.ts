import type { Roles } from "../chat/sender.js";
import { MINUTE_MS } from "../scheduling/day.js";
import { groupsDueFor, updateGroups } from "../store/groups.js";
import { deleteMember, membersOf } from "../store/members.js";
import { givenRoleRows, saveGivenRole, streakRoleRows } from "../store/roles.js";
import { type Services, whenWritable } from "../study/core/services.js";
import type { Group } from "../study/groups/group.js";
import { announceRole, type RoleChange, roleChanges } from "../study/groups/roles.js";

const ROUND_GAP_MS = 10 * MINUTE_MS;
/** One large server must not keep the others waiting. Its next turn comes with the next pass. */
const MOST_CHANGES_A_TURN = 50;

/** Gives and takes back streak roles, in each group whose turn has come. */
export async function updateRoles(
  services: Services,
  platform: string,
  roles: Roles,
  isStopped: () => boolean,
): Promise<void> {
  const { db, clock } = services;
  const planNext = ({ id }: Group, nextRolesAt: number | null) =>
    whenWritable(services, () => updateGroups(db, [id], { nextRolesAt }));

  async function apply(group: Group, change: RoleChange): Promise<boolean> {
    const { userId, roleId, isHeld } = change;
    const outcome = await roles.set(group.chatId, userId, roleId, isHeld);
    await whenWritable(services, () => {
      if (outcome !== "failed") saveGivenRole(db, change, isHeld && outcome === "done");
      if (outcome === "done" && isHeld) announceRole(services, change);
      const leaver = outcome === "left" && membersOf(db, [group.id]).find((member) => member.userId === userId);
      if (leaver) deleteMember(db, leaver);
    });
    return outcome !== "failed";
  }

  for (const group of groupsDueFor.roles(db, platform, clock())) {
    if (isStopped()) return;
    const chosen = streakRoleRows.all(db, { groupId: group.id });
    const isIdle = chosen.length + givenRoleRows.all(db, { groupId: group.id }).length === 0;
    await planNext(group, isIdle ? null : clock() + ROUND_GAP_MS);
    // Asked every time, as a role can be given more rights after it was chosen.
    const checks = isIdle
      ? undefined
      : await roles.check(
          group.chatId,
          chosen.map(({ roleId }) => roleId),
        );
    if (!checks) continue;
    const harmless = chosen.filter(
      ({ roleId, isApproved }) => isApproved && checks.some(({ id, obstacle }) => id === roleId && !obstacle),
    );
    const blocked = new Set(
      checks.flatMap(({ id, obstacle }) => (obstacle === "permission" || obstacle === "order" ? id : [])),
    );
    let count = 0;
    for (const change of roleChanges(services, group, harmless)) {
      if (blocked.has(change.roleId)) continue;
      if (isStopped() || count++ === MOST_CHANGES_A_TURN) {
        await planNext(group, clock());
        break;
      }
      if (!(await apply(group, change))) blocked.add(change.roleId);
    }
  }
}
