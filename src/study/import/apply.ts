import { isDeepStrictEqual } from "node:util";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import type { ColumnMapping } from "../../parsing/column-roles.js";
import type { Pause } from "../../planning/calendar.js";
import { mergeBySubject } from "../../scheduling/by-subject.js";
import { insertBatch } from "../../store/batches.js";
import { saveMapping } from "../../store/column-mappings.js";
import { insertPause, pausesOf } from "../../store/students.js";
import { type Change, editSettings, isEmpty, saveUndoStep } from "../changes/change.js";
import { transact } from "../changes/transact.js";
import { putExam } from "../exams/edit.js";
import { addPapers, unseenPapers } from "../papers/papers.js";
import { checkQuestionCount } from "../questions/bank.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { topicById } from "../student/records.js";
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
  return transact(context, (change) => importIn(change, bundles, options));
}

function importIn(change: Change, bundles: readonly Bundle[], options: ImportOptions): Imported {
  const { reversal } = change;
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
    saveMapping(dbOf(change.context), change.context.student.id, key, mapping);
  for (const bundle of bundles) {
    addHistories(change, bundle, options, tally);
    addRecords(change, bundle);
    addPapers(change, unseenPapers(change.context, bundle.papers ?? []));
    for (const exam of bundle.exams ?? []) putExam(change, exam);
  }
  if (tally.newQuestions > 0) checkQuestionCount(change.context);
  const newCards = reversal.addedTopicIds.filter((id) => topicById(change.context, id)?.kind === "card").length;
  const changeId = isEmpty(change) ? undefined : saveUndoStep(change, options.label ?? message("undo.label.import"));
  return {
    ...tally,
    changeId,
    newTopics: reversal.addedTopicIds.length - newCards,
    newCards,
    newPapers: reversal.addedPaperIds.length,
    changedSettings,
  };
}

/** Runs the import and rolls it back, so that a preview cannot differ from the real thing. */
export function rehearseImport(
  context: StudentContext,
  bundles: readonly Bundle[],
  options: ImportOptions = {},
): Imported {
  return transact(context, (change) => importIn(change, bundles, options), { isTrial: true });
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
