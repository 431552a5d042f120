import { z } from "zod";
import { message } from "../../core/message.js";
import type { Seen } from "../../study/marks/record.js";
import type { ButtonKind, NumberButton, Question } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";
import { ANSWER_QUESTION } from "../questions/sides.js";

/**
 * Which message a button is on, so that a press can draw it again. A review keeps no state of its own:
 * it shows the entry after those `skipped`, and `extra` goes on past the daily limit. `cards` and `more` are the same
 * for cards alone.
 */
export type Place = {
  view: "due" | "reminder" | "review" | "extra" | "cards" | "more";
  skipped: number;
  partKey: string;
};

type At<K extends string = never> = ButtonKind<Place & Record<K, number>>;

const place = { view: z.enum(["due", "reminder", "review", "extra", "cards", "more"]), skipped: whole };
const seen = { topicId: whole, lastEntryId: whole };
const part = { partKey: z.string() };
const atTopic = { ...place, topicId: whole, ...part };
const atSeen = { ...place, ...seen, ...part };

export const MARK_QUESTION: Question = { question: message("log.whatMark"), example: message("log.markExample") };

export const showPlace: At = defineButton("show", { ...place, ...part });
export const rate: At<keyof Seen | "quality"> = defineButton("rate", { ...place, ...seen, quality: whole, ...part });
export const enterMark: At<keyof Seen> = defineButton("enter", atSeen, { ask: MARK_QUESTION });
export const putOff: At<"topicId"> = defineButton("later", atTopic);
export const reveal: At<"topicId"> = defineButton("reveal", atTopic);
export const rateUnasked: At<"topicId"> = defineButton("unquiz", atTopic);
export const typeCardAnswer: At<keyof Seen> = defineButton("c-type", atSeen, { ask: ANSWER_QUESTION });
export const pickCardChoice: At<keyof Seen | "choice"> = defineButton("c-choice", {
  ...place,
  ...seen,
  choice: whole,
  ...part,
});
export const restCard: At<"topicId"> = defineButton("c-rest", atTopic);
export const startCards: ButtonKind<{ partKey: string }> = defineButton("cards", part);
export const undoHere: At<"changeId"> = defineButton("unrate", { ...place, changeId: whole, ...part });
export const showComing: ButtonKind<{ partKey: string }> = defineButton("coming", part);
export const turnQueuePage: ButtonKind<{ page: number; partKey: string }> = defineButton("queues", {
  page: whole,
  ...part,
});
export const startReview: ButtonKind<{ partKey: string }> = defineButton("review", part);
export const retry: NumberButton<"topicId"> = defineButton("retry", { topicId: whole });
export const snoozeReminder: NumberButton = defineButton("snooze", {});
