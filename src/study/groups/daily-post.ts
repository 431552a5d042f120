import { hash } from "node:crypto";
import { isNight } from "../../planning/reminder-time.js";
import { HOUR_MS, MINUTE_MS } from "../../scheduling/day.js";
import { groupWithId, updateGroups } from "../../store/groups.js";
import { enqueue, outboxRows } from "../../store/outbox.js";
import { inTransaction } from "../../store/transactions.js";
import type { Services } from "../core/services.js";
import { type GroupDay, groupDay } from "./today.js";

/** However busy the class, the post takes a fraction of the 20 calls a minute that a Telegram group allows. */
const EDIT_GAP_MS = 3 * MINUTE_MS;

export function fingerprintOf(today: GroupDay): string {
  return hash("sha1", JSON.stringify(today), "base64url");
}

/** Queues the day's post once someone is done, or an edit if it has fallen behind. Only an edit, which is silent, goes at night. */
export function queueDailyPost(services: Services, groupId: number): void {
  const { db } = services;
  const [group, now] = [groupWithId(db, groupId), services.clock()];
  if (!group?.postPlatform || group.nextDailyAt === null) return;
  const { postPlatform: platform, postChannel: channel } = group;
  const today = groupDay(services, group);
  const { day } = today;
  const posted = group.dailyPost?.day === day ? group.dailyPost : undefined;
  const isWanted = posted
    ? posted.fingerprint !== fingerprintOf(today)
    : today.doneCount > 0 && !isNight(now, group.zone);
  const key = `today:${group.id}:${day}:${posted ? now : `${group.chatId}:${channel}`}`;
  inTransaction(db, () => {
    // An edit that is still waiting will show the day as it stands when it goes.
    if (isWanted && !outboxRows.find(db, { groupId, kind: "today", state: "waiting" }))
      enqueue(db, { key, kind: "today", platform, groupId, channel, day, meantForAt: now });
    updateGroups(db, [group.id], { nextDailyAt: now + (group.isPostBlocked ? HOUR_MS : EDIT_GAP_MS) });
  });
}
