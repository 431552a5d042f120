import type { z } from "zod";
import { attempt, Refusal } from "../core/refusal.js";
import { clip, tidy } from "../core/text.js";
import { english } from "../language/translator.js";

export function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch (error) {
    throw new Refusal(`${what} is not valid JSON: ${clip(tidy((error as Error).message), 120)}.`);
  }
}

/** Refuses with the place and cause of the first thing wrong. */
export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  const [issue] = error?.issues ?? [];
  if (!issue) return data as T;
  const place = issue.path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  throw new Refusal(`${place && `${clip(place.replace(/^\./, ""), 160)}: `}${issue.message}.`);
}

/** Names the place in any refusal that `read` makes. */
export function at<T>(place: string, read: () => T): T {
  const result = attempt(read);
  if (result instanceof Refusal) throw new Refusal(`${clip(place, 160)}: ${english.textOf(result.reason)}`);
  return result;
}
