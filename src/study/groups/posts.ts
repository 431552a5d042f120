import type { Channel } from "../../core/group-chat.js";
import { mondayOf } from "../../planning/board.js";
import type { Day } from "../../scheduling/day.js";
import { type Instant, instantAt } from "../../scheduling/study-day.js";
import { groupsDueFor, updateGroups } from "../../store/groups.js";
import { enqueue } from "../../store/outbox.js";
import { inTransaction } from "../../store/transactions.js";
import type { Services } from "../core/services.js";
import { type Group, groupToday } from "./group.js";

export const POST_MINUTE: number = 9 * 60;

const postTime = ({ zone }: Group, monday: Day): Instant => instantAt({ day: monday, minuteOfDay: POST_MINUTE }, zone);

/** With no channel, the weekly post stops. */
export function planWeeklyPost(services: Services, group: Group, channel: Channel | undefined): void {
  const monday = mondayOf(groupToday(services, group));
  const nextPostAt = postTime(group, postTime(group, monday) > services.clock() ? monday : monday + 7);
  updateGroups(services.db, [group.id], {
    postPlatform: channel?.platform ?? null,
    postChannel: channel?.id ?? null,
    nextPostAt: channel ? nextPostAt : null,
  });
}

/** A group with a daily post has the weekly one too. */
export type Posts = "none" | "weekly" | "daily";

export function postsOf({ nextPostAt, nextDailyAt }: Group): Posts {
  return nextDailyAt !== null ? "daily" : nextPostAt !== null ? "weekly" : "none";
}

export function postChannelOf({ postPlatform: platform, postChannel: id }: Group): Channel | undefined {
  return platform === null ? undefined : { platform, id };
}

/** Queues last week's results where their time has come, and no older week's. */
export function queueWeeklyPosts(services: Services, platform: string): void {
  const { db, clock } = services;
  for (const group of groupsDueFor.weeklyPost(db, platform, clock())) {
    const monday = mondayOf(groupToday(services, group));
    const meantForAt = postTime(group, monday);
    const day = monday - 7;
    const row = { platform, groupId: group.id, channel: group.postChannel, day, meantForAt };
    inTransaction(db, () => {
      if (meantForAt <= clock()) enqueue(db, { ...row, key: `board:${group.id}:${day}`, kind: "board" });
      planWeeklyPost(services, group, postChannelOf(group));
    });
  }
}
