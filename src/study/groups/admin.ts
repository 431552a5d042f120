import { Refusal } from "../../parsing/refusal.js";
import { findSyllabus, groupWithId, saveSyllabus, updateGroups } from "../../store/groups.js";
import { enqueue } from "../../store/outbox.js";
import { CODE_MINUTES, issueCode, redeemCode } from "../codes.js";
import type { Visit } from "../visit.js";
import { classIds, type Group, groupToday, partnerOf, type Venue, writeGroup } from "./group.js";
import { planWeeklyPost, postSpotOf, type Spot } from "./posts.js";

/** A class has one board, so what shapes the board is set on both of its groups. */
function updateClass({ db, study }: Visit, group: Group, patch: Partial<Group>): void {
  updateGroups(db, classIds(group), patch);
  if (patch.zone === undefined) return;
  for (const id of classIds(group)) {
    const updated = groupWithId(db, id);
    if (updated) planWeeklyPost(study, updated, postSpotOf(updated));
  }
}

export function setGroupZone(visit: Visit, venue: Venue, zone: string): void {
  writeGroup(visit, venue, (group) => updateClass(visit, group, { zone }));
}

export function setWeeklyPost(visit: Visit, venue: Venue, spot: Spot | undefined): Group {
  return writeGroup(visit, venue, (group) => {
    planWeeklyPost(visit.study, group, spot);
    return group;
  });
}

/** Points are the students' own, and other groups count them too, so a reset only moves where this board starts. */
export function resetBoard(visit: Visit, venue: Venue): void {
  writeGroup(visit, venue, (group) =>
    updateClass(visit, group, { firstCountedDay: groupToday(visit.study, group) + 1 }),
  );
}

export function offerGroupLink(visit: Visit, venue: Venue, { channel }: Spot): string {
  return writeGroup(visit, venue, (group) => issueCode(visit, { groupId: group.id, channel }));
}

/** The class takes the settings of the group that made the code, and that group's members are told. Returns it. */
export function linkGroups(visit: Visit, venue: Venue, code: string): Group {
  const { db, now } = visit;
  const redeemed = redeemCode(visit, code);
  return writeGroup(visit, venue, (group) => {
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
    updateClass(visit, { ...group, partnerId: issuer.id }, { zone, firstCountedDay });
    const syllabus = findSyllabus(db, issuer.id) ?? findSyllabus(db, group.id);
    saveSyllabus(db, [issuer.id, group.id], syllabus);
    const notice = { platform: issuer.platform, groupId: issuer.id, channel: redeemed.channel };
    enqueue(db, { ...notice, key: `linked:${redeemed.hash}`, kind: "linked", day: visit.today, meantForAt: now });
    return issuer;
  });
}

/** Returns the former partner, if there was one. */
export function partGroups(visit: Visit, venue: Venue): Group | undefined {
  return writeGroup(visit, venue, (group) => {
    const partner = partnerOf(visit.study, group);
    updateClass(visit, group, { partnerId: null });
    return partner;
  });
}
