import { message } from "../../core/message.js";
import type { TypedMark } from "../../parsing/marks.js";
import { type Mark, withoutFloatError } from "../../scheduling/mark.js";
import type { MarkEntry } from "../../scheduling/replay.js";
import { findEntry, historyOf, type StoredEntry } from "../../store/history.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { topicById } from "../core/records.js";
import { transactWithUndo } from "../core/transact.js";
import { addEntry, removeEntry } from "../core/writes.js";
import { distinctName } from "../syllabus/find.js";
import type { Amended } from "../topics/edit.js";
import { describeAmended } from "../topics/edit.js";

type Score = Extract<Mark, { kind: "score" }>;
type Part = StoredEntry & MarkEntry & { mark: Score };

function sum(scores: readonly Score[]): Score {
  const total = (key: "score" | "outOf"): number => withoutFloatError(scores.reduce((all, own) => all + own[key], 0));
  return { kind: "score", score: total("score"), outOf: total("outOf") };
}

/** Makes one item of the scores that have the same key. An item with no key stays as it is. */
export function addedUp<T extends { mark?: TypedMark }>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
  const totals = new Map<unknown, T>();
  for (const item of items) {
    const key = (item.mark?.kind === "score" && keyOf(item)) || item;
    const earlier = totals.get(key);
    totals.set(key, earlier ? { ...earlier, mark: sum([earlier.mark, item.mark] as Score[]) } : item);
  }
  return [...totals.values()];
}

/** Scores that may be parts of one test: a topic's typed ones on one day, from one entry to another. */
export interface Parts {
  firstId: number;
  lastId: number;
}

function entriesOf(context: StudentContext, { firstId, lastId }: Parts): Part[] {
  const last = findEntry(dbOf(context), context.student.id, lastId);
  return (last ? historyOf(dbOf(context), last.topicId) : []).filter(
    (entry): entry is Part =>
      entry.source === "test" &&
      entry.mark.kind === "score" &&
      entry.day === last?.day &&
      entry.id >= firstId &&
      entry.id <= lastId,
  );
}

/** Scores that were typed together, or else the day's, if their totals differ. One with the same total is likelier a retry. */
export function possibleParts(
  context: StudentContext,
  lastId: number,
  idsTypedTogether: number[],
): (Parts & { total: Score }) | undefined {
  const all = entriesOf(context, { firstId: 0, lastId });
  const together = all.filter(({ id }) => idsTypedTogether.includes(id));
  const parts = together.length > 1 ? together : new Set(all.map(({ mark }) => mark.outOf)).size > 1 ? all : [];
  const [first] = parts;
  return first && parts.at(-1)?.id === lastId
    ? { firstId: first.id, lastId, total: sum(parts.map(({ mark }) => mark)) }
    : undefined;
}

/** Undefined when there is no longer anything to add up. */
export function addUpParts(context: StudentContext, parts: Parts): (Amended & { total: Score }) | undefined {
  const added = transactWithUndo(context, (change) => {
    const entries = entriesOf(context, parts);
    const [first, second] = entries;
    const topic = first && topicById(context, first.topicId);
    if (!topic || !second) return undefined;
    const total = sum(entries.map(({ mark }) => mark));
    for (const entry of entries) removeEntry(change, topic, entry);
    addEntry(change, topic, { source: "test", day: first.day, mark: total });
    const undoLabel = message("undo.label.addedUp", { topic: distinctName(context, topic) });
    return { topic, count: 1, undoLabel, total };
  });
  return describeAmended(context, added);
}
