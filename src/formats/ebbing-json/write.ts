import { formatCardKey, identifyByName } from "../../parsing/cards.js";
import type { Question } from "../../parsing/questions.js";
import { pickWording, splitNotes } from "../../parsing/questions.js";
import { DEFAULT_CARD_LIMITS } from "../../planning/cards.js";
import type { Day } from "../../scheduling/day.js";
import { isoDate } from "../../scheduling/day.js";
import { encodeMark } from "../../scheduling/mark.js";
import type { IncomingEntry, WholeBundle } from "../../study/import/bundle.js";
import type { ExportData } from "../../study/import/export.js";
import type { IncomingQuestion } from "../../study/questions/bank.js";
import type { Affiliations } from "../../study/student/affiliations.js";

const MOST_QUESTIONS_IN_VERSION_3 = 200;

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
    topics: topics.map(describeTopic),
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
  const needsVersion4 = topics.some(
    ({ questions, entries }) =>
      entries.some(({ source }) => source === "teacher") ||
      questions.length > MOST_QUESTIONS_IN_VERSION_3 ||
      questions.some(({ explanation, answerIndex }) => explanation !== undefined || answerIndex !== undefined) ||
      new Set(questions.map(({ prompt }) => prompt)).size < questions.length,
  );
  if (needsVersion4) return 4;
  const needsVersion3 =
    settings.cardLimit !== DEFAULT_CARD_LIMITS.cardLimit ||
    settings.newCardLimit !== DEFAULT_CARD_LIMITS.newCardLimit ||
    topics.some(
      (topic) =>
        topic.questions.length + Number(topic.note !== null) > 1 ||
        topic.questions.some(
          ({ prompt, answer, wrongChoices }) => wrongChoices.length > 0 || `${prompt}${answer}`.includes("\n"),
        ) ||
        formatCardKey(topic) !== formatCardKey(identifyByName(topic.name, topic.questions) ?? {}) ||
        topic.note?.includes("\n"),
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

/** A note is written as a question with no answer. The first of them all stands in the topic's own fields. */
function describeTopic(topic: WholeBundle["topics"][number]): object {
  const { slug, name, subject, section, note, isKnown, isArchived, notBeforeDay, entries } = topic;
  const notes = splitNotes(note).map((prompt) => ({ prompt, answer: null, wrongChoices: [] }));
  const [first, ...questions] = [...notes, ...topic.questions.map(describeQuestion)];
  return {
    id: slug,
    name,
    subject,
    section,
    prompt: null,
    answer: null,
    ...first,
    wrongChoices: first?.wrongChoices.length ? first.wrongChoices : undefined,
    questions: questions.length > 0 ? questions : undefined,
    cardKey: formatCardKey(topic),
    isKnown,
    isArchived,
    notBefore: notBeforeDay === null ? null : isoDate(notBeforeDay),
    history: entries.map(describeEntry),
  };
}

function describeQuestion(question: IncomingQuestion): Question & { lastAsked?: object } {
  const { lastAsking: asking } = question;
  const missedOn = asking?.missedDay ? isoDate(asking.missedDay) : null;
  return { ...pickWording(question), lastAsked: asking && { at: asking.askedAt, wasWrong: asking.wasWrong, missedOn } };
}

function describeEntry(entry: IncomingEntry): object {
  const { day, source, recordedAt } = entry;
  if (entry.source !== "baseline") return { date: isoDate(day), source, mark: encodeMark(entry.mark), recordedAt };
  const { lastDay: _, dueDay, ...state } = entry.baseline;
  return { date: isoDate(day), source, state: { ...state, due: isoDate(dueDay) }, recordedAt };
}
