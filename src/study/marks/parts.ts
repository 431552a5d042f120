import { message } from "../../core/message.js";
import type { TypedMark } from "../../parsing/marks.js";
import { type Mark, withoutFloatError } from "../../scheduling/mark.js";
import type { MarkEntry } from "../../scheduling/replay.js";
import { findEntry, historyOf, type StoredEntry } from "../../store/history.js";
import { editEntry, removeEntry, saveUndoStep } from "../changes/change.js";
import { transact } from "../changes/transact.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { topicsById } from "../student/records.js";
import { basicsOf } from "../topics/basics.js";
import type { Amended } from "../topics/edit.js";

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

/** The typed scores of one topic on one day, up to and with that entry. */
function partsUpTo(context: StudentContext, entryId: number): Part[] {
  const last = findEntry(dbOf(context), context.student.id, entryId);
  return (last ? historyOf(dbOf(context), last.topicId) : []).filter(
    (entry): entry is Part =>
      entry.source === "test" && entry.mark.kind === "score" && entry.day === last?.day && entry.id <= entryId,
  );
}

/** What the scores add up to, if they may be parts of one test. A later one with the same total is likelier a retry. */
export function possibleTotal(context: StudentContext, entryId: number, idsTypedTogether: number[]): Score | undefined {
  const parts = partsUpTo(context, entryId);
  const areOfOneTest =
    parts.every(({ id }) => idsTypedTogether.includes(id)) || new Set(parts.map(({ mark }) => mark.outOf)).size > 1;
  return parts.length > 1 && parts.at(-1)?.id === entryId && areOfOneTest
    ? sum(parts.map(({ mark }) => mark))
    : undefined;
}

/** Undefined when there is no longer anything to add up. */
export function addUpParts(context: StudentContext, entryId: number): (Amended & { total: Score }) | undefined {
  return transact(context, (change) => {
    const [first, ...others] = partsUpTo(context, entryId);
    const topic = first && topicsById(context).get(first.topicId);
    if (!topic || others.length === 0) return undefined;
    const total = sum([first, ...others].map(({ mark }) => mark));
    editEntry(change, first, { ...first, mark: total });
    for (const part of others) removeEntry(change, topic, part);
    const changeId = saveUndoStep(change, message("undo.label.addedUp", { topic: topic.name }));
    return { ...basicsOf(context), topic, count: 1, changeId, total };
  });
}
