import { and, eq, inArray, isNull, lte } from "drizzle-orm";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { prepared, slot } from "./prepared.js";
import { groups } from "./schema/groups.js";

export type Group = typeof groups.$inferSelect;

/** Which group it is on its platform. */
export type GroupChatKey = Pick<Group, "platform" | "chatId">;

const byChat = prepared((db) =>
  db
    .select()
    .from(groups)
    .where(and(eq(groups.platform, slot("platform")), eq(groups.chatId, slot("chatId"))))
    .prepare(),
);

export function findGroup(db: Db, { platform, chatId }: GroupChatKey): Group | undefined {
  return byChat(db).get({ platform, chatId });
}

export function groupWithId(db: Db, id: number | null): Group | undefined {
  return id === null ? undefined : db.select().from(groups).where(eq(groups.id, id)).get();
}

const dueForPost = prepared((db) =>
  db
    .select()
    .from(groups)
    .where(
      and(eq(groups.postPlatform, slot("platform")), lte(groups.nextPostAt, slot("now")), isNull(groups.absentSince)),
    )
    .prepare(),
);

export function groupsToPostTo(db: Db, platform: string, now: Instant): Group[] {
  return dueForPost(db).all({ platform, now });
}

export function insertGroup(db: Db, group: typeof groups.$inferInsert): Group {
  return db.insert(groups).values(group).returning().get();
}

export function updateGroups(db: Db, ids: number[], patch: Partial<Group>): void {
  db.update(groups).set(patch).where(inArray(groups.id, ids)).run();
}

/** Its members, codes and posts go with it. */
export function deleteGroup(db: Db, id: number): void {
  db.delete(groups).where(eq(groups.id, id)).run();
}
