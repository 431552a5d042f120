import { message } from "../../core/message.js";
import type { SentMessage } from "../../core/sent-message.js";
import { encodeMark } from "../../scheduling/mark.js";
import type { MarkEntry } from "../../scheduling/replay.js";
import { findEntry, historyOf, type StoredEntry } from "../../store/history.js";
import { type Change, removeEntry, removeTopic } from "../changes/change.js";
import { addPapers, dropPaper, paperKey, paperWithId, type StoredPaper } from "../papers/papers.js";
import type { StudentContext, Topic } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { topicsById } from "../student/records.js";
import type { LogItem } from "./log-items.js";
import { madeBy, noteLogged } from "./logged-messages.js";
import { type Receipt, receiptFor } from "./receipt.js";
import { type NewLog, type NewMark, recordOne } from "./record.js";

/** What is still there of what a message logged. */
export interface EarlierLog {
  entries: (StoredEntry & MarkEntry)[];
  papers: StoredPaper[];
  /** Topics that it made, and that nothing else has used since. A misspelt name goes with its mark. */
  ownTopics: Topic[];
}

/** Undefined unless the message is an edit, of one whose marks or papers are still there. */
export function earlierLogOf(context: StudentContext, origin: SentMessage | undefined): EarlierLog | undefined {
  if (!origin?.isEdit) return undefined;
  const db = dbOf(context);
  const made = madeBy(context, origin);
  const entries = made.entries
    .flatMap((id) => findEntry(db, context.student.id, id) ?? [])
    .filter((entry) => entry.source !== "baseline");
  const papers = made.papers.flatMap((id) => paperWithId(context, id) ?? []);
  const ownTopics = made.topics
    .flatMap((id) => topicsById(context).get(id) ?? [])
    .filter(({ id, prompt }) => !prompt && historyOf(db, id).every((entry) => made.entries.includes(entry.id)));
  return entries.length + papers.length > 0 ? { entries, papers, ownTopics } : undefined;
}

/** A message that was only a mark, such as the answer to a question, is still about the same topic and day. */
export function withEarlierTopic(items: LogItem[], { entries: [entry, another] }: EarlierLog): LogItem[] {
  const [item] = items;
  const isBare = items.length === 1 && item?.text === "" && item.topicId === undefined;
  return isBare && entry && !another ? [{ ...item, topicId: entry.topicId, day: entry.day }] : items;
}

/** Puts `log` in the place of what its message logged before. Undefined when the two are the same. */
export function correctLog(change: Change, log: NewLog, earlier: EarlierLog, origin: SentMessage): Receipt | undefined {
  const { context, reversal } = change;
  const receipt = isSame(log, earlier) ? undefined : replace(change, log, earlier);
  const made = { entries: reversal.addedEntryIds, topics: reversal.addedTopicIds, papers: reversal.addedPaperIds };
  noteLogged(context, origin, made);
  return receipt;
}

const topicIdOf = ({ topic }: NewMark): number => ("id" in topic ? topic.id : 0);

function isSame({ marks, papers = [] }: NewLog, earlier: EarlierLog): boolean {
  const keysOf = (own: { topicId: number; day: number; mark: NewMark["mark"] }[], ownPapers: NewLog["papers"] = []) =>
    [...own.map(({ topicId, day, mark }) => `${topicId} ${day} ${encodeMark(mark)}`), ...ownPapers.map(paperKey)]
      .sort()
      .join();
  const typed = marks.map((mark) => ({ ...mark, topicId: topicIdOf(mark) }));
  return keysOf(typed, papers) === keysOf(earlier.entries, earlier.papers);
}

function replace(change: Change, { marks, papers = [] }: NewLog, earlier: EarlierLog): Receipt {
  const spare = [...earlier.entries];
  const take = (index: number): StoredEntry | undefined => (index < 0 ? undefined : spare.splice(index, 1)[0]);
  const ofSameTopic = marks.map((mark) => take(spare.findIndex(({ topicId }) => topicId === topicIdOf(mark))));
  const recorded = marks.map((mark, index) => recordOne(change, mark, ofSameTopic[index] ?? take(0)));

  for (const entry of spare) {
    const topic = topicsById(change.context).get(entry.topicId);
    if (topic) removeEntry(change, topic, entry);
  }
  for (const own of earlier.ownTopics) if (!recorded.some(({ topic }) => topic.id === own.id)) removeTopic(change, own);
  for (const paper of earlier.papers) dropPaper(change, paper);
  return receiptFor(change, recorded, addPapers(change, papers), { label: message("undo.label.edit") });
}
