import { message } from "../core/message.js";
import type { HelpSection } from "../views/help.js";
import { course } from "./courses/course.js";
import type { Feature } from "./define.js";
import { deleteData } from "./delete-data.js";
import { exam } from "./exam.js";
import { exportCommand } from "./export/export.js";
import { group } from "./groups/group.js";
import { leaderboard } from "./groups/leaderboard.js";
import { createHelp } from "./help.js";
import { importCommand } from "./import/import.js";
import { link } from "./link.js";
import { log } from "./log.js";
import { paper } from "./paper.js";
import { plan } from "./plan.js";
import { privacy } from "./privacy.js";
import { question } from "./questions/question.js";
import { remind } from "./remind.js";
import { quiz } from "./round/quiz.js";
import { review } from "./round/review.js";
import { settings } from "./settings/settings.js";
import { start } from "./start.js";
import { stats } from "./stats.js";
import { due } from "./today/due.js";
import { topic } from "./topics/topic-page.js";
import { topics } from "./topics/topics.js";
import { undo } from "./undo.js";

const SECTIONS: readonly HelpSection<Feature>[] = [
  { title: message("help.section.everyDay"), commands: [log, due, review, quiz, undo] },
  { title: message("help.section.progress"), commands: [topic, topics, question, stats] },
  { title: message("help.section.exams"), commands: [exam, plan, paper] },
  { title: message("help.section.class"), commands: [course, leaderboard, group] },
  { title: message("help.section.settingUp"), commands: [start, remind, settings] },
  { title: message("help.section.data"), commands: [importCommand, exportCommand, link, privacy, deleteData] },
];

const EVERYDAY = [review, due, log, topics, stats, exam, remind, settings, start];
const IN_A_GROUP = [...EVERYDAY.slice(0, 6), leaderboard, course, group];

/** Every command, in the order of the menus. */
export const FEATURES: readonly Feature[] = [
  ...[...EVERYDAY, createHelp(SECTIONS, EVERYDAY, IN_A_GROUP)].map((feature) => ({ ...feature, isEveryday: true })),
  ...SECTIONS.flatMap(({ commands }) => commands)
    .filter((feature) => !EVERYDAY.includes(feature))
    .map((feature) => ({ ...feature, needsGroup: feature === leaderboard || feature === group })),
];
