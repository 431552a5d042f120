import { message } from "../../core/message.js";
import type { Feature } from "../define.js";
import { groupLanguageCommand } from "../language.js";
import { adminActions, goal, post, reset, setup, timezone } from "./admin.js";
import { link } from "./link.js";
import { join, leave, membershipActions, nudge, share, show } from "./membership.js";
import { bar, moderationActions, remove, unbar } from "./moderation.js";
import { role, roleApproval } from "./roles.js";
import { weak } from "./weak.js";

export const group: Feature = {
  name: "group",
  description: message("group.description"),
  example: message("group.join.example"),
  work: "light",
  subcommands: [
    show,
    join,
    leave,
    share,
    nudge,
    weak,
    setup,
    timezone,
    groupLanguageCommand,
    post,
    goal,
    role,
    link,
    remove,
    bar,
    unbar,
    reset,
  ],
  actions: [...adminActions, roleApproval, ...moderationActions, ...membershipActions],
};
