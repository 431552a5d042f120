import { and, eq, gt, inArray, isNotNull, isNull, lte, or } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { DAY_MS } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { groups } from "./schema/groups.js";

export const groupRows: Rows<typeof groups> = createRows(groups);

export type Group = typeof groups.$inferSelect;

/** Which group it is on its platform. */
export type GroupChatKey = Pick<Group, "platform" | "chatId">;

export function findGroup(db: Db, { platform, chatId }: GroupChatKey): Group | undefined {
  return groupRows.find(db, { platform, chatId });
}

export function groupWithId(db: Db, id: number | null): Group | undefined {
  return id === null ? undefined : groupRows.find(db, { id });
}

/** Nothing is planned further ahead than next week, unless the clock was wrong. */
export const FURTHEST_PLAN_MS: number = 9 * DAY_MS;

function dueBy(platformColumn: SQLiteColumn, time: SQLiteColumn): (db: Db, platform: string, now: Instant) => Group[] {
  const isDue = or(lte(time, slot("now")), gt(time, slot("furthest")));
  const query = prepared((db) =>
    db
      .select()
      .from(groups)
      .where(and(eq(platformColumn, slot("platform")), isNotNull(time), isDue, isNull(groups.absentSince)))
      .prepare(),
  );
  return (db, platform, now) => query(db).all({ platform, now, furthest: now + FURTHEST_PLAN_MS });
}

export const groupsDueFor: Record<"weeklyPost" | "dailyPost" | "roles", ReturnType<typeof dueBy>> = {
  weeklyPost: dueBy(groups.postPlatform, groups.nextPostAt),
  dailyPost: dueBy(groups.postPlatform, groups.nextDailyAt),
  roles: dueBy(groups.platform, groups.nextRolesAt),
};

export function updateGroups(db: Db, ids: number[], patch: Partial<Group>): void {
  db.update(groups).set(patch).where(inArray(groups.id, ids)).run();
}
