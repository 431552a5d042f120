import { z } from "zod";
import { message } from "../../core/message.js";
import type { ListFilter } from "../../study/syllabus/listing.js";
import type { ButtonKind, NumberButton, Question } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";

/** What an edit must be told, besides which topic. */
export const EDIT_QUESTIONS: Record<"rename" | "move" | "merge" | "note", Question> = {
  rename: { question: message("topics.rename.question"), example: message("topics.rename.answer"), isFreeText: true },
  move: { question: message("topics.move.question"), example: message("topics.move.answer"), isFreeText: true },
  merge: { question: message("topics.merge.question"), example: message("topics.nameExample") },
  note: { question: message("topics.note.question"), example: message("topics.note.answer"), isFreeText: true },
};

const forTopic = { topicId: whole };

/** The edits that a topic's own page offers. */
export const editButtons: Record<"rename" | "note" | "archive" | "restore", NumberButton<"topicId">> = {
  rename: defineButton("t-rename", forTopic, { ask: EDIT_QUESTIONS.rename }),
  note: defineButton("t-note", forTopic, { ask: EDIT_QUESTIONS.note }),
  archive: defineButton("t-archive", forTopic),
  restore: defineButton("t-restore", forTopic),
};

export const openTopic: NumberButton<"topicId"> = defineButton("topic", forTopic);
export const pickTopic: NumberButton<"draftId" | "topicId"> = defineButton("which", { draftId: whole, ...forTopic });
export const mergeInto: NumberButton<"id" | "keptId"> = defineButton("merge", { id: whole, keptId: whole });
export const turnTopicPage: ButtonKind<ListFilter & { page: number }> = defineButton("t-page", {
  page: whole,

  isArchive: whole,
  partKey: z.string(),
  isCards: whole,
});
export const deleteTopic: NumberButton<"topicId"> = defineButton("t-delete", forTopic);
