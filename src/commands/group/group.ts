import type { Feature } from "../define.js";
import { adminActions, link, post, remove, reset, timezone } from "./admin.js";
import { join, leave, share, show } from "./membership.js";
import { adopt, syllabus, syllabusActions, weak } from "./syllabus.js";

export const group: Feature = {
  name: "group",
  description: "Join or run your class's study group",
  example: "/group join",
  subcommands: [show, join, leave, share, adopt, weak, syllabus, timezone, post, link, remove, reset],
  actions: [...adminActions, ...syllabusActions],
};
