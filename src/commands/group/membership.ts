import type { Reply } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { groupAt } from "../../study/groups/group.js";
import { groupStatus, joinGroup, leaveGroup, setSharing } from "../../study/groups/membership.js";
import { adviceFor } from "../../study/today/advice.js";
import {
  chooseSharing,
  groupStatusView,
  joinedView,
  leftView,
  sharingQuestionView,
  sharingView,
} from "../../views/groups/membership.js";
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
    return withOffers(joinedView(joined, t), reminderOffer(adviceFor(context), t));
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

function chosenSharing({ context, t }: CommandCall, groupId: number, shares: boolean): Reply {
  setSharing(context, groupId, shares);
  return sharingView(groupId, shares, t);
}

export const membershipActions: readonly Handler[] = [
  onPress(chooseSharing, (call, { groupId, shares }) => chosenSharing(call, groupId, shares === 1)),
];
