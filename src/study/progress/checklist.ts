import type { MarkBand } from "../../planning/mark-band.js";
import { bandOf } from "../../planning/mark-band.js";
import { isStarted } from "../../planning/topic.js";
import type { Mark } from "../../scheduling/mark.js";
import { passMarkInForce, rulesFor } from "../../scheduling/pass-marks.js";
import { findLatestResults } from "../../store/history.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { topicById } from "../core/records.js";
import type { SubjectLevel } from "./levels.js";

export type Showing = MarkBand | "not started";

export interface ChecklistSubject {
  /** Empty for the topics that are in no subject, or in none of those named. */
  subject: string;
  topicCount: number;
  startedCount: number;
  /** These are in syllabus order. Of a long syllabus, they are the latest marked and the next to start. */
  shown: { name: string; showing: Showing; mark?: Mark }[];
}

const MOST_SHOWN = 80;

export function readChecklist(context: StudentContext, subjects: readonly [string, Topic[]][]): ChecklistSubject[] {
  const total = subjects.reduce((sum, [, topics]) => sum + topics.length, 0);
  const most = total > MOST_SHOWN ? 2 * Math.floor(MOST_SHOWN / subjects.length / 2) : MOST_SHOWN;
  return subjects.map(([subject, topics]) => {
    const chosen = new Set(topics.toSorted((a, b) => b.lastEntryId - a.lastEntryId).slice(0, most));
    const shown = topics.filter((topic) => chosen.has(topic)).map((topic) => describe(context, topic));
    return { subject, topicCount: topics.length, startedCount: topics.filter(isStarted).length, shown };
  });
}

function describe(context: StudentContext, topic: Topic): ChecklistSubject["shown"][number] {
  const { name, progress } = topic;
  if (!progress) return { name, showing: "not started" };
  const mark = findLatestResults(dbOf(context), topic.id, progress.lastDay)[0]?.mark ?? progress.lastMark ?? undefined;
  return { name, mark, showing: mark ? bandOf(mark, rulesFor(context.student, topic)) : "passed" };
}

const MOST_TO_GAIN = 3;

/** The topics whose latest tests are furthest below their subject's target grade, or with none, its pass mark. */
export function findFurthestFromTarget(
  context: StudentContext,
  levels: readonly SubjectLevel[],
): { topicId: number; name: string; percent: number }[] {
  return levels
    .flatMap((level) => {
      const wanted = level.target?.[1] ?? passMarkInForce(rulesFor(context.student, level));
      const latest = new Map(level.tests.map(({ topicId, percent }) => [topicId, percent]));
      return [...latest].map(([topicId, percent]) => ({ topicId, percent, gap: wanted - percent }));
    })
    .filter(({ gap }) => gap > 0)
    .sort((a, b) => b.gap - a.gap)
    .slice(0, MOST_TO_GAIN)
    .map(({ topicId, percent }) => ({ topicId, name: topicById(context, topicId)?.name ?? "", percent }));
}
