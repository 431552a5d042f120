import type { Feature } from "./define.js";
import { deleteData } from "./delete-data.js";
import { exam } from "./exam/exam.js";
import { plan } from "./exam/plan.js";
import { exportCommand } from "./export/export.js";
import { group } from "./group/group.js";
import { leaderboard } from "./group/leaderboard.js";
import { createHelp } from "./help.js";
import { importCommand } from "./import/import.js";
import { link } from "./link.js";
import { log } from "./log/log.js";
import { remind } from "./remind.js";
import { settings } from "./settings.js";
import { start } from "./start.js";
import { stats } from "./stats.js";
import { due } from "./today/due.js";
import { review } from "./today/review.js";
import { topic } from "./topic/topic.js";
import { topics } from "./topics/topics.js";
import { undo } from "./undo.js";

const SECTIONS: Record<string, Feature[]> = {
  "Every day": [log, due, review, undo],
  "Your progress": [topic, topics, stats],
  Exams: [exam, plan],
  "Your class": [leaderboard, group],
  "Setting up": [start, remind, settings],
  "Your data": [importCommand, exportCommand, link, deleteData],
};

/** Every command, in the order of the menus. */
export const FEATURES: readonly Feature[] = [...Object.values(SECTIONS).flat(), createHelp(SECTIONS)];
