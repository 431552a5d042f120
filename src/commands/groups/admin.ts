import { message } from "../../core/message.js";
import { optionInEnglish } from "../../parsing/glossary.js";
import { readCount } from "../../parsing/times.js";
import { readZones } from "../../parsing/zones.js";
import { isStillConfirmable } from "../../study/conversation/confirmation.js";
import { checklistOf, resetBoard, setGroupZone, setPosts } from "../../study/groups/admin.js";
import { goalStatus, setGoal } from "../../study/groups/goal.js";
import { keepSuggestedLanguage } from "../../study/groups/language.js";
import { outdatedView } from "../../views/common.js";
import {
  askGroupZoneView,
  boardResetView,
  cannotPostView,
  confirmReset,
  groupZoneView,
  postsView,
  resetQuestionView,
  whichGroupZoneView,
} from "../../views/groups/admin.js";
import { goalView } from "../../views/groups/goal.js";
import { courseHowToView, explainCourse, setupView } from "../../views/groups/setup.js";
import { type Command, defineCommand, type Handler, onPress } from "../define.js";
import { adminGroupChatOf, defineAdminCommand, groupChatOf } from "./group-chat.js";

export const timezone: Command = defineAdminCommand(
  {
    name: "timezone",
    description: message("group.timezone.description"),
    example: message("group.timezone.example"),
    options: { city: { description: message("group.timezone.option.city"), isRequired: true } },
  },
  ({ context, t }, groupChat, { city }) => {
    if (!city) return askGroupZoneView(context.student.zone, t);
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
    options: { where: { description: message("group.post.option.where"), choices: ["here", "daily", "off"] } },
  },
  ({ context, t, wakeDelivery }, groupChat, { where }) => {
    const { missingPermissions = [] } = groupChat;
    if (where !== "off" && missingPermissions.length > 0) return cannotPostView(missingPermissions, t);
    const posts = where === "off" ? "none" : where === "daily" ? "daily" : "weekly";
    const time = setPosts(context, groupChat, posts);
    wakeDelivery();
    return postsView(posts, time, t);
  },
);

export const goal: Command = defineAdminCommand(
  {
    name: "goal",
    description: message("group.goal.description"),
    example: message("group.goal.example"),
    options: { days: { description: message("group.goal.option") } },
  },
  ({ context, t }, groupChat, args) => {
    const days = args.days.trim().toLowerCase();
    if (days) setGoal(context, groupChat, optionInEnglish(days) === "off" ? null : readCount(days));
    return goalView(goalStatus(context, groupChat), t);
  },
);

export const setup: Command = defineCommand({
  name: "setup",
  description: message("group.setup.description"),
  example: message("group.setup.example"),
  audience: "group",
  isImpersonal: true,
  run: (call) => {
    const groupChat = groupChatOf(call);
    keepSuggestedLanguage(call.context, groupChat);
    return setupView(checklistOf(call.context, groupChat), call.t);
  },
});

export const reset: Command = defineAdminCommand(
  { name: "reset", description: message("group.reset.description"), example: message("group.reset.example") },
  ({ context, t }) => resetQuestionView(context.today, t),
);

export const adminActions: readonly Handler[] = [
  onPress(explainCourse, ({ t }) => courseHowToView(t)),
  onPress(confirmReset, async (call, { askedOn }) => {
    const groupChat = await adminGroupChatOf(call);
    if (!isStillConfirmable(call.context, askedOn)) return outdatedView(call.t);
    resetBoard(call.context, groupChat);
    return boardResetView(call.t);
  }),
];
