import { and, eq, getTableColumns } from "drizzle-orm";
import type { Db } from "./connection.js";
import { admins } from "./schema/courses.js";
import { groups } from "./schema/groups.js";
import { accounts } from "./schema/students.js";

type Admin = typeof admins.$inferSelect;

/** An admin, with what it takes to ask the platform about them. */
export type KnownAdmin = Admin & { platform: string; chatId: string; userId: string; partnerId: number | null };

export function adminshipsOf(db: Db, studentId: number): KnownAdmin[] {
  const { platform, chatId, partnerId } = groups;
  return db
    .select({ ...getTableColumns(admins), platform, chatId, partnerId, userId: accounts.userId })
    .from(accounts)
    .innerJoin(admins, eq(admins.accountId, accounts.id))
    .innerJoin(groups, eq(groups.id, admins.groupId))
    .where(eq(accounts.studentId, studentId))
    .all();
}

export function saveAdmin(db: Db, { groupId, accountId, confirmedAt }: Admin): void {
  db.insert(admins)
    .values({ groupId, accountId, confirmedAt })
    .onConflictDoUpdate({ target: [admins.accountId, admins.groupId], set: { confirmedAt } })
    .run();
}

export function deleteAdmin(db: Db, { groupId, accountId }: Admin): void {
  db.delete(admins)
    .where(and(eq(admins.groupId, groupId), eq(admins.accountId, accountId)))
    .run();
}
