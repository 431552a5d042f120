import { isDeepStrictEqual } from "node:util";
import { checkTopicCount } from "../../core/limits.js";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import type { ColumnMapping } from "../../parsing/column-roles.js";
import type { Pause } from "../../planning/calendar.js";
import { mergeBySubject } from "../../scheduling/by-subject.js";
import { batchRows } from "../../store/batches.js";
import { saveMapping } from "../../store/column-mappings.js";
import { withScratchCopy } from "../../store/scratch.js";
import { pauseRows, pausesOf } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { actingOn } from "../core/context.js";
import { dbOf, servicesOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { inStages, record } from "../core/journal.js";
import { allPapers, cardTotals, readTopics } from "../core/records.js";
import { transactWithUndo } from "../core/transact.js";
import { editSettings } from "../core/writes.js";
import { putExam } from "../exams/edit.js";
import { addPapers, unseenPapers } from "../papers/papers.js";
import { checkQuestionCount } from "../questions/bank.js";
import type { Bundle, PortableSettings } from "./bundle.js";
import type { HistoryOptions, Tally } from "./histories.js";
import { addHistories } from "./histories.js";

export interface Imported extends Tally {
  /** Absent when there was nothing new. */
  changeId?: number;
  /** Without the cards. */
  newTopics: number;
  newCards: number;
  newPapers: number;
  changedSettings: (keyof PortableSettings)[];
}

export interface ImportOptions extends HistoryOptions {
  /** What its undo step says that it did. */
  label?: Message;
  /** To be remembered, by the key of a table's headings. */
  mappings?: Record<string, ColumnMapping>;
}

/** All of it is stored or none, what is there already is left out, and one `/undo` takes it back. */
export function importBundles(
  context: StudentContext,
  bundles: readonly Bundle[],
  options: ImportOptions = {},
): Imported {
  for (const { topics } of bundles) checkTopicCount(topics.length);
  return transactWithUndo(context, (change) => inStages(change, () => importIn(change, bundles, options)));
}

function importIn(
  change: Change,
  bundles: readonly Bundle[],
  options: ImportOptions,
): Imported & { undoLabel: Message } {
  const { context } = change;
  const countAll = (): [topics: number, cards: number, papers: number] => [
    readTopics(context, "with archived").length,
    cardTotals(context).cardCount,
    allPapers(context).length,
  ];
  const [topicsBefore, cardsBefore, papersBefore] = countAll();
  const changedSettings = applySettings(change, Object.assign({}, ...bundles.map(({ settings }) => settings)));
  const tally: Tally = {
    newMarks: 0,
    repeatedMarks: 0,
    repeatedTopics: 0,
    differing: [],
    replacedMarks: 0,
    newQuestions: 0,
    corrections: [],
  };
  for (const [key, mapping] of Object.entries(options.mappings ?? {}))
    change.lastWrites.push(() => saveMapping(dbOf(context), context.student.id, key, mapping));
  const addedEntryIds = new Set<number>();
  for (const bundle of bundles) {
    addHistories(change, bundle, options, tally, addedEntryIds);
    addRecords(change, bundle);
    addPapers(change, unseenPapers(context, bundle.papers ?? []));
    for (const exam of bundle.exams ?? []) putExam(change, exam);
  }
  if (tally.newQuestions > 0) checkQuestionCount(context);
  const [topics, cards, papers] = countAll();
  const counts = { newTopics: topics - topicsBefore, newCards: cards - cardsBefore, newPapers: papers - papersBefore };
  return { ...tally, ...counts, changedSettings, undoLabel: options.label ?? message("undo.label.import") };
}

/** Runs the import on a copy of the student's rows, so that a preview takes no lock and cannot differ from the real thing. */
export function rehearseImport(
  context: StudentContext,
  bundles: readonly Bundle[],
  options: ImportOptions = {},
): Imported {
  return withScratchCopy(dbOf(context), context.student.id, (db) =>
    importBundles(actingOn(context, context.owner, { ...servicesOf(context), db }), bundles, options),
  );
}

function applySettings(change: Change, given: Partial<PortableSettings>): (keyof PortableSettings)[] {
  const { context } = change;
  const before = context.student;
  // A subject that the file does not mention keeps what it has.
  const settings = {
    ...given,
    subjectPassMarks: mergeBySubject(before.subjectPassMarks, given.subjectPassMarks ?? []),
    targetGrades: mergeBySubject(before.targetGrades, given.targetGrades ?? []),
    gradeChoices: mergeBySubject(before.gradeChoices, given.gradeChoices ?? []),
  };
  const keys = (Object.keys(settings) as (keyof PortableSettings)[]).filter(
    (key) => !isDeepStrictEqual(settings[key] ?? before[key], before[key]),
  );
  if (keys.length === 0) return keys;
  editSettings(change, Object.fromEntries(keys.map((key) => [key, settings[key]])));
  return keys;
}

function addRecords(change: Change, { pauses = [], batchKeys = [] }: Bundle): void {
  const { context } = change;
  const db = dbOf(context);
  const { student } = context;
  const keyed = (all: Pause[]): Map<string, Pause> =>
    new Map(all.map((pause) => [`${pause.firstDay}-${pause.lastDay}`, pause]));
  const known = keyed(pausesOf(db, student.id, 0));
  for (const [key, pause] of keyed(pauses))
    if (!known.has(key)) record(change, { kind: "pause", id: pauseRows.save(db, { studentId: student.id, ...pause }) });
  for (const key of batchKeys) {
    const id = batchRows.insertIfNew(db, { studentId: student.id, key });
    if (id !== undefined) record(change, { kind: "batch", id });
  }
}
