import type { z } from "zod";
import { LIMITS } from "../core/limits.js";
import { decodeMessage, encodeMessage, type Message, message } from "../core/message.js";
import { attempt, Refusal, refusal } from "../core/refusal.js";
import { clip } from "../core/text.js";

/** Indenting is for people, and would double a file too big for them to read. */
const LONGEST_INDENTED = 200_000;
// Each is well above what one topic of a student at the limits holds.
const DEEPEST = 32;
const MOST_CONTAINERS = LIMITS.allMarks + LIMITS.topics;
const MOST_VALUES = 4 * MOST_CONTAINERS;

/**
 * Writes an object whose one large field has a line for each of `members`, which are JSON already. `opening` is that
 * field's key and bracket. `rest` gives the fields that are known only once the members have been written.
 */
export function* streamJson(
  head: object,
  opening: `"${string}":${"[" | "{"}`,
  members: Iterable<string>,
  rest?: () => object,
): Generator<string> {
  let isSmall = true;
  let [pending, separator] = [`${JSON.stringify(head).slice(0, -1)},${opening}`, "\n"];
  for (const member of members) {
    pending += separator + member;
    separator = ",\n";
    if (isSmall && pending.length <= LONGEST_INDENTED) continue;
    yield pending;
    [pending, isSmall] = ["", false];
  }
  pending += `\n${opening.endsWith("[") ? "]" : "}"}${rest ? `,${JSON.stringify(rest()).slice(1)}` : "}"}`;
  yield `${isSmall ? JSON.stringify(JSON.parse(pending), null, 2) : pending}\n`;
}

export function parseJson(text: string, source: "file" | "request"): unknown {
  checkShape(text);
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch (error) {
    // Node's explanation is in English, so only the place is taken from it.
    const [, position] = / at position (\d+)/.exec(String(error)) ?? [];
    if (!position) throw refusal("json.invalid", { source });
    const lines = text.slice(0, Number(position)).split("\n");
    throw refusal("json.invalidAt", { source, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 });
  }
}

/** Parsing a few megabytes of brackets can take gigabytes, so they are counted first. */
function checkShape(text: string): void {
  let [depth, containers, values, isInString] = [0, 0, 0, false];
  for (let index = 0; index < text.length; index++) {
    const sign = text[index];
    if (sign === '"') isInString = !isInString;
    else if (isInString) index += Number(sign === "\\");
    else if (sign === "}" || sign === "]") depth--;
    else if (sign === "{" || sign === "[") {
      if (++depth > DEEPEST) throw refusal("json.tooDeep", { most: DEEPEST });
      containers++;
    } else if (sign === ",") values++;
    if (containers > MOST_CONTAINERS || values > MOST_VALUES)
      throw refusal("json.tooManyEntries", { most: LIMITS.allMarks });
  }
}

/** A schema's own error text, which zod takes only as a string. `checked` turns it back into the message. */
export function schemaError(cause: Message): string {
  return encodeMessage(cause);
}

/** Refuses with the place and cause of the first thing wrong. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, within: PropertyKey[] = []): T {
  // Without `abortEarly`, zod describes every one of a hostile file's million faults.
  const options = { error: (issue: z.core.$ZodRawIssue) => schemaError(causeOf(issue)), abortEarly: true };
  const { data, error } = schema.safeParse(value, options);
  const [issue] = error?.issues ?? [];
  if (!issue) return data as T;
  const place = [...within, ...issue.path]
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("");
  const cause = decodeMessage(issue.message);
  throw place ? refusalAt(place.replace(/^\./, ""), cause) : new Refusal(cause);
}

function causeOf(issue: z.core.$ZodRawIssue): Message {
  switch (issue.code) {
    case "invalid_type":
      return message("json.expected.type", { type: issue.expected });
    case "too_big":
      return message("json.expected.atMost", { type: issue.origin, limit: Number(issue.maximum) });
    case "too_small":
      return message("json.expected.atLeast", { type: issue.origin, limit: Number(issue.minimum) });
    case "invalid_value":
      return message("json.expected.oneOf", { values: issue.values.join(", ") });
    default:
      return message("json.unknownValue");
  }
}

/** `place` is a path such as `topics[3].name`. */
export function refusalAt(place: string, cause: Message): Refusal {
  return refusal("file.placeAndCause", { place: clip(place, 160), cause });
}

/** Names the place in any refusal that `read` makes. */
export function at<T>(place: string, read: () => T): T {
  const result = attempt(read);
  if (result instanceof Refusal) throw refusalAt(place, result.reason);
  return result;
}

/** Node 20 has no `map` on iterators. */
export function* mapLazily<T, R>(items: Iterable<T>, convert: (item: T) => R): Generator<R> {
  for (const item of items) yield convert(item);
}
