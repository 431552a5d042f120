import { type Reply, say } from "../../chat/reply.js";
import { checkMarksPerLog } from "../../core/limits.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { readMark } from "../../parsing/marks.js";
import { transact } from "../../study/changes/transact.js";
import { type LogItem, readLogLine, resolveItem } from "../../study/marks/log-items.js";
import { type NewMark, recordMarks } from "../../study/marks/record.js";
import type { StudentContext } from "../../study/student/context.js";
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
export function recordOrAsk(context: StudentContext, items: LogItem[]): Reply {
  checkMarksPerLog(items.length);
  const marks: NewMark[] = [];
  for (const [index, item] of items.entries()) {
    const resolved = resolveItem(context, item);
    if ("about" in resolved) return askAbout(context, items, index, resolved);
    marks.push(resolved);
  }
  return receiptView(context, recordMarks(context, marks));
}

/** Closing the question and acting on its answer are one write, so that an answer counts once. */
function settle(
  context: StudentContext,
  draftId: number,
  pick: (pending: PendingLog, item: LogItem) => Omit<Choice, "label"> | undefined,
): Reply {
  return transact(context, () => {
    const pending = pendingLogs.take(context, draftId)?.content;
    const item = pending?.items[pending.index];
    const choice = pending && item && pick(pending, item);
    if (!choice) return ALREADY_ANSWERED;
    return recordOrAsk(context, pending.items.toSpliced(pending.index, choice.span ?? 1, ...choice.items));
  });
}

/** A student who is asked for a mark may add a date, or start again with a whole line. */
function withMark(context: StudentContext, item: LogItem, answer: string): LogItem[] {
  const mark = attempt(() => readMark(answer));
  if (!(mark instanceof Refusal)) return [{ ...item, mark }];
  const typed = readLogLine(context, answer);
  if (typed.some((other) => !other.mark)) throw mark;
  return typed.map((other) => (other.text ? other : { ...other, text: item.text, topicId: item.topicId }));
}

function withTopic(context: StudentContext, item: LogItem, answer: string): LogItem[] {
  return readLogLine(context, answer).map((typed) => {
    if (item.mark && typed.wholeName) return { ...item, text: typed.wholeName };
    return typed.mark ? typed : { ...item, text: typed.text };
  });
}

export const clarifyingActions: readonly Handler[] = [
  choose.handle(({ context }, { draftId, choice }) => settle(context, draftId, ({ choices }) => choices[choice])),
  answerMark.handle(({ context }, { draftId }, answer) =>
    settle(context, draftId, (_, item) => ({ items: withMark(context, item, answer) })),
  ),
  answerTopic.handle(({ context }, { draftId }, answer) =>
    settle(context, draftId, (_, item) => ({ items: withTopic(context, item, answer) })),
  ),
  logTicked.handle(({ context }, { draftId }) =>
    settle(context, draftId, ({ paper }, item) =>
      paper?.tickedIds.length ? { items: paper.tickedIds.map((topicId) => ({ ...item, topicId })) } : undefined,
    ),
  ),
  tick.handle(({ context }, { draftId, page, topicId, isTicked }) => {
    const pending = pendingLogs.find(context, draftId)?.content;
    if (!pending?.paper) return ALREADY_ANSWERED;
    const { topicIds, tickedIds } = pending.paper;
    pending.paper.tickedIds = topicIds.filter((id) => (id === topicId ? isTicked : tickedIds.includes(id)));
    pendingLogs.revise(context, draftId, pending);
    return paperView(context, draftId, pending, page);
  }),
  cancelLog.handle(({ context }, { draftId }) =>
    pendingLogs.take(context, draftId)
      ? { ...say("Cancelled. Nothing was recorded."), replaces: true }
      : ALREADY_ANSWERED,
  ),
];
