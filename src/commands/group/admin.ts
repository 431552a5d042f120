import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { readZones } from "../../parsing/zones.js";
import { isStillConfirmable } from "../../study/conversation/confirmation.js";
import { resetBoard, setGroupZone, setWeeklyPost } from "../../study/groups/admin.js";
import { removeMember, removeMemberNamed } from "../../study/groups/removal.js";
import { outdatedView } from "../../views/common.js";
import {
  boardResetView,
  cannotPostView,
  confirmReset,
  groupZoneView,
  postTimeView,
  removalView,
  removeChosen,
  resetQuestionView,
  whichGroupZoneView,
} from "../../views/groups/admin.js";
import { type Command, type Handler, onPress } from "../define.js";
import { adminGroupChatOf, defineAdminCommand } from "./group-chat.js";

export const timezone: Command = defineAdminCommand(
  {
    name: "timezone",
    description: message("group.timezone.description"),
    example: message("group.timezone.example"),
    options: { city: { description: message("group.timezone.option.city"), isRequired: true } },
  },
  ({ context, t }, groupChat, { city }) => {
    if (!city) throw new Refusal(message("group.timezone.noCity"), message("group.timezone.example"));
    const { zones, isSure } = readZones(city, context.now);
    const [zone] = zones;
    if (!zone || !isSure) return whichGroupZoneView(zones, context.now, t);
    setGroupZone(context, groupChat, zone);
    return groupZoneView(zone, context.now, t);
  },
);

export const post: Command = defineAdminCommand(
  {
    name: "post",
    description: message("group.post.description"),
    example: message("group.post.example"),
    options: { where: { description: message("group.post.option.where"), choices: ["here", "off"] } },
  },
  ({ context, t }, groupChat, { where }) => {
    const { channel, missingPermissions = [] } = groupChat;
    if (where !== "off" && missingPermissions.length > 0) return cannotPostView(missingPermissions, t);
    return postTimeView(setWeeklyPost(context, groupChat, where === "off" ? undefined : channel), t);
  },
);

export const remove: Command = defineAdminCommand(
  {
    name: "remove",
    description: message("group.remove.description"),
    example: message("group.remove.example"),
    options: { name: { description: message("group.remove.option.name") } },
  },
  ({ context, t }, groupChat, { name }) =>
    removalView(removeMemberNamed(context, groupChat, name, t.text("common.unnamedPerson")), t),
);

export const reset: Command = defineAdminCommand(
  { name: "reset", description: message("group.reset.description"), example: message("group.reset.example") },
  ({ context, t }) => resetQuestionView(context.today, t),
);

export const adminActions: readonly Handler[] = [
  onPress(removeChosen, async (call, { studentId }) =>
    removalView(removeMember(call.context, await adminGroupChatOf(call), studentId), call.t),
  ),
  onPress(confirmReset, async (call, { askedOn }) => {
    const groupChat = await adminGroupChatOf(call);
    if (!isStillConfirmable(call.context, askedOn)) return outdatedView(call.t);
    resetBoard(call.context, groupChat);
    return boardResetView(call.t);
  }),
];
