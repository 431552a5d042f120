import { z } from "zod";
import { message } from "../core/message.js";
import { identifyByName } from "../parsing/cards.js";
import { withMediaSigns } from "../parsing/sides.js";
import { HIGHEST_DAILY_LIMIT } from "../planning/limit-advice.js";
import { isoDate } from "../scheduling/day.js";
import { percentOf } from "../scheduling/mark.js";
import { rulesFor } from "../scheduling/pass-marks.js";
import { marksAmong, replay } from "../scheduling/replay.js";
import { QUEUES, queueOf } from "../scheduling/retention.js";
import { qualityOf } from "../scheduling/rules.js";
import { unstartedSchedule } from "../scheduling/step.js";
import type { IncomingEntry, IncomingTopic, WholeTopic } from "../study/import/bundle.js";
import type { ExportData } from "../study/import/export.js";
import * as field from "./fields.js";
import { baselineOn, keyed, optional } from "./fields.js";
import type { FileReading, ReadContext } from "./import/reading.js";
import { checked, mapLazily, streamJson } from "./json.js";

const headSchema = z.object({
  metadata: optional(z.object({ language: optional(field.name) })),
  daily_limits: optional(z.object({ review_items_per_day: optional(field.count) })),
});

export function readFluent(json: unknown, context: ReadContext): FileReading {
  const day = field.pastDay(context);
  const item = z.object({
    easiness_factor: field.ease,
    interval_days: field.intervalDays,
    repetitions: field.count,
    due_date: field.anyDay(context),
    last_reviewed: optional(day),
    consecutive_correct: optional(field.count),
    consecutive_incorrect: optional(field.count),
    mastery_level: optional(field.numeric(z.number().int().min(0).max(5))),
    total_reviews: optional(field.count),
    last_quality: optional(field.quality),
    content: optional(field.note),
    answer: optional(field.note),
    category: optional(field.name),
    // Real files leave every score at 0, so only the quality is read.
    review_history: optional(z.array(z.object({ date: day, quality: field.quality }))),
    // Our own export adds these, which Fluent ignores.
    name: optional(field.name),
    subject: optional(field.name),
    not_started: optional(z.boolean()),
  });
  const { metadata, daily_limits } = checked(headSchema, json);
  const topics = keyed("items", json, item).map(([slug, given]): IncomingTopic => {
    const { name = slug, subject = metadata?.language ?? "", category: section = "" } = given;
    const { content: prompt = null, answer } = given;
    const questions = answer ? [{ prompt: prompt ?? name, answer, wrongChoices: [] }] : [];
    const content = answer ? { questions, ...(prompt && identifyByName(name, questions)) } : { note: prompt };
    const details = { slug, name, subject, section, ...content };
    if (given.not_started) return { ...details, isKnown: given.repetitions > 0, entries: [] };
    const marks = (given.review_history ?? []).map(
      ({ date, quality }): IncomingEntry => ({ source: "import", day: date, mark: { kind: "quality", quality } }),
    );
    // An item that was never reviewed still has a due date, which must not move.
    const lastDay = given.last_reviewed ?? Math.max(Math.min(given.due_date - given.interval_days, context.today), 0);
    const baseline = baselineOn(lastDay, {
      ease: given.easiness_factor,
      repetitions: given.repetitions,
      intervalDays: given.interval_days,
      dueDay: given.due_date,
      mastery: given.mastery_level,
      passRun: given.consecutive_correct,
      failRun: given.consecutive_incorrect,
      lastQuality: given.last_quality,
      totalReviews: given.total_reviews ?? marks.length,
    });
    const later = marks.filter((mark) => mark.day > lastDay);
    return { ...details, entries: [...marks.filter((mark) => mark.day <= lastDay), baseline, ...later] };
  });
  const limit = daily_limits?.review_items_per_day;
  const settings = { dailyLimit: limit ? Math.min(limit, HIGHEST_DAILY_LIMIT) : undefined };
  return { kind: message("import.kind.fluent"), bundle: { topics, settings }, ruleSet: "fluent" };
}

export function writeFluent({ today, settings, topics }: ExportData): Iterable<string> {
  const subjects = new Set<string>();
  const queues = new Map(QUEUES.map((queue): [string, string[]] => [queue, []]));
  const describe = (topic: WholeTopic): object => {
    const { slug, name, subject, section, note, questions, entries, isKnown } = topic;
    const [first] = questions;
    const rules = rulesFor(settings, topic);
    const progress = replay(entries, rules, isKnown);
    subjects.add(subject);
    queues.get(progress ? queueOf(progress, today) : "today")?.push(slug);
    const state = progress ?? unstartedSchedule(today, settings, isKnown);
    return {
      id: slug,
      name,
      subject: subject || null,
      category: section || null,
      content: first ? withMediaSigns(first.prompt) : note,
      answer: first ? withMediaSigns(first.answer) : null,
      easiness_factor: state.ease / 100,
      interval_days: state.intervalDays,
      repetitions: state.repetitions,
      due_date: isoDate(state.dueDay),
      last_reviewed: progress && isoDate(progress.lastDay),
      last_quality: state.lastQuality,
      consecutive_correct: state.passRun,
      consecutive_incorrect: state.failRun,
      mastery_level: state.mastery,
      total_reviews: progress?.totalReviews ?? 0,
      not_started: progress ? undefined : true,
      review_history: marksAmong(entries).map(({ day, mark }) => ({
        date: isoDate(day),
        quality: qualityOf(mark, rules),
        score: mark.kind === "quality" ? 2 * mark.quality : percentOf(mark) / 10,
      })),
    };
  };
  const members = mapLazily(topics, (topic) => `${JSON.stringify(topic.slug)}:${JSON.stringify(describe(topic))}`);
  return streamJson({ daily_limits: { review_items_per_day: settings.dailyLimit } }, '"items":{', members, () => ({
    review_queue: Object.fromEntries(queues),
    metadata: {
      algorithm: "SM-2",
      last_updated: isoDate(today),
      total_items_tracked: [...queues.values()].flat().length,
      language: (subjects.size === 1 && [...subjects][0]) || null,
    },
  }));
}
