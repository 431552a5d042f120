import type { Channel, GroupChat } from "../../core/group-chat.js";
import { Refusal } from "../../core/refusal.js";
import { findSyllabus, groupWithId, saveSyllabus, updateGroups } from "../../store/groups.js";
import { enqueue } from "../../store/outbox.js";
import { CODE_MINUTES, issueCode, redeemCode } from "../conversation/codes.js";
import type { StudentContext } from "../student/context.js";
import { dbOf, servicesOf } from "../student/database.js";
import { classIds, type Group, groupToday, partnerOf, writeGroup } from "./group.js";
import { planWeeklyPost, postChannelOf } from "./posts.js";

/** A class has one board, so what shapes the board is set on both of its groups. */
function updateClass(context: StudentContext, group: Group, patch: Partial<Group>): void {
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

export function setWeeklyPost(context: StudentContext, groupChat: GroupChat, channel: Channel | undefined): Group {
  return writeGroup(context, groupChat, (group) => {
    planWeeklyPost(servicesOf(context), group, channel);
    return group;
  });
}

/** Points are the students' own, and other groups count them too, so a reset only moves where this board starts. */
export function resetBoard(context: StudentContext, groupChat: GroupChat): void {
  writeGroup(context, groupChat, (group) =>
    updateClass(context, group, { firstCountedDay: groupToday(servicesOf(context), group) + 1 }),
  );
}

export function offerGroupLink(context: StudentContext, groupChat: GroupChat): string {
  return writeGroup(context, groupChat, (group) =>
    issueCode(context, { groupId: group.id, channel: groupChat.channel.id }),
  );
}

/** The class takes the settings of the group that made the code, and that group's members are told. Returns it. */
export function linkGroups(context: StudentContext, groupChat: GroupChat, code: string): Group {
  const db = dbOf(context);
  const { now } = context;
  const redeemed = redeemCode(context, code);
  return writeGroup(context, groupChat, (group) => {
    const issuer = groupWithId(db, redeemed?.groupId ?? null);
    if (!redeemed || !issuer) {
      throw new Refusal(
        `That code is wrong, used, or over ${CODE_MINUTES} minutes old. Get a new one in the other group:`,
        "/group link",
      );
    }
    if (issuer.platform === group.platform) {
      throw new Refusal("A link joins one Discord server and one Telegram group. That code is now spent.");
    }
    if (issuer.partnerId !== null || group.partnerId !== null) {
      throw new Refusal("One of the two is linked already. Part it first:", "/group link off");
    }
    updateGroups(db, [group.id], { partnerId: issuer.id });
    updateGroups(db, [issuer.id], { partnerId: group.id });
    const { zone, firstCountedDay } = issuer;
    updateClass(context, { ...group, partnerId: issuer.id }, { zone, firstCountedDay });
    const syllabus = findSyllabus(db, issuer.id) ?? findSyllabus(db, group.id);
    saveSyllabus(db, [issuer.id, group.id], syllabus);
    const notice = { platform: issuer.platform, groupId: issuer.id, channel: redeemed.channel };
    enqueue(db, { ...notice, key: `linked:${redeemed.hash}`, kind: "linked", day: context.today, meantForAt: now });
    return issuer;
  });
}

/** Returns the former partner, if there was one. */
export function partGroups(context: StudentContext, groupChat: GroupChat): Group | undefined {
  return writeGroup(context, groupChat, (group) => {
    const partner = partnerOf(servicesOf(context), group);
    updateClass(context, group, { partnerId: null });
    return partner;
  });
}
