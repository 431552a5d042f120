import { z } from "zod";
import { LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { tidy } from "../../core/text.js";
import { formatCardKey, readCardKey } from "../../parsing/cards.js";
import { pickWording } from "../../parsing/questions.js";
import { tidySide } from "../../parsing/sides.js";
import type { CourseContent, ListedTopic } from "../../planning/course.js";
import type { Day } from "../../scheduling/day.js";
import { isoDate } from "../../scheduling/day.js";
import { encodeMark } from "../../scheduling/mark.js";
import type { Affiliations } from "../../study/account/affiliations.js";
import * as field from "../fields.js";
import { optional } from "../fields.js";
import type { FileReading, ReadContext } from "../import/reading.js";
import { checked } from "../json.js";

export const COURSE_FORMAT: string = "ebbing-course";
const COURSE_VERSION = 1;

/** A course without its people, as a file holds it. */
export interface CourseFile {
  name: string;
  topics: ListedTopic[];
  exams: { name: string; day: Day; lastDay?: Day }[];
}

/** A picture or a sound needs no name, as its questions call it by the hash of its content. */
export const describeMedia = (media: readonly Buffer[] = []): string[] | undefined =>
  media.length > 0 ? media.map((bytes) => bytes.toString("base64")) : undefined;

export const MEDIA_SCHEMA: z.ZodType<Buffer[]> = z
  .array(z.string().transform((text) => Buffer.from(text, "base64")))
  .default([]);

export function describeCourse({ name, topics, exams }: CourseContent, media: Buffer[] | undefined): object {
  return {
    format: COURSE_FORMAT,
    version: COURSE_VERSION,
    name,
    exams: exams.map((exam) => ({
      name: exam.name,
      date: isoDate(exam.day),
      lastDate: exam.lastDay ? isoDate(exam.lastDay) : undefined,
    })),
    topics: topics.map((topic) => ({
      id: topic.slug ?? undefined,
      name: topic.name,
      subject: topic.subject,
      section: topic.section,
      note: topic.note,
      taught: topic.taughtDay ? isoDate(topic.taughtDay) : undefined,
      cardKey: formatCardKey(topic) ?? undefined,
      questions: topic.questions?.map(pickWording),
    })),
    media: describeMedia(media),
  };
}

/** The same with its markbook, which no file brings back, as its students would have to follow again. */
export function describeTaughtCourse(
  { content, markbook }: Affiliations["teaching"][number],
  media: Buffer[] | undefined,
): object {
  const tests = markbook.tests.map(({ name, day, outOf, topics, marks, average }) => ({
    name,
    date: isoDate(day),
    outOf,
    topics: topics.map((topic) => topic.name),
    average,
    marks: markbook.students.flatMap(({ id, name: student }) => {
      const mark = marks.get(id);
      return mark ? { student: student || null, mark: encodeMark(mark) } : [];
    }),
  }));
  return { ...describeCourse(content, media), isEnded: content.isEnded, tests };
}

export function readCourse(json: unknown, context: ReadContext): CourseFile {
  const { version } = checked(z.object({ version: z.number() }), json);
  if (version > COURSE_VERSION) throw new Refusal(message("file.newerVersion", { version, latest: COURSE_VERSION }));
  const [place, day] = [z.literal("").or(field.name).default(""), field.anyDay(context)];
  const text = (most: number) =>
    z
      .string()
      .min(1)
      .max(2 * most)
      .transform(tidySide);
  const side = text(LIMITS.sideLength);
  const question = z.object({
    prompt: side,
    answer: z.literal("").or(side),
    wrongChoices: z.array(side).max(LIMITS.wrongChoices).default([]),
    answerIndex: optional(z.number().int().min(0).max(LIMITS.wrongChoices)),
    explanation: optional(text(LIMITS.explanationLength)),
  });
  const topic = z.object({
    id: optional(z.string().max(1_000).transform(tidy)),
    name: field.name,
    subject: place,
    section: place,
    note: optional(text(10 * LIMITS.noteLength)),
    taught: optional(day),
    cardKey: optional(z.string().max(4 * LIMITS.sideLength)),
    questions: optional(z.array(question).max(LIMITS.questions)),
  });
  const exams = z
    .array(z.object({ name: place, date: day, lastDate: day.optional() }))
    .max(LIMITS.exams)
    .default([]);
  const file = checked(z.object({ name: place, exams, topics: z.array(topic).max(LIMITS.topics) }), json);
  return {
    name: file.name,
    exams: file.exams.map(({ name, date, lastDate = date }) => ({
      name,
      day: date,
      lastDay: lastDate > date ? lastDate : undefined,
    })),
    topics: file.topics.map(({ id, taught, cardKey, ...rest }) => ({
      ...rest,
      slug: id,
      taughtDay: taught ?? null,
      ...(cardKey && rest.questions?.length === 1 && readCardKey(cardKey)),
    })),
  };
}

export const readCourseMediaIn = (json: unknown): Buffer[] => checked(z.object({ media: MEDIA_SCHEMA }), json).media;

/** Anyone can also import a course's file as topics of their own. */
export function readCourseFile(json: unknown, context: ReadContext): FileReading {
  const course = readCourse(json, context);
  const topics = course.topics.map(({ taughtDay, slug, ...topic }) => ({
    ...topic,
    slug: slug ?? undefined,
    notBeforeDay: taughtDay,
    entries: [],
  }));
  return {
    kind: message("import.kind.course"),
    bundle: { topics },
    media: readCourseMediaIn(json),
    readCourses: () => [course],
  };
}
