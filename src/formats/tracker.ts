import { z } from "zod";
import type { Message } from "../core/message.js";
import { message } from "../core/message.js";
import { nameKey } from "../parsing/names.js";
import { type Day, isoDate } from "../scheduling/day.js";
import { type Mark, percentOf } from "../scheduling/mark.js";
import { rulesFor } from "../scheduling/pass-marks.js";
import { STARTING_EASE_RANGE, TARGET_RANGE } from "../scheduling/ranges.js";
import { marksAmong, replaySteps } from "../scheduling/replay.js";
import { qualityOf } from "../scheduling/rules.js";
import { unstartedSchedule } from "../scheduling/step.js";
import type { IncomingEntry, IncomingTopic, WholeTopic } from "../study/import/bundle.js";
import type { ExportData } from "../study/import/export.js";
import * as field from "./fields.js";
import { baselineOn, keyed, optional } from "./fields.js";
import type { FileReading, ReadContext } from "./import/reading.js";
import { checked, mapLazily, refusalAt, schemaError, streamJson } from "./json.js";

const settingsSchema = z.object({
  settings: optional(
    z.object({
      minimum_retention_target: optional(field.numeric(z.number().min(TARGET_RANGE.lowest).max(TARGET_RANGE.highest))),
      initial_easiness_factor: optional(
        field.ease.pipe(z.number().max(STARTING_EASE_RANGE.highest, schemaError(message("json.expected.ease")))),
      ),
    }),
  ),
});

function reading(kind: Message, topics: IncomingTopic[], settings?: FileReading["bundle"]["settings"]): FileReading {
  return {
    kind,
    bundle: { topics, settings, hasLooseNames: true },
    ruleSet: "tracker",
  };
}

export function readRetentionData(json: unknown, context: ReadContext): FileReading {
  const day = field.pastDay(context);
  const review = z
    .object({ date: day, accuracy: optional(field.percent), quality: optional(field.quality) })
    .refine(
      ({ accuracy, quality }) => (accuracy ?? quality) !== undefined,
      schemaError(message("json.expected.accuracyOrQuality")),
    );
  const topic = z.object({
    easiness_factor: optional(field.ease),
    repetition_count: optional(field.count),
    optimal_interval_days: optional(field.intervalDays),
    last_quality: optional(field.quality),
    last_reviewed: optional(day),
    review_history: optional(z.array(review)),
    // Our own export adds these, which the tracker ignores.
    name: optional(field.name),
    subject: optional(field.name),
    section: optional(field.name),
    due_date: optional(field.anyDay(context)),
  });
  const { settings } = checked(settingsSchema, json);
  const topics = keyed("topics", json, topic).map(([slug, given]): IncomingTopic => {
    const entries = (given.review_history ?? []).map(({ date, accuracy, quality = 0 }): IncomingEntry => {
      const mark: Mark = accuracy === undefined ? { kind: "quality", quality } : { kind: "percent", percent: accuracy };
      return { source: "import", day: date, mark };
    });
    const hasState = (given.easiness_factor ?? given.repetition_count ?? given.optimal_interval_days) !== undefined;
    const lastDay =
      given.last_reviewed ??
      (hasState && entries.length > 0 ? entries.reduce((last, entry) => Math.max(last, entry.day), 0) : undefined);
    const path = { slug, name: given.name ?? slug, subject: given.subject ?? "", section: given.section ?? "" };
    if (lastDay === undefined)
      return { ...path, entries, isKnown: entries.length === 0 && Boolean(given.repetition_count) };
    const baseline = baselineOn(lastDay, {
      ease: given.easiness_factor ?? settings?.initial_easiness_factor,
      repetitions: given.repetition_count,
      intervalDays: given.optimal_interval_days,
      lastQuality: given.last_quality,
      dueDay: given.due_date,
      totalReviews: entries.filter((entry) => entry.day <= lastDay).length,
    });
    return { ...path, entries: [...entries, baseline] };
  });
  return reading(message("import.kind.retentionData"), topics, {
    target: settings?.minimum_retention_target,
    startingEase: settings?.initial_easiness_factor,
  });
}

