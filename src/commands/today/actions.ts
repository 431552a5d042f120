import { z } from "zod";
import type { Seen } from "../../study/marks/record.js";
import { type Action, defineAction, whole } from "../define.js";

/**
 * Which message a button is on, so that a press can draw it again. A review keeps no state of its own:
 * it shows the entry after those `skipped`, and `extra` goes on past the daily limit.
 */
export type Place = { view: "due" | "reminder" | "review" | "extra"; skipped: number; partKey: string };

type At<K extends string = never> = Action<Place & Record<K, number>>;

const place = { view: z.enum(["due", "reminder", "review", "extra"]), skipped: whole };
const seen = { topicId: whole, lastEntryId: whole };
/** Last, as a button's values go by position and those already sent have none. */
const part = { partKey: z.string() };

export const show: At = defineAction("show", { ...place, ...part });
export const rate: At<keyof Seen | "quality"> = defineAction("rate", { ...place, ...seen, quality: whole, ...part });
export const enterMark: At<keyof Seen> = defineAction(
  "enter",
  { ...place, ...seen, ...part },
  { ask: { question: "What was your mark?", example: "17/20" } },
);
export const putOff: At<"topicId"> = defineAction("later", { ...place, topicId: whole, ...part });
export const reveal: At<"topicId"> = defineAction("reveal", { ...place, topicId: whole, ...part });
export const undoHere: At<"changeId"> = defineAction("unrate", { ...place, changeId: whole, ...part });
export const showComing: Action<{ partKey: string }> = defineAction("coming", part);
export const startReview: Action<{ partKey: string }> = defineAction("review", part);
export const retry: Action<{ topicId: number }> = defineAction("retry", { topicId: whole });
export const snoozeReminder: Action<Record<string, never>> = defineAction("snooze", {});
