import type { SQL } from "drizzle-orm";
import { and, eq, gt, inArray, isNotNull, lte, or, sql } from "drizzle-orm";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { FURTHEST_PLAN_MS } from "./groups.js";
import { prepared, slot } from "./prepared.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { bookings, games, players } from "./schema/games.js";

export type Game = typeof games.$inferSelect;
export type Booking = typeof bookings.$inferSelect;

export const gameRows: Rows<typeof games> = createRows(games, { order: [games.id] });
export const playerRows: Rows<typeof players> = createRows(players, { key: [players.gameId, players.key] });
export const bookingRows: Rows<typeof bookings> = createRows(bookings);

const running = prepared((db) =>
  db
    .select({ id: games.id, groupId: games.groupId, dueAt: sql<number>`${games.dueAt}` })
    .from(games)
    .where(and(eq(games.platform, slot("platform")), isNotNull(games.dueAt)))
    .prepare(),
);

export function findRunningGames(db: Db, platform: string): { id: number; groupId: number; dueAt: Instant }[] {
  return running(db).all({ platform });
}

const booked = prepared((db) =>
  db
    .select()
    .from(bookings)
    .where(
      and(
        eq(bookings.platform, slot("platform")),
        or(lte(bookings.nextAt, slot("now")), gt(bookings.nextAt, slot("furthest"))),
      ),
    )
    .prepare(),
);

export function findDueBookings(db: Db, platform: string, now: Instant): Booking[] {
  return booked(db).all({ platform, now, furthest: now + FURTHEST_PLAN_MS });
}

/** A course that has left these groups' class stops posting in them. A game that is long overdue ends at the next pass. */
export function dropStrandedGames(db: Db, groupIds: number[]): void {
  const isStranded = ({ groupId, courseId }: typeof games | typeof bookings): SQL | undefined =>
    and(
      inArray(groupId, groupIds),
      sql`not exists (select 1 from courses join groups on groups.id = courses.group_id
        where courses.id = ${courseId} and ${groupId} in (groups.id, groups.partner_id))`,
    );
  db.delete(bookings).where(isStranded(bookings)).run();
  db.update(games)
    .set({ dueAt: 0 })
    .where(and(isStranded(games), isNotNull(games.dueAt)))
    .run();
}
