import { message } from "../../core/message.js";
import type { Feature } from "../define.js";
import { adminActions, post, remove, reset, timezone } from "./admin.js";
import { link } from "./link.js";
import { join, leave, membershipActions, share, show } from "./membership.js";
import { adopt, syllabus, syllabusActions, weak } from "./syllabus.js";

export const group: Feature = {
  name: "group",
  description: message("group.description"),
  example: message("group.join.example"),
  subcommands: [show, join, leave, share, adopt, weak, syllabus, timezone, post, link, remove, reset],
  actions: [...adminActions, ...membershipActions, ...syllabusActions],
};
