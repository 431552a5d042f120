import { formatCardKey } from "../../parsing/cards.js";
import type { Question } from "../../parsing/questions.js";
import { pickWording, splitNotes } from "../../parsing/questions.js";
import type { CourseContent } from "../../planning/course.js";
import { isoDate } from "../../scheduling/day.js";
import { encodeMark } from "../../scheduling/mark.js";
import type { Affiliations } from "../../study/account/affiliations.js";
import type { IncomingEntry, WholeTopic } from "../../study/import/bundle.js";
import type { ExportData } from "../../study/import/export.js";
import type { IncomingQuestion } from "../../study/questions/bank.js";
import { mapLazily, streamJson } from "../json.js";
import { describeMedia, describeTaughtCourse } from "./course.js";

export const EXPORT_VERSION: number = 4;

export function writeOwnExport(
  { now, zone, topics, settings, exams, papers, pauses, batchKeys }: ExportData,
  { accounts, groups, studyDays, courses, teaching }: Affiliations,
  partNumber: number | undefined,
  mediaOf: (content: CourseContent) => Buffer[] | undefined,
): Iterable<string> {
  const head = {
    format: "ebbing",
    version: EXPORT_VERSION,
    part: partNumber,
    exportedAt: new Date(now).toISOString(),
    settings: { ...settings, zone, language: settings.language ?? undefined },
    exams: exams.map(({ day, lastDay, ...exam }) => ({
      ...exam,
      date: isoDate(day),
      lastDate: lastDay ? isoDate(lastDay) : undefined,
    })),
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
    teaching:
      teaching.length > 0 && !partNumber
        ? teaching.map((course) => describeTaughtCourse(course, mediaOf(course.content)))
        : undefined,
  };
  return streamJson(
    head,
    '"topics":[',
    mapLazily(topics, (topic) => JSON.stringify(describeTopic(topic))),
  );
}

/** A note is written as a question with no answer. The first of them all stands in the topic's own fields. */
function describeTopic(topic: WholeTopic & { media: Buffer[] }): object {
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
    media: describeMedia(topic.media),
  };
}

function describeQuestion(question: IncomingQuestion): Question & { isPrompt?: true; lastAsked?: object } {
  const { lastAsking: asking } = question;
  const missedOn = asking?.missedDay ? isoDate(asking.missedDay) : null;
  return {
    ...pickWording(question),
    isPrompt: question.answer === "" || undefined,
    lastAsked: asking && { at: asking.askedAt, wasWrong: asking.wasWrong, missedOn },
  };
}

function describeEntry(entry: IncomingEntry): object {
  const { day, source, recordedAt } = entry;
  if (entry.source !== "baseline") return { date: isoDate(day), source, mark: encodeMark(entry.mark), recordedAt };
  const { lastDay: _, dueDay, ...state } = entry.baseline;
  return { date: isoDate(day), source, state: { ...state, due: isoDate(dueDay) }, recordedAt };
}
