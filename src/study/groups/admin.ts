import type { Channel, GroupChat } from "../../core/group-chat.js";
import { groupWithId, updateGroups } from "../../store/groups.js";
import type { StudentContext } from "../student/context.js";
import { dbOf, servicesOf } from "../student/database.js";
import { classIds, type Group, groupToday, writeGroup } from "./group.js";
import { POST_MINUTE, planWeeklyPost, postChannelOf } from "./posts.js";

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
    const updated = groupWithId(db, id);
    if (updated) planWeeklyPost(services, updated, postChannelOf(updated));
  }
}

export function setGroupZone(context: StudentContext, groupChat: GroupChat, zone: string): void {
  writeGroup(context, groupChat, (group) => updateClass(context, group, { zone }));
}

/** With no channel, the weekly post stops, and there is no time to return. */
export function setWeeklyPost(
  context: StudentContext,
  groupChat: GroupChat,
  channel: Channel | undefined,
): PostTime | undefined {
  return writeGroup(context, groupChat, (group) => {
    planWeeklyPost(servicesOf(context), group, channel);
    updateGroups(dbOf(context), [group.id], { isPostBlocked: false });
    return channel && { minuteOfDay: POST_MINUTE, zone: group.zone };
  });
}

/** Points are the students' own, and other groups count them too, so a reset only moves where this board starts. */
export function resetBoard(context: StudentContext, groupChat: GroupChat): void {
  writeGroup(context, groupChat, (group) =>
    updateClass(context, group, { firstCountedDay: groupToday(servicesOf(context), group) + 1 }),
  );
}
