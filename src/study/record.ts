import type { TopicPath } from "../parsing/names.js";
import { clip, plural } from "../parsing/text.js";
import { keepsMissing } from "../planning/rest.js";
import { type Trend, trendOf } from "../planning/struggle.js";
import type { Started } from "../planning/topic.js";
import type { Day } from "../scheduling/day.js";
import { encodeMark, isPass, type Mark } from "../scheduling/mark.js";
import { rulesFor } from "../scheduling/pass-marks.js";
import type { MarkEntry } from "../scheduling/replay.js";
import { qualityOf } from "../scheduling/rules.js";
import { sittingsOf } from "../scheduling/sittings.js";
import { type Entry, historyOf } from "../store/history.js";
import { addEntry, addTopic, beginChange, type Change, commitChange, editTopic } from "./change.js";
import { createPlacer, topicsAt } from "./find-topics.js";
import { offerPassMark, type PassMarkOffer } from "./pass-marks.js";
import { allTopics, standingOf, type Topic, topicsById, type Visit, write } from "./visit.js";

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
  earlier?: Entry & MarkEntry;
}

export interface Receipt {
  changeId: number;
  marks: Recorded[];
  isFirstEver: boolean;
  earnedPoints: boolean;
  trends: (Trend & { recorded: Recorded })[];
  passMarkOffer: PassMarkOffer | undefined;
}

/** All of them are stored or none, and one `/undo` takes them back. */
export function recordMarks(visit: Visit, marks: readonly NewMark[]): Receipt {
  return write(visit, () => recordIn(beginChange(visit), marks));
}

export function recordIn(change: Change, marks: readonly NewMark[]): Receipt {
  const { visit } = change;
  const isFirstEver = visit.student.latestMarkDay === null;
  const pointsBefore = standingOf(visit)?.totalPoints;
  const recorded = marks.map((mark) => recordOne(change, mark));
  const changeId = commitChange(change, labelOf(recorded));
  const earnedPoints = standingOf(visit)?.totalPoints !== pointsBefore;
  const misses = recorded.filter(({ topic, mark }) => !isPass(qualityOf(mark, rulesFor(visit.student, topic))));
  const lowMark = misses.findLast(({ mark }) => mark.kind !== "quality");
  const passMarkOffer = lowMark && offerPassMark(visit, lowMark.topic);
  return { changeId, marks: recorded, isFirstEver, earnedPoints, trends: trendsIn(visit, misses), passMarkOffer };
}

function recordOne(change: Change, { topic: named, mark, day }: NewMark): Recorded {
  const { visit } = change;
  const existing = "id" in named ? topicsById(visit).get(named.id) : topicsAt(allTopics(visit), named)[0];
  const { subject, section, name } = named;
  const topic = existing ?? addTopic(change, createPlacer(visit)({ subject, section, name }));
  const wasArchived = topic.isArchived;
  if (wasArchived) editTopic(change, topic, { isArchived: false });
  if (topic.notBeforeDay !== null && day === visit.today) editTopic(change, topic, { notBeforeDay: null });

  const mayShareDay = change.stale.has(topic) || (topic.progress !== null && day <= topic.progress.lastDay);
  const earlier = mayShareDay ? marksOf(visit, topic).findLast((entry) => entry.day === day) : undefined;
  const entryId = addEntry(change, topic, { source: mark.kind === "quality" ? "rating" : "test", day, mark });
  return { topic: topic as Started<Topic>, mark, day, entryId, isNewTopic: !existing, wasArchived, earlier };
}

function marksOf(visit: Visit, topic: Topic): (Entry & MarkEntry)[] {
  return historyOf(visit.db, topic.id).filter((entry) => entry.source !== "baseline");
}

function labelOf(recorded: Recorded[]): string {
  const [only] = recorded;
  if (only && recorded.length === 1) return `the mark ${encodeMark(only.mark)} for ${only.topic.name}`;
  return `${plural(recorded.length, "mark")} (${clip(recorded.map(({ topic }) => topic.name).join(", "), 120)})`;
}

function trendsIn(visit: Visit, misses: Recorded[]): Receipt["trends"] {
  // A second mark on one day is no new sitting, and must not say the same again.
  const latest = misses.filter(({ topic, day, earlier }) => day === topic.progress.lastDay && !earlier);
  return latest.flatMap((recorded) => {
    const { topic } = recorded;
    if (!keepsMissing(topic.progress)) return [];
    const trend = trendOf(sittingsOf(marksOf(visit, topic), () => rulesFor(visit.student, topic)));
    return trend ? { ...trend, recorded } : [];
  });
}

/** What a button knew of its topic when it was drawn. */
export interface Seen {
  topicId: number;
  lastEntryId: number;
}

/** The topic, while nothing has been recorded for it since the button was drawn. */
function topicAsSeen(visit: Visit, { topicId, lastEntryId }: Seen): Topic | undefined {
  const topic = topicsById(visit).get(topicId);
  return topic?.lastEntryId === lastEntryId ? topic : undefined;
}

/** Undefined when the button is out of date, so that pressing it again records nothing. */
export function recordIfUnchanged(visit: Visit, seen: Seen, mark: Mark): Receipt | undefined {
  return write(visit, () => {
    const topic = topicAsSeen(visit, seen);
    return topic && recordMarks(visit, [{ topic, mark, day: visit.today }]);
  });
}
