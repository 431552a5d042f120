import { aside, type Reply } from "../../chat/reply.js";
import { type Drafts, draftsOf } from "../../study/conversation/drafts.js";
import type { LogItem } from "../../study/marks/log-items.js";
import { type Action, defineAction, whole } from "../define.js";

/** One way to settle a doubt: what takes the place of the doubtful item. */
export interface Choice {
  label: string;
  items: LogItem[];
  /** How many items it replaces, when it joins the next one. */
  span?: number;
}

/** A `/log` that waits on a question about one of its items. Nothing is stored until all are settled. */
export interface PendingLog {
  items: LogItem[];
  index: number;
  choices: Choice[];
  /** For a paper: the topics that it may have covered, and those ticked so far. */
  paper?: { topicIds: number[]; tickedIds: number[] };
}

export const pendingLogs: Drafts<PendingLog> = draftsOf("log");

export const ALREADY_ANSWERED: Reply = aside("That question is closed.");

type ForDraft<K extends string = never> = Action<Record<"draftId" | K, number>>;

export const choose: ForDraft<"choice"> = defineAction("choose", { draftId: whole, choice: whole });
export const cancelLog: ForDraft = defineAction("unlog", { draftId: whole });
export const tick: ForDraft<"page" | "topicId" | "isTicked"> = defineAction("tick", {
  draftId: whole,
  page: whole,
  topicId: whole,
  isTicked: whole,
});
export const logTicked: ForDraft = defineAction("ticked", { draftId: whole });
export const answerMark: ForDraft = defineAction(
  "mark",
  { draftId: whole },
  { ask: { question: "What was your mark?", example: "17/20" } },
);
export const answerTopic: ForDraft = defineAction(
  "name",
  { draftId: whole },
  { ask: { question: "Which topic?", example: "acids" } },
);
