import { inArray, sql } from "drizzle-orm";
import type { Db } from "./connection.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { bars } from "./schema/groups.js";

export const barRows: Rows<typeof bars> = createRows(bars);

export type Bar = typeof bars.$inferSelect;

export function barsOf(db: Db, groupIds: number[]): Bar[] {
  return db.select().from(bars).where(inArray(bars.groupId, groupIds)).all();
}

export function eraseBarredName(db: Db, accountHash: string): void {
  db.update(bars).set({ name: "" }).where(sql`instr(${bars.accountHashes}, ${accountHash})`).run();
}
