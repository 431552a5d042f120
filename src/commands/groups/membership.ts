import type { Reply } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { groupAt } from "../../study/groups/group.js";
import { groupStatus, joinGroup, leaveGroup, setOptIn } from "../../study/groups/membership.js";
import { nudgeGroup } from "../../study/groups/nudges.js";
import { adviceFor } from "../../study/today/advice.js";
import {
  chooseSharing,
  groupStatusView,
  joinedView,
  leftView,
  sharingQuestionView,
  sharingView,
} from "../../views/groups/membership.js";
import { nudgeChoiceView, nudgedView, stopNudges } from "../../views/groups/nudges.js";
import { reminderOffer, withOffers } from "../../views/offers.js";
import type { CommandCall, Handler } from "../define.js";
import { type Command, defineCommand, onPress } from "../define.js";
import { groupChatOf } from "./group-chat.js";

export const show: Command = defineCommand({
  name: "show",
  description: message("group.show.description"),
  example: message("group.show.example"),
  audience: "caller",
  isImpersonal: true,
  run: (call) => groupStatusView(groupStatus(call.context, groupChatOf(call)), call.t),
});

export const join: Command = defineCommand({
  name: "join",
  description: message("group.join.description"),
  example: message("group.join.example"),
  audience: "caller",
  run: (call) => {
    const { context, request, t } = call;
    const joined = joinGroup(context, groupChatOf(call), request.callerName);
    return withOffers(joinedView(joined, request.startUrl, t), reminderOffer(adviceFor(context), t));
  },
});

export const leave: Command = defineCommand({
  name: "leave",
  description: message("group.leave.description"),
  example: message("group.leave.example"),
  audience: "caller",
  run: (call) => leftView(leaveGroup(call.context, groupChatOf(call)), call.t),
});

export const share: Command = defineCommand({
  name: "share",
  description: message("group.share.description"),
  example: message("group.share.example"),
  options: { choice: { description: message("group.share.option.choice"), choices: ["on", "off"] } },
  run: (call, { choice }) => {
    const groupId = groupAt(call.context, groupChatOf(call))?.id ?? 0;
    return choice ? chosenSharing(call, groupId, choice === "on") : sharingQuestionView(groupId, call.t);
  },
});

export const nudge: Command = defineCommand({
  name: "nudge",
  description: message("group.nudge.description"),
  example: message("group.nudge.example"),
  audience: "caller",
  options: { choice: { description: message("group.nudge.option"), choices: ["on", "off"] } },
  run: (call, { choice }) => {
    const { context, t } = call;
    if (choice) return chosenNudges(call, groupAt(context, groupChatOf(call))?.id ?? 0, choice === "on");
    nudgeGroup(context, groupChatOf(call));
    call.wakeDelivery();
    return nudgedView(t);
  },
});

function chosenNudges({ context, t }: CommandCall, groupId: number, getsNudges: boolean): Reply {
  setOptIn(context, groupId, { getsNudges });
  return nudgeChoiceView(getsNudges, t);
}

function chosenSharing({ context, t }: CommandCall, groupId: number, shares: boolean): Reply {
  setOptIn(context, groupId, { shares });
  return sharingView(groupId, shares, t);
}

export const membershipActions: readonly Handler[] = [
  onPress(chooseSharing, (call, { groupId, shares }) => chosenSharing(call, groupId, shares === 1)),
  onPress(stopNudges, (call, { groupId }) => chosenNudges(call, groupId, false)),
];
