import type { Db } from "./connection.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { inbox } from "./schema/messages.js";

export const inboxRows: Rows<typeof inbox> = createRows(inbox, { order: [inbox.id] });

export function insertInboxRows(db: Db, rows: (typeof inbox.$inferInsert)[]): void {
  if (rows.length > 0) db.insert(inbox).values(rows).onConflictDoNothing().run();
}
