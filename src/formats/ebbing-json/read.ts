import { z } from "zod";
import { checkTopicCount, LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt, tidy } from "../../core/text.js";
import { identifyByName, readCardKey } from "../../parsing/cards.js";
import { percentMark, readMark, scoreMark } from "../../parsing/marks.js";
import { joinNotes } from "../../parsing/questions.js";
import { tidySide } from "../../parsing/sides.js";
import { readTimestamp } from "../../parsing/timestamps.js";
import { canonicalZone } from "../../parsing/zones.js";
import { FURTHEST_PAUSE_DAYS, LONGEST_PAUSE_DAYS } from "../../planning/calendar.js";
import { FURTHEST_EXAM_DAYS } from "../../planning/exam.js";
import type { Day } from "../../scheduling/day.js";
import { GRADE_TABLE_NAMES } from "../../scheduling/grades.js";
import type { TestMark } from "../../scheduling/mark.js";
import { decodeMark, encodeMark, isQuality, type Mark } from "../../scheduling/mark.js";
import { RULE_SET_NAMES } from "../../scheduling/rules.js";
import { LONGEST_INTERVAL_DAYS, LOWEST_EASE } from "../../scheduling/step.js";
import { latestDayAnywhere } from "../../scheduling/study-day.js";
import type { IncomingEntry, IncomingTopic } from "../../study/import/bundle.js";
import * as field from "../fields.js";
import { optional, readWith } from "../fields.js";
import type { FileReading, ReadContext } from "../import/reading.js";
import { checked, schemaError } from "../json.js";
import { MEDIA_SCHEMA, readCourse, readCourseMediaIn } from "./course.js";
import { EXPORT_VERSION } from "./write.js";

/** Merged topics can hold several notes. */
const LONGEST_NOTES = 20_000;

function readStoredMark(text: string): Mark {
  const mark = decodeMark(text);
  if (encodeMark(mark) !== text || /NaN|Infinity/.test(text) || (mark.kind === "quality" && !isQuality(mark.quality))) {
    throw new Refusal(message("file.mark.notStored", { text: excerpt(text) }));
  }
  if (mark.kind === "grade") return readMark(text) as Mark;
  return mark.kind === "score"
    ? scoreMark(mark.score, mark.outOf)
    : mark.kind === "percent"
      ? percentMark(mark.percent)
      : mark;
}

function readPaperMark(text: string): TestMark {
  const mark = readStoredMark(text);
  if (mark.kind === "quality") throw new Refusal(message("paper.needsMark"));
  return mark;
}

const within = (lowest: number, highest: number): z.ZodNumber => z.number().int().min(lowest).max(highest);

/** The service checks the ranges. */
const settingsSchema = z.object({
  zone: z
    .string()
    .refine(canonicalZone, schemaError(message("json.expected.zone")))
    .nullable(),
  language: z
    .string()
    .regex(/^[\w-]{2,20}$/)
    .nullable()
    .optional(),
  dayStartHour: z.number(),
  ruleSet: z.enum(RULE_SET_NAMES),
  passMark: z.number(),
  subjectPassMarks: z
    .array(z.object({ subject: field.name, passMark: z.number() }))
    .max(LIMITS.topics)
    .optional(),
  gradeChoices: z
    .array(
      z.object({
        subject: z.literal("").or(field.name),
        name: z.enum([...GRADE_TABLE_NAMES, "own"]),
        table: z.array(z.tuple([z.string(), z.number()])),
      }),
    )
    .max(LIMITS.topics)
    .optional(),
  targetGrades: z
    .array(z.object({ subject: z.literal("").or(field.name), grade: field.name }))
    .max(LIMITS.topics)
    .optional(),
  bareScale: z.number().nullable().optional(),
  startingEase: z.number(),
  target: z.number(),
  dailyLimit: z.number(),
  weekendLimit: z.number().nullable().optional(),
  cardLimit: z.number().optional(),
  newCardLimit: z.number().optional(),
  restDays: z.number(),
  reminderMinute: z.number().nullable(),
  reminderDays: z.number(),
  remindersOn: z.boolean(),
});

