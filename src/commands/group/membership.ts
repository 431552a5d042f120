import { command, line, type Reply, say, strong } from "../../chat/reply.js";
import { displayName, groupAt } from "../../study/groups/group.js";
import { joinGroup, leaveGroup, ownMembership, setSharing } from "../../study/groups/membership.js";
import { servicesOf } from "../../study/student/database.js";
import { type Command, type CommandCall, defineCommand, shared, shortcut } from "../define.js";
import { reminderOffer, withOffers } from "../offers.js";
import { linkedLines } from "./board-view.js";
import { groupChatOf } from "./group-chat.js";

const SHARING_REVEALS =
  "Sharing puts your name and average freshness on the Freshness board, and counts your marks, unnamed, in the group's weak topics. It never shows a mark.";

function statusView(call: CommandCall): Reply {
  const { context } = call;
  const group = groupAt(servicesOf(context), groupChatOf(call));
  const member = ownMembership(context, group);
  return {
    lines: [
      [
        member
          ? `You are on this group's board, ${member.shares ? "and" : "but not"} sharing your freshness figure.`
          : "You are not on this group's board.",
      ],
      ...(group
        ? [[`Its weeks follow ${group.zone} time. The weekly post is ${group.nextPostAt ? "on" : "off"}.`]]
        : []),
      ...(group ? linkedLines(servicesOf(context), group) : []),
      line`More: ${command("/help group")}`,
    ],
    buttons: [
      member
        ? [shortcut("Sharing", "group share"), shortcut("Leave", "group leave")]
        : [shortcut("Join", "group join")],
    ],
  };
}

export const show: Command = defineCommand({
  name: "show",
  description: "See where you stand in this group",
  example: "/group show",
  audience: "caller",
  isImpersonal: true,
  run: statusView,
});

export const join: Command = defineCommand({
  name: "join",
  description: "Go on this group's leaderboard",
  example: "/group join",
  audience: "caller",
  run: (call) => {
    const { context } = call;
    const groupChat = groupChatOf(call);
    const { group, isNew } = joinGroup(context, groupChat, call.request.callerName);
    const name = strong(displayName(call.request.callerName));
    const lines = [
      line`You are on the board${isNew ? "" : " already"}, as ${name}. It shows your points and streak, and never your marks.`,
      ...linkedLines(servicesOf(context), group),
    ];
    return withOffers({ lines, buttons: [[shared(shortcut("See the board", "leaderboard"))]] }, reminderOffer(context));
  },
});

export const leave: Command = defineCommand({
  name: "leave",
  description: "Come off its leaderboard",
  example: "/group leave",
  audience: "caller",
  run: (call) =>
    say(
      leaveGroup(call.context, groupChatOf(call))
        ? "You are off the board. Your marks, points and reminders stay as they were."
        : "You were not on this board.",
    ),
});

export const share: Command = defineCommand({
  name: "share",
  description: "Choose whether the group sees your average freshness",
  example: "/group share on",
  audience: "caller",
  options: { choice: { description: "on or off", choices: ["on", "off"] } },
  run: (call, { choice }) => {
    const groupChat = groupChatOf(call);
    const [on, off] = [shortcut("Share", "group share", "on"), shortcut("Don't share", "group share", "off")];
    if (!choice) return { lines: [[SHARING_REVEALS]], buttons: [[on, off]] };
    setSharing(call.context, groupChat, choice === "on");
    return choice === "on"
      ? { lines: [[`You are sharing. ${SHARING_REVEALS}`]], buttons: [[off]], replaces: true }
      : { ...say("You are not sharing. The group sees only your points and streak."), replaces: true };
  },
});
