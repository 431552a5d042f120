import { and, eq } from "drizzle-orm";
import type { Db } from "./connection.js";
import { givenRoles, streakRoles } from "./schema/groups.js";

export type StreakRole = typeof streakRoles.$inferSelect;
export type GivenRole = typeof givenRoles.$inferSelect;

/** Shortest streak first. */
export function streakRolesOf(db: Db, groupId: number): StreakRole[] {
  return db.select().from(streakRoles).where(eq(streakRoles.groupId, groupId)).orderBy(streakRoles.days).all();
}

export function insertStreakRole(db: Db, role: StreakRole): void {
  db.insert(streakRoles).values(role).run();
}

export function deleteStreakRole(db: Db, { groupId, days }: StreakRole): void {
  db.delete(streakRoles)
    .where(and(eq(streakRoles.groupId, groupId), eq(streakRoles.days, days)))
    .run();
}

export function givenRolesOf(db: Db, groupId: number): GivenRole[] {
  return db.select().from(givenRoles).where(eq(givenRoles.groupId, groupId)).all();
}

export function saveGivenRole(db: Db, { groupId, roleId, userId }: GivenRole, isHeld: boolean): void {
  const isRow = and(eq(givenRoles.groupId, groupId), eq(givenRoles.roleId, roleId), eq(givenRoles.userId, userId));
  if (isHeld) db.insert(givenRoles).values({ groupId, roleId, userId }).onConflictDoNothing().run();
  else db.delete(givenRoles).where(isRow).run();
}
