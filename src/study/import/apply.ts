import { isDeepStrictEqual } from "node:util";
import type { Pause } from "../../planning/calendar.js";
import { ownPassMark, rulesFor } from "../../scheduling/pass-marks.js";
import { replay } from "../../scheduling/replay.js";
import { insertBatch } from "../../store/batches.js";
import { type Entry, historiesOf, insertEntries } from "../../store/history.js";
import { insertPause, pausesOf } from "../../store/students.js";
import { saveProgress } from "../../store/topics.js";
import {
  beginChange,
  type Change,
  checkMarkCount,
  commitChange,
  editSettings,
  isEmpty,
  markStale,
  removeEntry,
} from "../change.js";
import { putExam } from "../edit-exams.js";
import { planNextReminder } from "../reminders.js";
import { regrades } from "../settings.js";
import { allTopics, reload, type Topic, type Visit, write } from "../visit.js";
import type { Bundle, IncomingEntry, PortableSettings } from "./bundle.js";
import { isPlaceholder, unseenEntries } from "./entries.js";
import { type Manner, matchTopics } from "./match.js";

export interface Imported {
  /** Absent when there was nothing new. */
  changeId?: number;
  newTopics: number;
  newMarks: number;
  /** Marks that the student had already. */
  repeatedMarks: number;
  changedSettings: (keyof PortableSettings)[];
}

export interface ImportOptions {
  /** Flags the new topics as known already. */
  areKnown?: boolean;
  /** Finishes the sentence "Undone: …". */
  label?: string;
  manner?: Manner;
}

/** All of it is stored or none, what is there already is left out, and one `/undo` takes it back. */
export function importBundles(visit: Visit, bundles: readonly Bundle[], options: ImportOptions = {}): Imported {
  return write(visit, () => {
    const change = beginChange(visit);
    const { reversal } = change;
    const changedSettings = applySettings(change, Object.assign({}, ...bundles.map(({ settings }) => settings)));
    const tally = { newMarks: 0, repeatedMarks: 0 };
    for (const bundle of bundles) {
      addHistories(change, bundle, options, tally);
      addRecords(change, bundle);
      for (const exam of bundle.exams ?? []) putExam(change, exam);
    }
    const changeId = isEmpty(change) ? undefined : commitChange(change, options.label ?? "the import");
    if (changedSettings.length + reversal.addedPauseIds.length > 0) planNextReminder(visit);
    return { ...tally, changeId, newTopics: reversal.addedTopicIds.length, changedSettings };
  });
}

class Rehearsal extends Error {
  constructor(readonly imported: Imported) {
    super();
  }
}

/** Runs the import and rolls it back, so that a preview cannot differ from the real thing. */
export function rehearseImport(visit: Visit, bundles: readonly Bundle[]): Imported {
  try {
    return write(visit, () => {
      throw new Rehearsal(importBundles(visit, bundles));
    });
  } catch (error) {
    if (error instanceof Rehearsal) return error.imported;
    throw error;
  }
}

function applySettings(change: Change, given: Partial<PortableSettings>): (keyof PortableSettings)[] {
  const { visit } = change;
  const before = visit.student;
  // A subject that the file does not mention keeps its pass mark.
  const incoming = given.subjectPassMarks ?? [];
  const kept = before.subjectPassMarks.filter(
    ({ subject }) => !ownPassMark({ ...before, subjectPassMarks: incoming }, subject),
  );
  const settings = { ...given, subjectPassMarks: [...kept, ...incoming] };
  const keys = (Object.keys(settings) as (keyof PortableSettings)[]).filter(
    (key) => !isDeepStrictEqual(settings[key] ?? before[key], before[key]),
  );
  if (keys.length === 0) return keys;
  editSettings(change, Object.fromEntries(keys.map((key) => [key, settings[key]])));
  reload(visit);
  if (regrades(before, visit.student)) for (const topic of allTopics(visit)) markStale(change, topic);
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
  const histories = historiesOf(change.visit.db, change.visit.student.id);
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
function possibleCopies(stored: Entry[], incoming: IncomingEntry[]): Entry[] {
  const isFromFile = ({ source }: IncomingEntry): boolean => source === "import" || source === "baseline";
  const instants = new Set(incoming.map(({ recordedAt }) => recordedAt));
  const importedDays = new Set(incoming.filter(isFromFile).map(({ day }) => day));
  return stored.filter((entry) => isFromFile(entry) || instants.has(entry.recordedAt) || importedDays.has(entry.day));
}

/** A baseline would hide the student's own marks from replay, which is a loss when it only repeats where they led. */
function saysNothingNew(entry: IncomingEntry, { progress }: Topic, stored: Entry[]): boolean {
  if (entry.source !== "baseline" || !stored.some(({ source }) => source === "test" || source === "rating"))
    return false;
  return (
    isPlaceholder(entry) ||
    (["ease", "repetitions", "intervalDays", "dueDay"] as const).every((key) => entry.baseline[key] === progress?.[key])
  );
}

/** Replays from memory: reading a big import back would double the time for which it holds the write lock. */
function addHistory(change: Change, topic: Topic, stored: Entry[], fresh: IncomingEntry[]): void {
  const { db, now, student } = change.visit;
  for (const entry of stored.filter(isPlaceholder)) removeEntry(change, topic, entry);
  const ids = insertEntries(db, topic.id, fresh, now);
  for (const id of ids) change.reversal.addedEntryIds.push(id);
  const history = [...stored.filter((entry) => !isPlaceholder(entry)), ...fresh].sort((a, b) => a.day - b.day);
  saveProgress(
    db,
    Object.assign(topic, {
      progress: replay(history, rulesFor(student, topic), topic.isKnown),
      lastEntryId: ids.at(-1) ?? 0,
    }),
  );
  change.touched.add(topic);
  change.stale.delete(topic);
}

function addRecords({ visit, reversal }: Change, { pauses = [], batchKeys = [] }: Bundle): void {
  const { db, student } = visit;
  const keyed = (all: Pause[]): Map<string, Pause> =>
    new Map(all.map((pause) => [`${pause.firstDay}-${pause.lastDay}`, pause]));
  const known = keyed(pausesOf(db, student.id, 0));
  for (const [key, pause] of keyed(pauses))
    if (!known.has(key)) reversal.addedPauseIds.push(insertPause(db, student.id, pause));
  visit.calendar = undefined;
  for (const key of batchKeys) {
    const id = insertBatch(db, student.id, key);
    if (id !== undefined) reversal.addedBatchIds.push(id);
  }
}
