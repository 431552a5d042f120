import type { Line, Reply } from "../chat/reply.js";
import { line, link } from "../chat/reply.js";
import { clip, tidy } from "../core/text.js";
import { dateWords } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import { partName } from "../parsing/names.js";
import { MOST_POINTS_A_DAY } from "../planning/points.js";
import { claimDay } from "../planning/rest.js";
import type { Day } from "../scheduling/day.js";
import type { Mark } from "../scheduling/mark.js";
import { percentOf } from "../scheduling/mark.js";
import type { Progress } from "../scheduling/replay.js";
import type { Topic } from "../study/core/context.js";
import type { Part } from "../study/syllabus/parts.js";
import type { Points } from "../study/today/points.js";
import { addTopicsButton, markWords, percentWords, statusWords } from "./common.js";

export function lastMarkWords({ lastMark, lastDay }: Progress, today: Day, t: Translator): string {
  const when = t.daysFromNow(lastDay - today);
  return lastMark
    ? t.text("standing.lastMark", { mark: shortMarkWords(lastMark, t), when })
    : t.text("standing.lastSeen", { when });
}

export function shortMarkWords(mark: Mark, t: Translator): string {
  if (mark.kind === "score") return percentWords(percentOf(mark) / 100, t);
  return mark.kind === "grade" ? t.text("mark.grade", { grade: mark.grade }) : markWords(mark, t);
}

/** `due in 3 days`. A topic that keeps being missed is due when its rest ends. */
export function returnWords(progress: Progress, today: Day, t: Translator): string {
  return t.text("standing.due", { when: t.daysFromNow(claimDay(progress) - today) });
}

export function stateWords(topic: Topic, today: Day, t: Translator): string {
  const { progress, notBeforeDay } = topic;
  if (topic.isArchived) return t.text("standing.archived");
  const standing = progress ? lastMarkWords(progress, today, t) : statusWords("not started", t);
  if (notBeforeDay !== null && notBeforeDay > today)
    return `${standing} · ${t.text("standing.notBefore", { date: dateWords(notBeforeDay, today, t) })}`;
  return progress ? `${standing} · ${returnWords(progress, today, t)}` : standing;
}

/** A note that is only an address is a link. */
export function noteLine(note: string, longest: number): Line {
  const url = /^https?:\/\/\S+$/i.test(note) && URL.canParse(note) ? new URL(note) : undefined;
  return [url ? link(clip(url.host, 60), url.href) : clip(tidy(note), longest)];
}

/** Nothing on a day that has earned none. */
export function pointsLines({ today: points, streak }: Points, t: Translator): Line[] {
  if (points === 0) return [];
  const earned =
    points < MOST_POINTS_A_DAY ? t("points.some", { points, most: MOST_POINTS_A_DAY }) : t("points.all", { points });
  return [streak > 1 ? line`${earned} · ${t("points.streak", { streak })}` : earned];
}

/** The subject or section that a reply keeps to. */
export function partLines({ subject, section }: Part, t: Translator): Line[] {
  const name = partName({ subject, section });
  return name ? [t("standing.only", { name })] : [];
}

export function noTopicsView(t: Translator): Reply {
  return { lines: [t("standing.noTopics")], buttons: [[addTopicsButton(t)]] };
}
