import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { dropStrandedGames } from "../../store/games.js";
import { groupWithId, updateGroups } from "../../store/groups.js";
import { enqueue } from "../../store/outbox.js";
import { CODE_MINUTES, issueCode, redeemCode } from "../conversation/codes.js";
import type { StudentContext } from "../core/context.js";
import { dbOf, servicesOf } from "../core/database.js";
import { updateClass } from "./admin.js";
import { removeBarred } from "./bars.js";
import type { GroupName } from "./group.js";
import { classIds, type Group, groupAt, partnerOf, writeGroup } from "./group.js";

export type GroupLinkOffer =
  | { outcome: "linked already"; partner: GroupName }
  /** The code is private, and there is nobody to send it to. */
  | { outcome: "anonymous" }
  | { outcome: "issued"; group: GroupName; code: string; minutes: number };

export function offerGroupLink(context: StudentContext, groupChat: GroupChat): GroupLinkOffer {
  const partner = partnerOf(servicesOf(context), groupAt(context, groupChat));
  if (partner) return { outcome: "linked already", partner };
  if (groupChat.isAnonymous) return { outcome: "anonymous" };
  return writeGroup(context, groupChat, (group) => {
    const code = issueCode(context, { groupId: group.id, channel: groupChat.channel.id });
    return { outcome: "issued", group, code, minutes: CODE_MINUTES };
  });
}

/** The class takes the settings of the group that made the code, and that group's members are told. Returns it. */
export function linkGroups(context: StudentContext, groupChat: GroupChat, code: string): Group {
  const db = dbOf(context);
  const { now } = context;
  const redeemed = redeemCode(context, code);
  return writeGroup(context, groupChat, (group) => {
    const issuer = groupWithId(db, redeemed?.groupId ?? null);
    if (!redeemed || !issuer) throw new Refusal(message("group.link.badCode", { minutes: CODE_MINUTES }));
    if (issuer.platform === group.platform) throw new Refusal(message("group.link.samePlatform"));
    if (issuer.partnerId !== null || group.partnerId !== null) {
      throw new Refusal(message("group.link.partFirst"));
    }
    updateGroups(db, [group.id], { partnerId: issuer.id });
    updateGroups(db, [issuer.id], { partnerId: group.id });
    const { zone, firstCountedDay, weeklyGoal } = issuer;
    updateClass(
      context,
      { ...group, partnerId: issuer.id },
      {
        zone,
        firstCountedDay,
        weeklyGoal: weeklyGoal ?? group.weeklyGoal,
        leagueWeek: Math.max(issuer.leagueWeek, group.leagueWeek),
      },
    );
    removeBarred(context, { ...group, partnerId: issuer.id });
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
    dropStrandedGames(dbOf(context), classIds(group));
    return partner;
  });
}
