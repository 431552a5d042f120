import type { MarkEntry } from "../scheduling/replay.js";
import { type Entry, findEntry, historyOf } from "../store/history.js";
import { beginChange, type Change, commitChange, editEntry, removeEntry } from "./change.js";
import type { Amended } from "./edit-topics.js";
import { type Topic, topicsById, type Visit, write } from "./visit.js";

export type { Entry };

export function topicHistory({ db }: Visit, topic: Topic): Entry[] {
  return historyOf(db, topic.id);
}

export function ownEntry(visit: Visit, entryId: number): { entry: Entry; topic: Topic } | undefined {
  const entry = findEntry(visit.db, visit.student.id, entryId);
  const topic = entry && topicsById(visit).get(entry.topicId);
  return entry && topic && { entry, topic };
}

/** Undefined once the entry has gone. */
function amendEntry(
  visit: Visit,
  entryId: number,
  verb: string,
  edit: (change: Change, topic: Topic, entry: Entry) => void,
): Amended | undefined {
  return write(visit, () => {
    const found = ownEntry(visit, entryId);
    if (!found) return undefined;
    const { entry, topic } = found;
    const change = beginChange(visit);
    edit(change, topic, entry);
    return { topic, count: 1, changeId: commitChange(change, `${verb} a mark for ${topic.name}`) };
  });
}

export function deleteMark(visit: Visit, entryId: number): Amended | undefined {
  return amendEntry(visit, entryId, "deleting", removeEntry);
}

/** Removes a mark in favour of a later one, while that is still there. */
export function replaceMark(visit: Visit, entryId: number, keptEntryId: number): Amended | undefined {
  return ownEntry(visit, keptEntryId) && amendEntry(visit, entryId, "replacing", removeEntry);
}

export function changeMark(
  visit: Visit,
  entryId: number,
  patch: Partial<Pick<MarkEntry, "mark" | "day">>,
): Amended | undefined {
  return amendEntry(visit, entryId, "changing", (change, _, entry) => {
    if (entry.source === "baseline") return;
    const edited = { ...entry, ...patch };
    const typedSource = edited.mark.kind === "quality" ? "rating" : "test";
    editEntry(change, entry, { ...edited, source: entry.source === "import" ? "import" : typedSource });
  });
}
