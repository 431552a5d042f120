import { message } from "../../core/message.js";
import type { SentMessage } from "../../core/sent-message.js";
import { slugOf } from "../../parsing/names.js";
import type { Paper } from "../../planning/level.js";
import { encodeMark } from "../../scheduling/mark.js";
import { type MarkEntry, marksAmong } from "../../scheduling/replay.js";
import type { TopicMark } from "../../scheduling/sittings.js";
import { findEntry, historyOf, type StoredEntry } from "../../store/history.js";
import type { MadeIds } from "../../store/logged-messages.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { topicById } from "../core/records.js";
import { removeEntry, removeTopic } from "../core/writes.js";
import { addPapers, dropPaper, paperKey, paperWithId, type StoredPaper } from "../papers/papers.js";
import { topicsNamed } from "../syllabus/find.js";
import type { LogItem } from "./log-items.js";
import { intactLogOf, noteLogged } from "./logged-messages.js";
import type { Receipt } from "./receipt.js";
import { type NewLog, type NewMark, recordOne, storeLog } from "./record.js";
import { findLowestBeside } from "./same-day.js";

/** What is still there of what a message logged. */
export interface EarlierLog {
  entries: (StoredEntry & MarkEntry)[];
  papers: StoredPaper[];
  /** Topics that it made, and that nothing else has used since. A misspelt name goes with its mark. */
  ownTopics: Topic[];
}

/** Undefined unless the message is an edit or a correction, and the marks or papers that it mends are still there. */
export function earlierLogOf(
  context: StudentContext,
  origin: SentMessage | undefined,
  corrects: LogItem["corrects"],
): EarlierLog | undefined {
  const entry = corrects && findEntry(dbOf(context), context.student.id, corrects.entryId);
  const corrected = entry && { entries: [entry.id], papers: [], topics: corrects.isTopicNew ? [entry.topicId] : [] };
  const made: MadeIds | undefined = origin?.isEdit ? intactLogOf(context, origin) : corrected;
  if (!made) return undefined;
  const db = dbOf(context);
  const isUntouched = ({ id, note, questionCount, slug, name }: Topic): boolean =>
    !note &&
    questionCount === 0 &&
    slug.startsWith(slugOf(name)) &&
    historyOf(db, id).every((entry) => made.entries.includes(entry.id));
  return {
    entries: marksAmong(made.entries.flatMap((id) => findEntry(db, context.student.id, id) ?? [])),
    papers: made.papers.flatMap((id) => paperWithId(context, id) ?? []),
    ownTopics: made.topics.flatMap((id) => topicById(context, id) ?? []).filter(isUntouched),
  };
}

/** Fills in what the student settled when the message was first read, and has not typed again. */
export function withEarlierAnswers(
  context: StudentContext,
  items: LogItem[],
  { entries, papers }: EarlierLog,
): LogItem[] {
  const [item, secondItem] = items;
  const [entry, secondEntry] = entries;
  const [paper] = papers;
  if (item && !secondItem && item.topicId === undefined) {
    const isNoTopic = topicsNamed(context, item.text).length === 0;
    if (paper && isNoTopic && item.mark) {
      const text = item.longer?.text ?? (item.text || paper.name);
      const day = item.text ? (item.longer?.day ?? item.day) : paper.day;
      const ticked = entries.filter(({ mark }) => encodeMark(mark) === encodeMark(paper.mark));
      const asPaper: LogItem = { text, day, mark: item.mark, subject: paper.subject, topicId: "paper" };
      return [asPaper, ...ticked.map(({ topicId }) => ({ ...asPaper, topicId }))];
    }
    if (entry && !secondEntry && !item.text) return [{ ...item, topicId: entry.topicId, day: entry.day }];
    if (entry && !secondEntry && !item.mark && !isNoTopic) return [{ ...item, mark: entry.mark, day: entry.day }];
  }
  // A topic keeps the id of its first name, so it is found after a rename.
  const own = entries.flatMap(({ topicId }) => topicById(context, topicId) ?? []);
  return items.map((each) => {
    const isLost = each.topicId === undefined && topicsNamed(context, each.text).length === 0;
    const renamed = own.find(({ slug, name }) => slug === slugOf(each.text) && slug !== slugOf(name));
    return isLost && renamed ? { ...each, topicId: renamed.id } : each;
  });
}

/** Puts `log` in the place of what its message logged before. Undefined when the two are the same. */
export function correctLog(
  context: StudentContext,
  log: NewLog,
  earlier: EarlierLog,
  origin: SentMessage | undefined,
): Receipt | undefined {
  const receipt = isSame(log, earlier) ? undefined : storeLog(context, (change) => replace(change, log, earlier));
  if (origin) noteLogged(context, origin, receipt);
  return receipt;
}

const topicIdOf = ({ topic }: NewMark): number => ("id" in topic ? topic.id : 0);

function isSame({ marks, papers = [] }: NewLog, earlier: EarlierLog): boolean {
  const keysOf = (own: TopicMark[], ownPapers: readonly Paper[]) =>
    [...own.map(({ topicId, day, mark }) => `${topicId} ${day} ${encodeMark(mark)}`), ...ownPapers.map(paperKey)]
      .sort()
      .join();
  const typed = marks.map((mark) => ({ ...mark, topicId: topicIdOf(mark) }));
  return keysOf(typed, papers) === keysOf(earlier.entries, earlier.papers);
}

function replace(change: Change, { marks, papers = [] }: NewLog, earlier: EarlierLog) {
  const spare = [...earlier.entries];
  const take = (index: number): StoredEntry | undefined => (index < 0 ? undefined : spare.splice(index, 1)[0]);
  const ofSameTopic = marks.map((mark) => take(spare.findIndex(({ topicId }) => topicId === topicIdOf(mark))));
  const recorded = marks.map((mark, index) => recordOne(change, mark, ofSameTopic[index] ?? take(0)));

  for (const entry of spare) {
    const topic = topicById(change.context, entry.topicId);
    if (topic) removeEntry(change, topic, entry);
  }
  for (const own of earlier.ownTopics) if (!recorded.some(({ topic }) => topic.id === own.id)) removeTopic(change, own);
  for (const paper of earlier.papers) dropPaper(change, paper);
  const lastOfEach = new Map(recorded.map((own) => [own.topic, own]));
  for (const own of lastOfEach.values()) own.lowestBeside = findLowestBeside(change.context, own.topic, own.entryId);
  return { marks: recorded, papers: addPapers(change, papers), undoLabel: message("undo.label.edit") };
}
