import { impliedCardKey } from "../../parsing/questions.js";
import { DEFAULT_CARD_LIMITS } from "../../planning/cards.js";
import type { Day } from "../../scheduling/day.js";
import { isoDate } from "../../scheduling/day.js";
import { encodeMark } from "../../scheduling/mark.js";
import type { IncomingEntry, WholeBundle } from "../../study/import/bundle.js";
import type { ExportData } from "../../study/import/export.js";
import type { Affiliations } from "../../study/student/affiliations.js";
export function writeOwnExport(
  { now, today, zone, bundle }: ExportData,
  { accounts, groups, studyDays, courses }: Affiliations,
): object {
  const { topics, settings, exams, papers, pauses, batchKeys } = bundle;
  return {
    format: "ebbing",
    version: versionNeededFor(bundle, today),
    exportedAt: new Date(now).toISOString(),
    settings: { ...settings, zone, language: settings.language ?? undefined },
    topics: topics.map(
      ({
        slug,
        name,
        subject,
        section,
        prompt,
        answer,
        isKnown,
        isArchived,
        notBeforeDay,
        entries,
        cardKey,
        wrongChoices,
        questions = [],
      }) => ({
        id: slug,
        name,
        subject,
        section,
        prompt,
        answer,
        wrongChoices: wrongChoices === null ? undefined : JSON.parse(wrongChoices),
        questions: questions.length > 0 ? questions : undefined,
        cardKey,
        isKnown,
        isArchived,
        notBefore: notBeforeDay === null ? null : isoDate(notBeforeDay),
        history: entries.map(describeEntry),
      }),
    ),
    exams: exams.map(({ day, ...exam }) => ({ ...exam, date: isoDate(day) })),
    papers: papers.map(({ subject, name, day, mark }) => ({
      subject,
      name,
      date: isoDate(day),
      mark: encodeMark(mark),
    })),
    pauses: pauses.map(({ firstDay, lastDay }) => ({ from: isoDate(firstDay), to: isoDate(lastDay) })),
    appliedBatches: batchKeys,
    points: studyDays.map(({ day, points, streak }) => ({ date: isoDate(day), points, streak })),
    accounts: accounts.map(({ platform, userId, getsReminders }) => ({ platform, userId, getsReminders })),
    groups: groups.map(({ title, name, shares }) => ({ title, name, shares })),
    courses: courses.length > 0 ? courses : undefined,
  };
}

/** The oldest that would not misread this student's data, so that they can take it to an older Ebbing. */
function versionNeededFor({ settings, topics, exams, papers, pauses }: WholeBundle, today: Day): number {
  const needsVersion3 =
    settings.cardLimit !== DEFAULT_CARD_LIMITS.cardLimit ||
    settings.newCardLimit !== DEFAULT_CARD_LIMITS.newCardLimit ||
    topics.some(
      (topic) =>
        topic.bankSize > 0 ||
        topic.wrongChoices !== null ||
        topic.cardKey !== impliedCardKey(topic) ||
        `${topic.prompt}${topic.answer}`.includes("\n"),
    );
  if (needsVersion3) return 3;
  const needsVersion2 =
    papers.length > 0 ||
    settings.passMark < 40 ||
    settings.subjectPassMarks.length > 0 ||
    settings.weekendLimit !== null ||
    settings.bareScale !== null ||
    settings.gradeChoices.length > 0 ||
    topics.some(({ entries }) => entries.some((entry) => "mark" in entry && encodeMark(entry.mark).includes("="))) ||
    exams.some(({ sections = [] }) => sections.length > 0) ||
    pauses.some(({ firstDay }) => firstDay > today);
  return needsVersion2 ? 2 : 1;
}

function describeEntry(entry: IncomingEntry): object {
  const { day, source, recordedAt } = entry;
  if (entry.source !== "baseline") return { date: isoDate(day), source, mark: encodeMark(entry.mark), recordedAt };
  const { lastDay: _, dueDay, ...state } = entry.baseline;
  return { date: isoDate(day), source, state: { ...state, due: isoDate(dueDay) }, recordedAt };
}
