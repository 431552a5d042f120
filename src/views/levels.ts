import { marksChart } from "../charts/marks.js";
import { BLANK, type Button, type Line, line, type Reply, strong } from "../chat/reply.js";
import { clip } from "../core/text.js";
import { dateWords } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import type { Day } from "../scheduling/day.js";
import type { SubjectLevel } from "../study/progress/levels.js";
import type { GradeStats } from "../study/progress/stats.js";
import { shortcut } from "./buttons.js";
import { andMoreLines, percentWords } from "./common.js";
import { withPicture } from "./picture.js";

const MOST_SUBJECTS = 10;
const STALE_AFTER_DAYS = 30;

export const gradesButton = (t: Translator): Button =>
  shortcut(t.text("stats.view", { view: "grades" }), "stats", "grades");

export function levelWords({ percent, grade }: Pick<SubjectLevel, "percent" | "grade">, t: Translator): string {
  return t.text("level.value", { percent: percentWords(percent / 100, t), grade });
}

function basisWords({ restsOn, count }: SubjectLevel, t: Translator): string {
  return t.text(restsOn === "papers" ? "level.papers" : "level.tests", { count });
}

function nameOf({ subject }: SubjectLevel, all: readonly SubjectLevel[], t: Translator): string {
  return clip(subject, 40) || t.text(all.length > 1 ? "level.rest" : "level.everything");
}

export function levelSentence(level: SubjectLevel, t: Translator): Line {
  const facts = { level: levelWords(level, t), basis: basisWords(level, t) };
  return level.subject ? t("level.afterPaperIn", { ...facts, subject: level.subject }) : t("level.afterPaper", facts);
}

/** None for no levels. */
export function levelLines(levels: readonly SubjectLevel[], today: Day, showsBasis: boolean, t: Translator): Line[] {
  const lines = levels.slice(0, MOST_SUBJECTS).map((level) => {
    const { trend, latestDay, target, percent } = level;
    const facts = [
      levelWords(level, t),
      showsBasis && basisWords(level, t),
      today - latestDay > STALE_AFTER_DAYS && t.text("level.asOf", { date: dateWords(latestDay, today, t) }),
      trend && t.text("level.trend", { direction: trend }),
      target && t.text(percent >= target[1] ? "level.onTarget" : "level.aiming", { grade: target[0] }),
    ];
    return line`• ${strong(nameOf(level, levels, t))} ${facts.filter(Boolean).join(" · ")}`;
  });
  return lines.length > 0 ? [t("level.heading"), ...lines, ...andMoreLines(levels.length - MOST_SUBJECTS, t)] : [];
}

export async function gradesView({ levels, today, hasChosenGrades }: GradeStats, t: Translator): Promise<Reply> {
  if (levels.length === 0) return { lines: [t("level.none")] };
  const lines = [
    ...levelLines(levels, today, true, t),
    BLANK,
    t("level.note"),
    ...(hasChosenGrades ? [] : [t("level.typicalGrades")]),
  ];
  const panels = levels.map((level) => ({ ...level, name: nameOf(level, levels, t), caption: levelWords(level, t) }));
  return withPicture({ lines }, await marksChart(panels, today, t), t);
}
