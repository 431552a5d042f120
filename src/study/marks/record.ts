import type { Message } from "../../core/message.js";
import type { SentMessage } from "../../core/sent-message.js";
import type { TopicPath } from "../../parsing/names.js";
import type { Paper } from "../../planning/level.js";
import type { Started } from "../../planning/topic.js";
import type { Day } from "../../scheduling/day.js";
import type { Mark } from "../../scheduling/mark.js";
import { isPass } from "../../scheduling/mark.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { qualityOf } from "../../scheduling/rules.js";
import { lastMarkOn, type StoredEntry } from "../../store/history.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { latestStudyDayOf, readTopics, topicById } from "../core/records.js";
import { transact, transactWithUndo } from "../core/transact.js";
import { addEntry, addTopic, checkMarkCount, editEntry, editTopic, markCount } from "../core/writes.js";
import { addPapers } from "../papers/papers.js";
import { offerPassMark } from "../settings/pass-marks.js";
import { createPlacer, topicsAt } from "../syllabus/find.js";
import { noteLogged } from "./logged-messages.js";
import type { Receipt, Recorded, StoredLog } from "./receipt.js";
import { buildReceipt, labelLog } from "./receipt.js";

export interface NewMark {
  /** A path makes a new topic. */
  topic: Topic | TopicPath;
  mark: Mark;
  day: Day;
}

/** What one log stores. */
export interface NewLog {
  marks: readonly NewMark[];
  papers?: readonly Paper[];
}

/** Unless the marks `wereTyped`, no edit of a message corrects them. */
export function recordMarks(context: StudentContext, marks: readonly NewMark[], wereTyped = true): Receipt {
  return transact(context, () => recordLog(context, { marks }, wereTyped ? context.message : undefined));
}

/** Makes one undo step of what `write` does. Call it inside `transact`. */
export function storeLog(
  context: StudentContext,
  write: (change: Change) => Pick<StoredLog, "marks" | "papers"> & { undoLabel: Message },
): Receipt {
  const [hadMarks, pointsBefore] = [context.student.latestMarkDay !== null, latestStudyDayOf(context)?.totalPoints];
  const stored = transactWithUndo(context, write);
  if (stored.marks.length > 0) checkMarkCount(markCount(context));
  const misses = stored.marks.filter(({ topic, mark }) => !isPass(qualityOf(mark, rulesFor(context.student, topic))));
  const lowMark = misses.findLast(({ mark }) => mark.kind !== "quality");
  return buildReceipt(context, {
    marks: stored.marks,
    papers: stored.papers,
    changeId: stored.changeId ?? 0,
    misses,
    isFirstEver: !hadMarks && stored.marks.length > 0,
    earnedPoints: latestStudyDayOf(context)?.totalPoints !== pointsBefore,
    passMarkOffer: lowMark && offerPassMark(context, lowMark.topic),
  });
}

/** `origin` is the message that gave the marks, whose edit may correct them. */
export function recordLog(context: StudentContext, { marks, papers = [] }: NewLog, origin?: SentMessage): Receipt {
  const receipt = storeLog(context, (change) => {
    const stored = { marks: marks.map((mark) => recordOne(change, mark)), papers: addPapers(change, papers) };
    return { undoLabel: labelLog(context, stored.marks, stored.papers), ...stored };
  });
  if (origin) noteLogged(context, origin, receipt);
  // A typed answer to a question stands for its mark as well.
  if (origin && context.message && context.message !== origin && marks.length + papers.length === 1)
    noteLogged(context, context.message, receipt);
  return receipt;
}

/** With `corrected`, the mark takes that entry's place, and earns nothing more. */
export function recordOne(change: Change, { topic: named, mark, day }: NewMark, corrected?: StoredEntry): Recorded {
  const { context } = change;
  const existing =
    "id" in named ? topicById(context, named.id) : topicsAt(readTopics(context, "with archived"), named)[0];
  const { subject, section, name } = named;
  const topic = existing ?? addTopic(change, createPlacer(context)({ subject, section, name }));
  const wasArchived = topic.isArchived;
  if (wasArchived) editTopic(change, topic, { isArchived: false });
  if (topic.notBeforeDay !== null && day === context.today) editTopic(change, topic, { notBeforeDay: null });

  const mayShareDay = change.stale.has(topic) || (topic.progress !== null && day <= topic.progress.lastDay);
  const earlier = mayShareDay && !corrected ? lastMarkOn(dbOf(context), topic.id, day) : undefined;
  const entry = { source: mark.kind === "quality" ? "rating" : "test", day, mark } as const;
  if (corrected) editEntry(change, corrected, { ...corrected, ...entry, topicId: topic.id });
  const entryId = corrected?.id ?? addEntry(change, topic, entry);
  return { topic: topic as Started<Topic>, mark, day, entryId, isNewTopic: !existing, wasArchived, earlier };
}
