import { eq } from "drizzle-orm";
import type { Db } from "./connection.js";
import { inbox } from "./schema/messages.js";

export function insertInboxRows(db: Db, rows: (typeof inbox.$inferInsert)[]): void {
  if (rows.length > 0) db.insert(inbox).values(rows).onConflictDoNothing().run();
}

export function inboxRowsOf(db: Db, platform: string): (typeof inbox.$inferSelect)[] {
  return db.select().from(inbox).where(eq(inbox.platform, platform)).orderBy(inbox.id).all();
}

export function deleteInboxRow(db: Db, key: string): void {
  db.delete(inbox).where(eq(inbox.key, key)).run();
}
