import type { GroupChat } from "../../core/group-chat.js";
import { findNextTime } from "../../planning/games.js";
import { findCourses } from "../../store/courses.js";
import { bookingRows } from "../../store/games.js";
import { groupWithId, updateGroups } from "../../store/groups.js";
import type { StudentContext } from "../core/context.js";
import { dbOf, servicesOf } from "../core/database.js";
import { classIds, type Group, groupAt, groupToday, writeGroup } from "./group.js";
import type { Posts } from "./posts.js";
import { POST_MINUTE, planWeeklyPost, postChannelOf, postsOf } from "./posts.js";

/** When on a Monday the weekly post goes out. */
export interface PostTime {
  minuteOfDay: number;
  zone: string;
}

/** A class has one board, so what shapes the board is set on both of its groups. */
export function updateClass(context: StudentContext, group: Group, patch: Partial<Group>): void {
  const db = dbOf(context);
  const services = servicesOf(context);
  updateGroups(db, classIds(group), patch);
  if (patch.zone === undefined) return;
  for (const id of classIds(group)) {
    for (const booking of bookingRows.all(db, { groupId: id }))
      bookingRows.update(db, { id: booking.id }, { nextAt: findNextTime(booking, patch.zone, context.now) });
    const updated = groupWithId(db, id);
    if (updated) planWeeklyPost(services, updated, postChannelOf(updated));
  }
}

export function setGroupZone(context: StudentContext, groupChat: GroupChat, zone: string): void {
  writeGroup(context, groupChat, (group) => updateClass(context, group, { zone }));
}

/** They go to the channel that the caller is in. */
export function setPosts(context: StudentContext, groupChat: GroupChat, posts: Posts): PostTime {
  return writeGroup(context, groupChat, (group) => {
    planWeeklyPost(servicesOf(context), group, posts === "none" ? undefined : groupChat.channel);
    const hasMoved = posts !== "none" && group.postPlatform !== null && group.postChannel !== groupChat.channel.id;
    updateGroups(dbOf(context), [group.id], {
      isPostBlocked: false,
      nextDailyAt: posts === "daily" ? context.now : null,
      dailyPost: hasMoved ? null : group.dailyPost,
    });
    return { minuteOfDay: POST_MINUTE, zone: group.zone };
  });
}

/** What an admin may want to set up, and how far they have got. */
export interface Checklist {
  /** Null while it is UTC, which is nobody's choice. */
  zone: string | null;
  hasCourse: boolean;
  posts: Posts;
  goal: number | null;
}

export function checklistOf(context: StudentContext, groupChat: GroupChat): Checklist {
  const group = groupAt(context, groupChat);
  const zone = group?.zone ?? servicesOf(context).defaultZone;
  return {
    zone: zone === "UTC" ? null : zone,
    hasCourse:
      group !== undefined && findCourses(dbOf(context), { groupIds: classIds(group) }).some(({ isEnded }) => !isEnded),
    posts: group ? postsOf(group) : "none",
    goal: group?.weeklyGoal ?? null,
  };
}

/** Points are the students' own, and other groups count them too, so a reset only moves where this board starts. */
export function resetBoard(context: StudentContext, groupChat: GroupChat): void {
  writeGroup(context, groupChat, (group) =>
    updateClass(context, group, { firstCountedDay: groupToday(servicesOf(context), group) + 1 }),
  );
}
