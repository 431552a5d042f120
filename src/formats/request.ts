import { z } from "zod";
import { message } from "../core/message.js";
import { refusal } from "../core/refusal.js";
import { readName } from "../parsing/names.js";
import { notInFuture, readTimestamp } from "../parsing/timestamps.js";
import type { Day } from "../scheduling/day.js";
import { TARGET_RANGE } from "../scheduling/ranges.js";
import type { Batch } from "../study/marks/batch.js";
import type { ReadContext } from "./import/reading.js";
import { at, checked, parseJson, schemaError } from "./json.js";

export interface ProgramRequest {
  /** Stands in for `--user`. */
  studentName?: string;
  /** For this answer only. */
  target?: number;
  /** Dates depend on whose they are, so the changes are read once the student is known. */
  batchFor?: (context: ReadContext) => Batch;
}

const id = z.union([z.string().min(1), z.number().transform(String)], schemaError(message("json.expected.id")));

const trackerRequest = z.object({
  student_id: id.optional(),
  action: z.enum(["calculate", "update_after_review"]),
  review_data: z
    .object({ topic_id: id, accuracy: z.number().min(0).max(100), reviewed_at: z.string().nullish() })
    .nullish(),
  minimum_retention_target: z.number().min(TARGET_RANGE.lowest).max(TARGET_RANGE.highest).nullish(),
});

const fluentBatch = z.object({
  session_id: id,
  date: z.string(),
  review_results: z.array(z.object({ item_id: id, quality: z.literal([0, 1, 2, 3, 4, 5]) })),
  new_vocabulary: z
    .array(z.object({ item_id: id, content: z.string().max(500), answer: z.string().max(500) }))
    .nullish(),
});

export function readRequest(text: string): ProgramRequest {
  const json = parseJson(text, "request");
  const has = (field: string): boolean => field in Object(json);
  return (has("review_results") || has("session_id")) && !has("action")
    ? readFluentBatch(json)
    : readTrackerRequest(json);
}

function dayOf(place: string, text: string, context: ReadContext): Day {
  return at(place, () => notInFuture(readTimestamp(text, context), text, context));
}

function readTrackerRequest(json: unknown): ProgramRequest {
  const { student_id, action, review_data, minimum_retention_target } = checked(trackerRequest, json);
  const request = { studentName: student_id, target: minimum_retention_target ?? undefined };
  if (action === "calculate") return request;
  if (!review_data) throw refusal("json.noReviewData");

  const { topic_id, accuracy: percent, reviewed_at } = review_data;
  const topicId = at("review_data.topic_id", () => readName(topic_id));
  const batchFor = (context: ReadContext): Batch => {
    const day = reviewed_at ? dayOf("review_data.reviewed_at", reviewed_at, context) : context.today;
    return { reviews: [{ topicId, mark: { kind: "percent", percent }, day }], cards: [] };
  };
  return { ...request, batchFor };
}

function readFluentBatch(json: unknown): ProgramRequest {
  const { session_id, date, review_results, new_vocabulary } = checked(fluentBatch, json);
  const batchFor = (context: ReadContext): Batch => {
    const day = dayOf("date", date, context);
    return {
      key: session_id,
      reviews: review_results.map(({ item_id, quality }, index) => ({
        topicId: at(`review_results[${index}].item_id`, () => readName(item_id)),
        mark: { kind: "quality", quality },
        day,
      })),
      cards: (new_vocabulary ?? []).map(({ item_id, content, answer }, index) => ({
        topicId: at(`new_vocabulary[${index}].item_id`, () => readName(item_id)),
        prompt: content,
        answer,
      })),
    };
  };
  return { batchFor };
}
