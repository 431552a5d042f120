import type { Day } from "../../scheduling/day.js";
import type { Mark } from "../../scheduling/mark.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { replay } from "../../scheduling/replay.js";
import { historiesOf, insertEntries, type StoredEntry } from "../../store/history.js";
import { type Change, checkMarkCount, removeEntry } from "../changes/change.js";
import type { Correction, Manner } from "../questions/bank.js";
import { addQuestions } from "../questions/bank.js";
import type { Topic } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { readTopicsAndCards } from "../student/records.js";
import { storeProgress } from "../student/refresh.js";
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

export function addHistories(change: Change, bundle: Bundle, options: HistoryOptions, tally: Tally): void {
  const histories = historiesOf(dbOf(change.context), change.context.student.id);
  let total = [...histories.values()].reduce((sum, entries) => sum + countMarks(entries), 0);
  const formerIds = new Set(readTopicsAndCards(change.context, "with archived").map(({ id }) => id));
  const manner = options.manner ?? (bundle.correctsWording ? "corrects" : "fills in");
  const justImported = new Set(change.reversal.addedEntryIds);
  for (const [{ entries, questions }, topic] of matchTopics(change, bundle, manner, options.areKnown ?? false)) {
    if (questions) {
      const { addedIds, corrected } = addQuestions(change, topic, questions, manner);
      if (topic.kind === "topic") tally.newQuestions += addedIds.length;
      tally.corrections.push(...corrected);
    }
    const stored = histories.get(topic.id) ?? [];
    const comparable = options.manner === "joins" ? possibleCopies(stored, entries) : stored;
    const fresh = unseenEntries(comparable, entries).filter((entry) => !saysNothingNew(entry, topic, stored));
    const added = countMarks(fresh);
    tally.newMarks += added;
    tally.repeatedMarks += countMarks(entries) - added;
    total += added;
    checkMarkCount(total);
    if (formerIds.has(topic.id) && entries.length === 0 && !(questions && topic.kind === "topic"))
      tally.repeatedTopics++;

    const outdated =
      options.manner === "joins" ? [] : outdatedEntries(stored, entries).filter(({ id }) => !justImported.has(id));
    const replaced = options.replaces ? outdated : [];
    if (!options.replaces) tally.differing.push(...differences(topic, outdated, fresh));
    tally.replacedMarks += replaced.length;
    for (const entry of replaced) removeEntry(change, topic, entry);
    if (fresh.length > 0)
      addHistory(
        change,
        topic,
        stored.filter((entry) => !replaced.includes(entry)),
        fresh,
      );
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
