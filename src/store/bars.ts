import { eq, inArray, sql } from "drizzle-orm";
import type { Db } from "./connection.js";
import { bars } from "./schema/groups.js";

export type Bar = typeof bars.$inferSelect;

export function barsOf(db: Db, groupIds: number[]): Bar[] {
  return db.select().from(bars).where(inArray(bars.groupId, groupIds)).all();
}

export function insertBar(db: Db, bar: Omit<Bar, "id">): void {
  db.insert(bars).values(bar).run();
}

export function deleteBar(db: Db, id: number): void {
  db.delete(bars).where(eq(bars.id, id)).run();
}

export function eraseBarredName(db: Db, accountHash: string): void {
  db.update(bars).set({ name: "" }).where(sql`instr(${bars.accountHashes}, ${accountHash})`).run();
}
