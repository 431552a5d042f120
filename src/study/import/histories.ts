import { LIMITS } from "../../core/limits.js";
import type { Day } from "../../scheduling/day.js";
import type { Mark } from "../../scheduling/mark.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { replay } from "../../scheduling/replay.js";
import { historyOf, insertEntries, type StoredEntry } from "../../store/history.js";
import type { Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { betweenStages, endStageIfDue, record } from "../core/journal.js";
import { readTopicsAndCards } from "../core/records.js";
import { storeProgress } from "../core/replay.js";
import { checkMarkCount, inBatches, markCount, removeEntry } from "../core/writes.js";
import type { Correction, Manner } from "../questions/bank.js";
import { addQuestions } from "../questions/bank.js";
import type { Bundle, IncomingEntry } from "./bundle.js";
import { isPlaceholder, outdatedEntries, unseenEntries } from "./entries.js";
import { matchTopics } from "./match.js";

export interface Difference {
  topic: string;
  day: Day;
  before: Mark;
  now: Mark;
}

export interface Tally {
  newMarks: number;
  /** Marks that the student had already. */
  repeatedMarks: number;
  /** The same, of topics that came with no marks. */
  repeatedTopics: number;
  /** Marks from an earlier file that this one corrects, and that were kept. */
  differing: Difference[];
  replacedMarks: number;
  newQuestions: number;
  /** Cards and questions that the student has, and that the file has otherwise. */
  corrections: Correction[];
}

export interface HistoryOptions {
  /** Flags the new topics as known already. */
  areKnown?: boolean;
  manner?: Manner;
  /** Removes the marks that differ. */
  replaces?: boolean;
}

const countMarks = (entries: readonly IncomingEntry[]): number =>
  entries.filter(({ source }) => source !== "baseline").length;

/** `addedIds` holds the entries of this import, so that one of its files replaces nothing from another. */
export function addHistories(
  change: Change,
  bundle: Bundle,
  options: HistoryOptions,
  tally: Tally,
  addedIds: Set<number>,
): void {
  let total = markCount(change.context);
  const mostMarks = bundle.isOwn || options.manner === "joins" ? LIMITS.allMarks : LIMITS.marks;
  const formerIds = new Set(
    betweenStages(change, () => readTopicsAndCards(change.context, "with archived")).map(({ id }) => id),
  );
  const manner = options.manner ?? (bundle.correctsWording ? "corrects" : "fills in");

  for (const [{ entries, questions }, topic] of matchTopics(change, bundle, manner, options.areKnown ?? false)) {
    if (questions) {
      const revised = addQuestions(change, topic, questions, bundle.isLaterPart ? "continues" : manner);
      if (topic.kind === "topic") tally.newQuestions += revised.addedIds.length;
      tally.corrections.push(...revised.corrected);
    }
    endStageIfDue(change);
    const stored = formerIds.has(topic.id) ? historyOf(dbOf(change.context), topic.id) : [];
    const comparable = options.manner === "joins" ? possibleCopies(stored, entries) : stored;
    const rules = bundle.isOwn || manner === "joins" ? undefined : rulesFor(change.context.student, topic);
    const fresh = unseenEntries(comparable, entries, rules).filter((entry) => !saysNothingNew(entry, topic, stored));
    const added = countMarks(fresh);
    tally.newMarks += added;
    tally.repeatedMarks += countMarks(entries) - added;
    total += added;
    if (added > 0) checkMarkCount(total, mostMarks);
    if (formerIds.has(topic.id) && entries.length === 0 && !(questions && topic.kind === "topic"))
      tally.repeatedTopics++;

    const outdated =
      options.manner === "joins" ? [] : outdatedEntries(stored, entries).filter(({ id }) => !addedIds.has(id));
    const replaced = options.replaces ? outdated : [];
    if (!options.replaces) tally.differing.push(...differences(topic, outdated, fresh));
    tally.replacedMarks += replaced.length;
    for (const entry of replaced) removeEntry(change, topic, entry);
    const kept = stored.filter((entry) => !replaced.includes(entry));
    for (const id of fresh.length > 0 ? addHistory(change, topic, kept, fresh) : []) addedIds.add(id);
  }
}

function differences(topic: Topic, outdated: StoredEntry[], fresh: IncomingEntry[]): Difference[] {
  const byDay = new Map(outdated.length > 0 ? fresh.map((entry) => [entry.day, entry]) : []);
  return outdated.flatMap((entry) => {
    const newer = byDay.get(entry.day);
    return "mark" in entry && newer && "mark" in newer
      ? { topic: topic.name, day: entry.day, before: entry.mark, now: newer.mark }
      : [];
  });
}

/** Between one student's two accounts, equal marks are two marks, unless a file carried one of them across. */
function possibleCopies(stored: StoredEntry[], incoming: IncomingEntry[]): StoredEntry[] {
  const isFromFile = ({ source }: IncomingEntry): boolean => source !== "test" && source !== "rating";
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

/** Returns the new entries' ids. It replays from memory, as reading a big import back would double its time. */
function addHistory(change: Change, topic: Topic, stored: StoredEntry[], fresh: IncomingEntry[]): number[] {
  const db = dbOf(change.context);
  const { now, student } = change.context;
  for (const entry of stored.filter(isPlaceholder)) removeEntry(change, topic, entry);
  const ids = [...inBatches(fresh)].flatMap((batch) => {
    const addedIds = insertEntries(db, topic.id, batch, now);
    record(change, { kind: "entries", topicIds: [topic.id], addedIds });
    return addedIds;
  });
  const history = [...stored.filter((entry) => !isPlaceholder(entry)), ...fresh].sort((a, b) => a.day - b.day);
  storeProgress(
    change.context,
    Object.assign(topic, {
      progress: replay(history, rulesFor(student, topic), topic.isKnown),
      lastEntryId: ids.at(-1) ?? 0,
    }),
  );
  change.stale.delete(topic);
  return ids;
}
