import type { Button, Reply } from "../../chat/reply.js";
import { line, link, say } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import { zoneWords } from "../../language/zones.js";
import type { GroupStatus, Joined } from "../../study/groups/membership.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, shortcut, whole } from "../buttons.js";
import { personName } from "../common.js";
import { partnerLines } from "./names.js";

/** It is pressed in private, so it names its group. */
export const chooseSharing: NumberButton<"groupId" | "shares"> = defineButton("g-share", {
  groupId: whole,
  shares: whole,
});

const sharingButton = (groupId: number, shares: boolean, t: Translator): Button =>
  chooseSharing.button(t.text(shares ? "group.share.accept" : "group.share.decline"), {
    groupId,
    shares: Number(shares),
  });

const nudgeChoiceButton = (getsNudges: boolean, t: Translator): Button =>
  shortcut(t.text(getsNudges ? "group.nudge.decline" : "group.nudge.accept"), "group nudge", getsNudges ? "off" : "on");

export function groupStatusView({ member, settings, partner }: GroupStatus, t: Translator): Reply {
  return {
    lines: [
      member ? t(member.shares ? "group.show.sharing" : "group.show.notSharing") : t("group.show.notMember"),
      ...(settings ? [t("group.show.posts", { zone: zoneWords(settings.zone, t), posts: settings.posts })] : []),
      ...(settings?.isPostBlocked ? [t("group.show.postBlocked")] : []),
      ...partnerLines(partner, t),
      t("group.show.more"),
    ],
    buttons: [
      member
        ? [
            shortcut(t.text("group.share.button"), "group share"),
            nudgeChoiceButton(member.getsNudges, t),
            shortcut(t.text("group.leave.button"), "group leave"),
          ]
        : [shortcut(t.text("group.join.button"), "group join")],
    ],
  };
}

export function joinedView({ name, isNew, zone, partner }: Joined, startUrl: string | undefined, t: Translator): Reply {
  return {
    lines: [
      t(isNew ? "group.join.done" : "group.join.already", { name: personName(name, t) }),
      ...partnerLines(partner, t),
      ...(zone ? [t("group.join.zone", { zone: zoneWords(zone, t) })] : []),
      ...(startUrl
        ? [t("group.join.privateChat", { link: link(t.text("group.join.privateChat.link"), `${startUrl}hello`) })]
        : []),
    ],
    audience: "private",
    acknowledgement: t.text("group.acknowledgement"),
  };
}

export function leftView(wasMember: boolean, t: Translator): Reply {
  return {
    ...say(t(wasMember ? "group.leave.done" : "group.leave.notMember")),
    audience: "private",
    acknowledgement: t.text("group.acknowledgement"),
  };
}

export function sharingQuestionView(groupId: number, t: Translator): Reply {
  return {
    lines: [t("group.share.reveals")],
    buttons: [[sharingButton(groupId, true, t), sharingButton(groupId, false, t)]],
  };
}

export function sharingView(groupId: number, shares: boolean, t: Translator): Reply {
  const done = { replaces: true, acknowledgement: t.text("group.acknowledgement") };
  return shares
    ? {
        lines: [line`${t("group.share.on")} ${t("group.share.reveals")}`],
        buttons: [[sharingButton(groupId, false, t)]],
        ...done,
      }
    : { lines: [t("group.share.off")], ...done };
}
