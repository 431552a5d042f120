import { message } from "../../core/message.js";
import { groupStatus, joinGroup, leaveGroup, setSharing } from "../../study/groups/membership.js";
import { adviceFor } from "../../study/today/advice.js";
import {
  groupStatusView,
  joinedView,
  leftView,
  sharingQuestionView,
  sharingView,
} from "../../views/groups/membership.js";
import { reminderOffer, withOffers } from "../../views/offers.js";
import { type Command, defineCommand } from "../define.js";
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
  audience: "caller",
  options: { choice: { description: message("group.share.option.choice"), choices: ["on", "off"] } },
  run: (call, { choice }) => {
    const groupChat = groupChatOf(call);
    if (!choice) return sharingQuestionView(call.t);
    setSharing(call.context, groupChat, choice === "on");
    return sharingView(choice === "on", call.t);
  },
});
