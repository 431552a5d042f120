import { type Reply, say } from "../../chat/reply.js";
import { checkMarksPerLog } from "../../parsing/limits.js";
import { readMark } from "../../parsing/marks.js";
import { attempt, Refusal } from "../../parsing/refusal.js";
import { type LogItem, readLogLine, resolveItem } from "../../study/log-reading.js";
import { type NewMark, recordMarks } from "../../study/record.js";
import { type Visit, write } from "../../study/visit.js";
import type { Handler } from "../define.js";
import {
  ALREADY_ANSWERED,
  answerMark,
  answerTopic,
  type Choice,
  cancelLog,
  choose,
  logTicked,
  type PendingLog,
  pendingLogs,
  tick,
} from "./pending.js";
import { askAbout, paperView } from "./questions.js";
import { receiptView } from "./receipt.js";

/** Stores every item, or asks about the first doubtful one and stores none. */
export function recordOrAsk(visit: Visit, items: LogItem[]): Reply {
  checkMarksPerLog(items.length);
  const marks: NewMark[] = [];
  for (const [index, item] of items.entries()) {
    const resolved = resolveItem(visit, item);
    if ("about" in resolved) return askAbout(visit, items, index, resolved);
    marks.push(resolved);
  }
  return receiptView(visit, recordMarks(visit, marks));
}

/** Closing the question and acting on its answer are one write, so that an answer counts once. */
function settle(
  visit: Visit,
  draftId: number,
  pick: (pending: PendingLog, item: LogItem) => Omit<Choice, "label"> | undefined,
): Reply {
  return write(visit, () => {
    const pending = pendingLogs.take(visit, draftId)?.content;
    const item = pending?.items[pending.index];
    const choice = pending && item && pick(pending, item);
    if (!choice) return ALREADY_ANSWERED;
    return recordOrAsk(visit, pending.items.toSpliced(pending.index, choice.span ?? 1, ...choice.items));
  });
}

/** A student who is asked for a mark may add a date, or start again with a whole line. */
function withMark(visit: Visit, item: LogItem, answer: string): LogItem[] {
  const mark = attempt(() => readMark(answer));
  if (!(mark instanceof Refusal)) return [{ ...item, mark }];
  const typed = readLogLine(visit, answer);
  if (typed.some((other) => !other.mark)) throw mark;
  return typed.map((other) => (other.text ? other : { ...other, text: item.text, topicId: item.topicId }));
}

function withTopic(visit: Visit, item: LogItem, answer: string): LogItem[] {
  return readLogLine(visit, answer).map((typed) => {
    if (item.mark && typed.wholeName) return { ...item, text: typed.wholeName };
    return typed.mark ? typed : { ...item, text: typed.text };
  });
}

export const clarifyingActions: readonly Handler[] = [
  choose.handle(({ visit }, { draftId, choice }) => settle(visit, draftId, ({ choices }) => choices[choice])),
  answerMark.handle(({ visit }, { draftId }, answer) =>
    settle(visit, draftId, (_, item) => ({ items: withMark(visit, item, answer) })),
  ),
  answerTopic.handle(({ visit }, { draftId }, answer) =>
    settle(visit, draftId, (_, item) => ({ items: withTopic(visit, item, answer) })),
  ),
  logTicked.handle(({ visit }, { draftId }) =>
    settle(visit, draftId, ({ paper }, item) =>
      paper?.tickedIds.length ? { items: paper.tickedIds.map((topicId) => ({ ...item, topicId })) } : undefined,
    ),
  ),
  tick.handle(({ visit }, { draftId, page, topicId, isTicked }) => {
    const pending = pendingLogs.find(visit, draftId)?.content;
    if (!pending?.paper) return ALREADY_ANSWERED;
    const { topicIds, tickedIds } = pending.paper;
    pending.paper.tickedIds = topicIds.filter((id) => (id === topicId ? isTicked : tickedIds.includes(id)));
    pendingLogs.revise(visit, draftId, pending);
    return paperView(visit, draftId, pending, page);
  }),
  cancelLog.handle(({ visit }, { draftId }) =>
    pendingLogs.take(visit, draftId)
      ? { ...say("Cancelled. Nothing was recorded."), replaces: true }
      : ALREADY_ANSWERED,
  ),
];
