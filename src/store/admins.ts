import { eq, getTableColumns } from "drizzle-orm";
import type { Db } from "./connection.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { admins } from "./schema/courses.js";
import { groups } from "./schema/groups.js";
import { accounts } from "./schema/students.js";

export const adminRows: Rows<typeof admins> = createRows(admins, { key: [admins.accountId, admins.groupId] });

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

export function deleteAdmin(db: Db, { groupId, accountId }: Admin): void {
  adminRows.remove(db, { groupId, accountId });
}