function schemaFor(context: ReadContext) {
  // By the clock, as a student's own today follows their marks and could be walked on.
  const latestDay = latestDayAnywhere(context.now);
  const days = new Map<string, Day>();
  const date = readWith((text) => days.get(text) ?? (days.set(text, readTimestamp(text, context)).get(text) as Day));
  const pastDate = date.refine((day) => day <= latestDay, schemaError(message("json.inFuture")));
  const recordedAt = z.number().int().nonnegative().optional();
  const state = z.object({
    ease: within(LOWEST_EASE, 1e7),
    repetitions: field.count,
    intervalDays: within(1, LONGEST_INTERVAL_DAYS),
    due: date,
    mastery: within(0, 5),
    passRun: field.count,
    failRun: field.count,
    perfectRun: field.count,
    lastQuality: field.quality.nullable(),
    needsAttention: z.boolean(),
    totalReviews: field.count,
    isPlaceholder: z.boolean().optional(),
  });
  const entry = z.discriminatedUnion("source", [
    z.object({
      source: z.enum(["test", "rating", "import", "teacher"]),
      date: pastDate,
      mark: readWith(readStoredMark),
      recordedAt,
    }),
    z.object({ source: z.literal("baseline"), date: pastDate, state, recordedAt }),
  ]);
  const side = z.string().max(LONGEST_NOTES).transform(tidySide);
  const question = z.object({
    prompt: optional(side),
    answer: optional(side),
    isPrompt: z.boolean().default(false),
    wrongChoices: z.array(side).max(LIMITS.wrongChoices).default([]),
    answerIndex: optional(within(0, LIMITS.wrongChoices)),
    explanation: optional(side),
    lastAsked: optional(
      z.object({ at: within(0, Number.MAX_SAFE_INTEGER), wasWrong: z.boolean(), missedOn: optional(pastDate) }),
    ),
  });
  const topic = question.extend({
    id: z.string().min(1).max(1_000).transform(tidy),
    name: field.name,
    subject: optional(field.name),
    section: optional(field.name),
    questions: z
      .array(question.refine(({ prompt }) => prompt))
      .max(2 * LIMITS.questions)
      .default([]),
    cardKey: z
      .string()
      .min(1)
      .max(2 * LONGEST_NOTES)
      .nullable()
      .optional(),
    isKnown: z.boolean().default(false),
    isArchived: z.boolean().default(false),
    notBefore: optional(date),
    history: z.array(entry),
    media: MEDIA_SCHEMA,
  });
  const examDate = date.refine(
    (day) => day <= latestDay + FURTHEST_EXAM_DAYS,
    schemaError(message("json.tooFarAhead")),
  );
  const exam = z.object({
    name: field.name,
    date: examDate,
    lastDate: examDate.optional(),
    subjects: z.array(field.name).max(LIMITS.topics),
    sections: z
      .array(z.object({ subject: z.literal("").or(field.name), section: field.name }))
      .max(LIMITS.topics)
      .default([]),
    syllabusKey: z.string().max(100).nullable().default(null),
  });
  const paper = z.object({
    subject: z.literal("").or(field.name),
    name: field.name,
    date: pastDate,
    mark: readWith(readPaperMark),
  });
  const pause = z
    .object({ from: date, to: date })
    .refine(
      ({ from, to }) => from <= to && to - from <= LONGEST_PAUSE_DAYS && from <= latestDay + FURTHEST_PAUSE_DAYS,
      schemaError(message("json.expected.pause")),
    );
  const head = z.object({
    part: optional(within(1, 1e6)),
    settings: settingsSchema,
    teaching: z.array(z.unknown()).default([]),
    exams: z.array(exam).default([]),
    papers: z.array(paper).max(LIMITS.papers).default([]),
    pauses: z.array(pause).max(10_000).default([]),
    appliedBatches: z.array(z.string().max(1_000)).max(100_000).default([]),
  });
  return { head, topic };
}

