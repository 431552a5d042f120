import type { Db } from "./connection.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { givenRoles, streakRoles } from "./schema/groups.js";

export const givenRoleRows: Rows<typeof givenRoles> = createRows(givenRoles);

export const streakRoleRows: Rows<typeof streakRoles> = createRows(streakRoles, { order: [streakRoles.days] });

export type StreakRole = typeof streakRoles.$inferSelect;
export type GivenRole = typeof givenRoles.$inferSelect;

export function deleteStreakRole(db: Db, { groupId, days }: StreakRole): void {
  streakRoleRows.remove(db, { groupId, days });
}

export function saveGivenRole(db: Db, { groupId, roleId, userId }: GivenRole, isHeld: boolean): void {
  givenRoleRows[isHeld ? "insertIfNew" : "remove"](db, { groupId, roleId, userId });
}
