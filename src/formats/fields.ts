import { z } from "zod";
import { checkTopicCount } from "../core/limits.js";
import { message } from "../core/message.js";
import { attempt, Refusal } from "../core/refusal.js";
import { readName } from "../parsing/names.js";
import { readSide } from "../parsing/questions.js";
import { notInFuture, readTimestamp } from "../parsing/timestamps.js";
import type { Day } from "../scheduling/day.js";
import { isQuality, type Quality } from "../scheduling/mark.js";
import type { Baseline, BaselineEntry } from "../scheduling/replay.js";
import { DEFAULT_RULES } from "../scheduling/rules.js";
import { LONGEST_INTERVAL_DAYS, LOWEST_EASE, lastStepFailed, unstartedSchedule } from "../scheduling/step.js";
import type { ReadContext } from "./import/reading.js";
import { at, checked, refusalAt, schemaError } from "./json.js";

// The pieces that other programs' JSON files have in common.

/** A text that `read` makes sense of, or refuses. */
export function readWith<T>(read: (text: string) => T): z.ZodType<T> {
  const notText = schemaError(message("json.expected.type", { type: "string" }));
  return z.union([z.string(), z.number().transform(String)], notText).transform((text, context) => {
    const value = attempt(() => read(text));
    if (!(value instanceof Refusal)) return value;
    context.addIssue(schemaError(value.reason));
    return z.NEVER;
  });
}

/** Missing, null and empty all mean that there is none. */
export function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return z.preprocess((value) => (value === null || value === "" ? undefined : value), schema.optional());
}

/** Some programs write their numbers in quotes. */
export function numeric(schema: z.ZodNumber): z.ZodType<number> {
  return z.preprocess(
    (value) => (typeof value === "string" && /^\s*\d+(\.\d+)?\s*$/.test(value) ? Number(value) : value),
    schema,
  );
}

export const name: z.ZodType<string> = readWith(readName);
export const note: z.ZodType<string | null> = readWith(readSide);
export const count: z.ZodType<number> = numeric(z.number().int().min(0).max(1e6));
export const percent: z.ZodType<number> = numeric(z.number().min(0).max(100));
export const intervalDays: z.ZodType<number> = numeric(z.number().min(0).max(LONGEST_INTERVAL_DAYS)).transform((days) =>
  Math.max(Math.round(days), 1),
);
export const ease: z.ZodType<number> = numeric(z.number().min(1).max(1e4)).transform((value) =>
  Math.max(Math.round(100 * value), LOWEST_EASE),
);
export const quality: z.ZodType<Quality> = numeric(z.number()).pipe(
  z.custom<Quality>((value) => isQuality(value as number), schemaError(message("json.expected.quality"))),
);

export function anyDay(context: ReadContext): z.ZodType<Day> {
  return readWith((text) => readTimestamp(text, context));
}

export function pastDay(context: ReadContext): z.ZodType<Day> {
  return readWith((text) => notInFuture(readTimestamp(text, context), text, context));
}

/** Read by hand, as a schema would drop a topic called `__proto__`. */
export function keyed<T>(field: string, json: unknown, schema: z.ZodType<T>): [id: string, value: T][] {
  const record = Object(json)[field];
  if (typeof record !== "object" || record === null || Array.isArray(record))
    throw refusalAt(field, message("json.expected.byId"));
  const entries = Object.entries(record);
  checkTopicCount(entries.length);
  return entries.map(([id, value]) => at(`${field}.${id}`, () => [readName(id), checked(schema, value)]));
}

/** Whatever `given` leaves out is as for a new topic. */
export function baselineOn(day: Day, given: Partial<Baseline>): BaselineEntry {
  const stated: Partial<Baseline> = Object.fromEntries(
    Object.entries(given).filter(([, value]) => value !== undefined),
  );
  const state = { ...unstartedSchedule(day, DEFAULT_RULES), totalReviews: 0, ...stated };
  const dueDay = stated.dueDay ?? day + state.intervalDays;
  return { source: "baseline", day, baseline: { ...state, needsAttention: lastStepFailed(state), dueDay } };
}