/** Points, accounts and groups are left out: a file that anyone can edit must not put them on a board. */
export function readOwnExport(json: unknown, context: ReadContext, streamed?: Iterable<unknown>): FileReading {
  const { version, topics: given } = checked(z.object({ version: within(1, 1e6), topics: z.array(z.unknown()) }), json);
  if (version > EXPORT_VERSION) throw new Refusal(message("file.newerVersion", { version, latest: EXPORT_VERSION }));
  checkTopicCount(given.length);
  const schema = schemaFor(context);
  const topics: IncomingTopic[] = [];
  const media: Buffer[] = [];
  let markCount = 0;
  for (const topic of streamed ?? given) {
    const { history } = Object(topic);
    markCount += Array.isArray(history) ? history.filter((entry) => entry?.source !== "baseline").length : 0;
    if (markCount > LIMITS.allMarks) throw new Refusal(message("json.tooManyEntries", { most: LIMITS.allMarks }));
    const read = checked(schema.topic, topic, ["topics", topics.length]);
    media.push(...read.media);
    checkTopicCount(topics.push(readTopic(read)));
  }
  const file = checked(schema.head, json);
  const exams = file.exams.map(({ date, lastDate = date, ...exam }) => ({
    ...exam,
    day: date,
    ...(lastDate > date && { lastDay: lastDate }),
  }));
  const papers = file.papers.map(({ date, ...paper }) => ({ ...paper, day: date }));
  const pauses = file.pauses.map(({ from, to }) => ({ firstDay: from, lastDay: to }));
  return {
    kind: message("import.kind.ebbing"),
    media: [...media, ...file.teaching.flatMap(readCourseMediaIn)],
    readCourses: () => file.teaching.map((course) => readCourse(course, context)),
    bundle: {
      isOwn: true,
      isLaterPart: (file.part ?? 1) > 1,
      topics,
      settings: file.settings,
      exams,
      papers,
      pauses,
      batchKeys: file.appliedBatches,
    },
  };
}

function readTopic(topic: z.output<ReturnType<typeof schemaFor>["topic"]>): IncomingTopic {
  const { id: slug, name, subject = "", section = "", cardKey, isKnown, isArchived, notBefore = null } = topic;
  const written = [topic, ...topic.questions];
  const questions = written.flatMap(
    ({ prompt, answer = "", isPrompt, wrongChoices, answerIndex, explanation, lastAsked }) => {
      const lastAsking = lastAsked && {
        askedAt: lastAsked.at,
        wasWrong: lastAsked.wasWrong,
        missedDay: lastAsked.missedOn ?? null,
      };
      return answer || isPrompt
        ? { prompt: prompt || name, answer, wrongChoices, answerIndex, explanation, lastAsking }
        : [];
    },
  );
  const stated = cardKey && questions.length === 1 ? readCardKey(cardKey) : undefined;
  return {
    slug,
    name,
    subject,
    section,
    note: joinNotes(...written.map(({ prompt, answer, isPrompt }) => (answer || isPrompt ? null : prompt))),
    ...((cardKey === undefined ? identifyByName(name, questions) : stated) ?? (cardKey === null && { kind: "topic" })),
    questions: questions.length > 0 ? questions : undefined,
    isKnown,
    isArchived,
    notBeforeDay: notBefore,
    entries: topic.history.map((entry): IncomingEntry => {
      const { date: day, recordedAt } = entry;
      if (entry.source !== "baseline") return { source: entry.source, day, mark: entry.mark, recordedAt };
      const { due, ...state } = entry.state;
      return { source: "baseline", day, baseline: { ...state, lastDay: day, dueDay: due }, recordedAt };
    }),
  };
}
