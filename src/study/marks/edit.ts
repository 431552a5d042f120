import { message } from "../../core/message.js";
import type { MarkEntry } from "../../scheduling/replay.js";
import { findEntry, historyOf, type StoredEntry } from "../../store/history.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { topicById } from "../core/records.js";
import { transactWithUndo } from "../core/transact.js";
import { editEntry, removeEntry } from "../core/writes.js";
import type { Basics } from "../syllabus/basics.js";
import { basicsOf } from "../syllabus/basics.js";
import { distinctName } from "../syllabus/find.js";
import type { Amended } from "../topics/edit.js";
import { describeAmended } from "../topics/edit.js";
import { findLowestBeside } from "./same-day.js";

export type { StoredEntry };

export interface MarkList extends Basics {
  topic: Topic;
  /** Latest first. */
  entries: StoredEntry[];
}

export interface MarkDetails extends Basics {
  topic: Topic;
  entry: StoredEntry;
  /** Progress imported for a later day sets the schedule in its place. */
  isCovered: boolean;
}

export function markList(context: StudentContext, topicId: number): MarkList | undefined {
  const topic = topicById(context, topicId);
  if (!topic?.progress) return undefined;
  return { ...basicsOf(context), topic, entries: historyOf(dbOf(context), topicId).reverse() };
}

export function markDetails(context: StudentContext, entryId: number): MarkDetails | undefined {
  const found = ownEntry(context, entryId);
  if (!found) return undefined;
  const history = historyOf(dbOf(context), found.topic.id);
  const isCovered = history.some(({ source, day }) => source === "baseline" && day > found.entry.day);
  return { ...basicsOf(context), ...found, isCovered };
}

function ownEntry(context: StudentContext, entryId: number): { entry: StoredEntry; topic: Topic } | undefined {
  const entry = findEntry(dbOf(context), context.student.id, entryId);
  const topic = entry && topicById(context, entry.topicId);
  return entry && topic && { entry, topic };
}

/** Undefined once the entry has gone. */
function amendEntry(
  context: StudentContext,
  entryId: number,
  verb: "delete" | "replace" | "change",
  edit: (change: Change, topic: Topic, entry: StoredEntry) => void,
): Amended | undefined {
  const edited = transactWithUndo(context, (change) => {
    const found = ownEntry(context, entryId);
    if (!found) return undefined;
    const { entry, topic } = found;
    edit(change, topic, entry);
    const undoLabel = message("undo.label.markEdit", { verb, topic: distinctName(context, topic) });
    return { topic, count: 1, undoLabel };
  });
  return describeAmended(context, edited);
}

export function deleteMark(context: StudentContext, entryId: number): Amended | undefined {
  return amendEntry(context, entryId, "delete", removeEntry);
}

/** Removes a mark in favour of a later one, while that is still there. */
export function replaceMark(context: StudentContext, entryId: number, keptEntryId: number): Amended | undefined {
  return ownEntry(context, keptEntryId) && amendEntry(context, entryId, "replace", removeEntry);
}

export function changeMark(
  context: StudentContext,
  entryId: number,
  patch: Partial<Pick<MarkEntry, "mark" | "day">>,
): Amended | undefined {
  const amended = amendEntry(context, entryId, "change", (change, _, entry) => {
    if (entry.source === "baseline") return;
    const edited = { ...entry, ...patch };
    const typedSource = edited.mark.kind === "quality" ? "rating" : "test";
    // A teacher's mark that is given another value is the student's own from then on.
    const keepsSource = entry.source === "import" || (entry.source === "teacher" && !patch.mark);
    editEntry(change, entry, { ...edited, source: keepsSource ? entry.source : typedSource });
  });
  const mark = amended && findLowestBeside(context, amended.topic, entryId);
  return amended && { ...amended, sameDay: mark && { mark, ruleSet: context.student.ruleSet } };
}