export function readTopicStats(json: unknown, context: ReadContext): FileReading {
  const stats = z.object({ last_practiced: optional(field.pastDay(context)), subject: optional(field.name) });
  const topics = keyed("topics", json, stats).map(([name, { last_practiced: day, subject = "" }]) => ({
    name,
    subject,
    section: "",
    entries: day === undefined ? [] : [baselineOn(day, { isPlaceholder: true })],
  }));
  return reading(message("import.kind.topicStats"), topics);
}

export function readSessionHistory(json: unknown, context: ReadContext): FileReading {
  const day = optional(field.pastDay(context));
  const session = z.object({
    session_date: day,
    date: day,
    timestamp: day,
    accuracy: optional(field.percent),
    subject: optional(field.name),
    topics_covered: optional(z.array(field.name)),
    questions: optional(z.array(z.object({ topic: optional(field.name), correct: z.boolean() }))),
  });
  const topics = new Map<string, IncomingTopic>();
  for (const [index, given] of checked(z.object({ sessions: z.array(session) }), json).sessions.entries()) {
    const { accuracy, subject = "", topics_covered = [], questions = [] } = given;
    const date = given.session_date ?? given.date ?? given.timestamp;
    if (date === undefined) throw refusalAt(`sessions[${index}]`, message("json.expected.sessionDate"));
    const names = new Map(
      [...topics_covered, ...questions.flatMap(({ topic }) => topic ?? [])].map((name) => [nameKey(name), name]),
    );
    for (const [key, name] of names) {
      const own = questions.filter(({ topic }) => topic && nameKey(topic) === key);
      if (own.length === 0 && accuracy === undefined)
        throw refusalAt(`sessions[${index}]`, message("json.expected.accuracy"));
      const mark: Mark =
        own.length > 0
          ? { kind: "score", score: own.filter(({ correct }) => correct).length, outOf: own.length }
          : { kind: "percent", percent: accuracy ?? 0 };
      const topic = topics.get(key) ?? { name, subject, section: "", entries: [] };
      topic.subject ||= subject;
      topic.entries.push({ source: "import", day: date, mark });
      topics.set(key, topic);
    }
  }
  return reading(message("import.kind.sessionHistory"), [...topics.values()]);
}

/** Midnight UTC is read back as that very study day, in any zone. */
const stamp = (day: Day): string => `${isoDate(day)}T00:00:00Z`;

export function writeRetentionData(
  { now, today, settings, topics }: ExportData,
  studentName: string,
): Iterable<string> {
  const describe = ({ name, subject, section, entries, isKnown }: WholeTopic): object => {
    const rules = rulesFor(settings, { subject });
    const steps = [...replaySteps(entries, rules, isKnown)];
    const last = steps.at(-1);
    const { ease, repetitions, intervalDays, lastQuality } = last ?? unstartedSchedule(today, settings, isKnown);
    const intervals = new Map(
      steps.map((step, index) => [step.lastDay, [steps[index - 1]?.intervalDays ?? 1, step.intervalDays]]),
    );
    const review_history = marksAmong(entries).map(({ day, mark }) => {
      const [interval_before = null, interval_after = null] = intervals.get(day) ?? [];
      const accuracy = mark.kind === "quality" ? null : percentOf(mark);
      return { date: stamp(day), accuracy, quality: qualityOf(mark, rules), interval_before, interval_after };
    });
    return {
      name,
      subject: subject || null,
      section: section || null,
      easiness_factor: ease / 100,
      repetition_count: repetitions,
      optimal_interval_days: intervalDays,
      last_quality: lastQuality,
      last_reviewed: last ? stamp(last.lastDay) : null,
      due_date: last ? stamp(last.dueDay) : null,
      review_history,
    };
  };
  const head = {
    $schema: "exam-tutor/retention-data/v1",
    student_id: studentName,
    updated_at: new Date(now).toISOString(),
    settings: {
      algorithm: "sm2",
      minimum_retention_target: settings.target,
      initial_easiness_factor: settings.startingEase / 100,
    },
  };
  const members = mapLazily(topics, (topic) => `${JSON.stringify(topic.slug)}:${JSON.stringify(describe(topic))}`);
  return streamJson(head, '"topics":{', members);
}
