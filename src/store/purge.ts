import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import type { Db } from "./connection.js";
import { inTransaction } from "./transactions.js";
import { whenUnlocked } from "./write-lock.js";

const GAP_MS = 6;
const SOME_TOPICS =
  "select topics.id from students cross join topics on student_id = students.id where is_erased limit 200";

/** Each is short, and a later one runs only when those before it find nothing. */
const DELETIONS = [
  `delete from pieces where id in (select id from pieces indexed by pieces_by_change
    where change_id not in (select id from changes) and change_id not null
    or draft_id not in (select id from drafts) and draft_id not null limit 4)`,
  `delete from history where id in (select id from history where topic_id in (${SOME_TOPICS}) limit 4000)`,
  `delete from questions where id in (select id from questions where topic_id in (${SOME_TOPICS}) limit 400)`,
  `delete from topics where id in (${SOME_TOPICS})`,
  "delete from uploads where id in (select uploads.id from students cross join uploads on student_id = students.id where is_erased limit 20)",
  "delete from students where is_erased",
];

/** Deletes what erased students, changes and drafts have left behind, and lets others write meanwhile. */
export async function purge(db: Db, isStopped = (): boolean => false): Promise<void> {
  const deleteSome = (): boolean =>
    inTransaction(db, () => DELETIONS.some((query) => db.run(sql.raw(query)).changes > 0));
  while (await whenUnlocked(db, () => !isStopped() && deleteSome())) await sleep(GAP_MS);
}
