import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { clip } from "../../core/text.js";
import type { TopicPath } from "../../parsing/names.js";
import { keepsMissing } from "../../planning/rest.js";
import { type Trend, trendOf } from "../../planning/struggle.js";
import type { Started } from "../../planning/topic.js";
import type { Day } from "../../scheduling/day.js";
import { encodeMark, isPass, type Mark } from "../../scheduling/mark.js";
import type { StudentRules } from "../../scheduling/pass-marks.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import type { MarkEntry } from "../../scheduling/replay.js";
import { qualityOf } from "../../scheduling/rules.js";
import { sittingsOf } from "../../scheduling/sittings.js";
import { historyOf, lastMarkOn, type StoredEntry } from "../../store/history.js";
import { addEntry, addTopic, type Change, editTopic, saveUndoStep } from "../changes/change.js";
import { transact } from "../changes/transact.js";
import type { StudentContext, Topic } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { offerPassMark, type PassMarkOffer } from "../student/pass-marks.js";
import { allTopics, latestStudyDayOf, topicsById } from "../student/records.js";
import type { Advice } from "../today/advice.js";
import { adviceFor } from "../today/advice.js";
import type { Points } from "../today/points.js";
import { pointsOf } from "../today/points.js";
import type { Basics } from "../topics/basics.js";
import { basicsOf } from "../topics/basics.js";
import { createPlacer, topicsAt } from "../topics/find.js";

export interface NewMark {
  /** A path makes a new topic. */
  topic: Topic | TopicPath;
  mark: Mark;
  day: Day;
}

export interface Recorded {
  topic: Started<Topic>;
  mark: Mark;
  day: Day;
  entryId: number;
  isNewTopic: boolean;
  wasArchived: boolean;
  /** The mark before it on the same study day. */
  earlier?: StoredEntry & MarkEntry;
}

export interface Receipt extends Basics {
  rules: StudentRules;
  changeId: number;
  marks: Recorded[];
  isFirstEver: boolean;
  /** Absent unless these marks earned some. */
  points?: Points;
  /** Absent unless a topic is new, or these are the first marks. */
  advice?: Advice;
  trends: (Trend & { recorded: Recorded })[];
  passMarkOffer: PassMarkOffer | undefined;
}

/** All of them are stored or none, and one `/undo` takes them back. */
export function recordMarks(context: StudentContext, marks: readonly NewMark[]): Receipt {
  return transact(context, (change) => recordIn(change, marks));
}

export function recordIn(change: Change, marks: readonly NewMark[]): Receipt {
  const { context } = change;
  const isFirstEver = context.student.latestMarkDay === null;
  const pointsBefore = latestStudyDayOf(context)?.totalPoints;
  const recorded = marks.map((mark) => recordOne(change, mark));
  const changeId = saveUndoStep(change, labelOf(recorded));
  const earnedPoints = latestStudyDayOf(context)?.totalPoints !== pointsBefore;
  const misses = recorded.filter(({ topic, mark }) => !isPass(qualityOf(mark, rulesFor(context.student, topic))));
  const lowMark = misses.findLast(({ mark }) => mark.kind !== "quality");
  const passMarkOffer = lowMark && offerPassMark(context, lowMark.topic);
  return {
    ...basicsOf(context),
    rules: context.student,
    changeId,
    marks: recorded,
    isFirstEver,
    points: earnedPoints ? pointsOf(context) : undefined,
    advice: isFirstEver || recorded.some(({ isNewTopic }) => isNewTopic) ? adviceFor(context) : undefined,
    trends: trendsIn(context, misses),
    passMarkOffer,
  };
}

function recordOne(change: Change, { topic: named, mark, day }: NewMark): Recorded {
  const { context } = change;
  const existing = "id" in named ? topicsById(context).get(named.id) : topicsAt(allTopics(context), named)[0];
  const { subject, section, name } = named;
  const topic = existing ?? addTopic(change, createPlacer(context)({ subject, section, name }));
  const wasArchived = topic.isArchived;
  if (wasArchived) editTopic(change, topic, { isArchived: false });
  if (topic.notBeforeDay !== null && day === context.today) editTopic(change, topic, { notBeforeDay: null });

  const mayShareDay = change.stale.has(topic) || (topic.progress !== null && day <= topic.progress.lastDay);
  const earlier = mayShareDay ? lastMarkOn(dbOf(context), topic.id, day) : undefined;
  const entryId = addEntry(change, topic, { source: mark.kind === "quality" ? "rating" : "test", day, mark });
  return { topic: topic as Started<Topic>, mark, day, entryId, isNewTopic: !existing, wasArchived, earlier };
}

function marksOf(context: StudentContext, topic: Topic): (StoredEntry & MarkEntry)[] {
  return historyOf(dbOf(context), topic.id).filter((entry) => entry.source !== "baseline");
}

function labelOf(recorded: Recorded[]): Message {
  const [only] = recorded;
  if (only && recorded.length === 1)
    return message("undo.label.mark", { mark: encodeMark(only.mark), topic: only.topic.name });
  const topics = clip(recorded.map(({ topic }) => topic.name).join(", "), 120);
  return message("undo.label.marks", { count: recorded.length, topics });
}

function trendsIn(context: StudentContext, misses: Recorded[]): Receipt["trends"] {
  // A second mark on one day is no new sitting, and must not say the same again.
  const latest = misses.filter(({ topic, day, earlier }) => day === topic.progress.lastDay && !earlier);
  return latest.flatMap((recorded) => {
    const { topic } = recorded;
    if (!keepsMissing(topic.progress)) return [];
    const trend = trendOf(sittingsOf(marksOf(context, topic), () => rulesFor(context.student, topic)));
    return trend ? { ...trend, recorded } : [];
  });
}

/** What a button knew of its topic when it was drawn. */
export interface Seen {
  topicId: number;
  lastEntryId: number;
}

/** The topic, while nothing has been recorded for it since the button was drawn. */
function topicAsSeen(context: StudentContext, { topicId, lastEntryId }: Seen): Topic | undefined {
  const topic = topicsById(context).get(topicId);
  return topic?.lastEntryId === lastEntryId ? topic : undefined;
}

/** Undefined when the button is out of date, so that pressing it again records nothing. */
export function recordIfUnchanged(context: StudentContext, seen: Seen, mark: Mark): Receipt | undefined {
  return transact(context, () => {
    const topic = topicAsSeen(context, seen);
    return topic && recordMarks(context, [{ topic, mark, day: context.today }]);
  });
}
