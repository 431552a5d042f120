import { isDeepStrictEqual } from "node:util";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import type { Pause } from "../../planning/calendar.js";
import { mergeBySubject } from "../../scheduling/by-subject.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { replay } from "../../scheduling/replay.js";
import { insertBatch } from "../../store/batches.js";
import { historiesOf, insertEntries, type StoredEntry } from "../../store/history.js";
import { insertPause, pausesOf } from "../../store/students.js";
import { type Change, checkMarkCount, editSettings, isEmpty, removeEntry, saveUndoStep } from "../changes/change.js";
import { transact } from "../changes/transact.js";
import { putExam } from "../exams/edit.js";
import { addPapers, unseenPapers } from "../papers/papers.js";
import type { StudentContext, Topic } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { storeProgress } from "../student/refresh.js";
import type { Bundle, IncomingEntry, PortableSettings } from "./bundle.js";
import { isPlaceholder, unseenEntries } from "./entries.js";
import { type Manner, matchTopics } from "./match.js";

export interface Imported {
  /** Absent when there was nothing new. */
  changeId?: number;
  newTopics: number;
  newMarks: number;
  newPapers: number;
  /** Marks that the student had already. */
  repeatedMarks: number;
  changedSettings: (keyof PortableSettings)[];
}

export interface ImportOptions {
  /** Flags the new topics as known already. */
  areKnown?: boolean;
  /** What its undo step says that it did. */
  label?: Message;
  manner?: Manner;
}

/** All of it is stored or none, what is there already is left out, and one `/undo` takes it back. */
export function importBundles(
  context: StudentContext,
  bundles: readonly Bundle[],
  options: ImportOptions = {},
): Imported {
  return transact(context, (change) => importIn(change, bundles, options));
}

function importIn(change: Change, bundles: readonly Bundle[], options: ImportOptions): Imported {
  const { reversal } = change;
  const changedSettings = applySettings(change, Object.assign({}, ...bundles.map(({ settings }) => settings)));
  const tally = { newMarks: 0, repeatedMarks: 0 };
  for (const bundle of bundles) {
    addHistories(change, bundle, options, tally);
    addRecords(change, bundle);
    addPapers(change, unseenPapers(change.context, bundle.papers ?? []));
    for (const exam of bundle.exams ?? []) putExam(change, exam);
  }
  const changeId = isEmpty(change) ? undefined : saveUndoStep(change, options.label ?? message("undo.label.import"));
  return {
    ...tally,
    changeId,
    newTopics: reversal.addedTopicIds.length,
    newPapers: reversal.addedPaperIds.length,
    changedSettings,
  };
}

/** Runs the import and rolls it back, so that a preview cannot differ from the real thing. */
export function rehearseImport(context: StudentContext, bundles: readonly Bundle[]): Imported {
  return transact(context, (change) => importIn(change, bundles, {}), { isTrial: true });
}

function applySettings(change: Change, given: Partial<PortableSettings>): (keyof PortableSettings)[] {
  const { context } = change;
  const before = context.student;
  // A subject that the file does not mention keeps what it has.
  const settings = {
    ...given,
    subjectPassMarks: mergeBySubject(before.subjectPassMarks, given.subjectPassMarks ?? []),
    gradeChoices: mergeBySubject(before.gradeChoices, given.gradeChoices ?? []),
  };
  const keys = (Object.keys(settings) as (keyof PortableSettings)[]).filter(
    (key) => !isDeepStrictEqual(settings[key] ?? before[key], before[key]),
  );
  if (keys.length === 0) return keys;
  editSettings(change, Object.fromEntries(keys.map((key) => [key, settings[key]])));
  return keys;
}

const countMarks = (entries: readonly IncomingEntry[]): number =>
  entries.filter(({ source }) => source !== "baseline").length;

function addHistories(
  change: Change,
  bundle: Bundle,
  options: ImportOptions,
  tally: Pick<Imported, "newMarks" | "repeatedMarks">,
): void {
  const histories = historiesOf(dbOf(change.context), change.context.student.id);
  let total = [...histories.values()].reduce((sum, entries) => sum + countMarks(entries), 0);
  for (const [{ entries }, topic] of matchTopics(
    change,
    bundle,
    options.manner ?? "fills in",
    options.areKnown ?? false,
  )) {
    const stored = histories.get(topic.id) ?? [];
    const comparable = options.manner === "joins" ? possibleCopies(stored, entries) : stored;
    const fresh = unseenEntries(comparable, entries).filter((entry) => !saysNothingNew(entry, topic, stored));
    const added = countMarks(fresh);
    tally.newMarks += added;
    tally.repeatedMarks += countMarks(entries) - added;
    total += added;
    checkMarkCount(total);
    if (fresh.length > 0) addHistory(change, topic, stored, fresh);
  }
}

/** Between one student's two accounts, equal marks are two marks, unless a file carried one of them across. */
function possibleCopies(stored: StoredEntry[], incoming: IncomingEntry[]): StoredEntry[] {
  const isFromFile = ({ source }: IncomingEntry): boolean => source === "import" || source === "baseline";
  const instants = new Set(incoming.map(({ recordedAt }) => recordedAt));
  const importedDays = new Set(incoming.filter(isFromFile).map(({ day }) => day));
  return stored.filter((entry) => isFromFile(entry) || instants.has(entry.recordedAt) || importedDays.has(entry.day));
}

/** A baseline would hide the student's own marks from replay, which is a loss when it only repeats where they led. */
function saysNothingNew(entry: IncomingEntry, { progress }: Topic, stored: StoredEntry[]): boolean {
  if (entry.source !== "baseline" || !stored.some(({ source }) => source === "test" || source === "rating"))
    return false;
  return (
    isPlaceholder(entry) ||
    (["ease", "repetitions", "intervalDays", "dueDay"] as const).every((key) => entry.baseline[key] === progress?.[key])
  );
}

/** Replays from memory: reading a big import back would double the time for which it holds the write lock. */
function addHistory(change: Change, topic: Topic, stored: StoredEntry[], fresh: IncomingEntry[]): void {
  const db = dbOf(change.context);
  const { now, student } = change.context;
  for (const entry of stored.filter(isPlaceholder)) removeEntry(change, topic, entry);
  const ids = insertEntries(db, topic.id, fresh, now);
  for (const id of ids) change.reversal.addedEntryIds.push(id);
  const history = [...stored.filter((entry) => !isPlaceholder(entry)), ...fresh].sort((a, b) => a.day - b.day);
  storeProgress(
    change.context,
    Object.assign(topic, {
      progress: replay(history, rulesFor(student, topic), topic.isKnown),
      lastEntryId: ids.at(-1) ?? 0,
    }),
  );
  change.touched.add(topic);
  change.stale.delete(topic);
}

function addRecords({ context, reversal }: Change, { pauses = [], batchKeys = [] }: Bundle): void {
  const db = dbOf(context);
  const { student } = context;
  const keyed = (all: Pause[]): Map<string, Pause> =>
    new Map(all.map((pause) => [`${pause.firstDay}-${pause.lastDay}`, pause]));
  const known = keyed(pausesOf(db, student.id, 0));
  for (const [key, pause] of keyed(pauses))
    if (!known.has(key)) reversal.addedPauseIds.push(insertPause(db, student.id, pause));
  for (const key of batchKeys) {
    const id = insertBatch(db, student.id, key);
    if (id !== undefined) reversal.addedBatchIds.push(id);
  }
}
