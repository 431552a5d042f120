import type { Message } from "../../core/message.js";
import { encodeMessage } from "../../core/message.js";
import { changeRows, saveChange } from "../../store/changes.js";
import { lockChange } from "../../store/server-lock.js";
import { insertAccount, insertStudent, studentRows } from "../../store/students.js";
import { inTransaction } from "../../store/transactions.js";
import { canBlock } from "../../store/write-lock.js";
import { CACHE } from "./cached-read.js";
import type { StudentContext } from "./context.js";
import { actingOn } from "./context.js";
import { dbOf, servicesOf } from "./database.js";
import { storeEvent } from "./events.js";
import type { Change } from "./journal.js";
import { replayStale } from "./journal.js";
import { reverseChange } from "./reverse.js";

export interface TransactOptions {
  /** Stores nothing about a caller who is not yet a student, such as a group's admin. */
  isGuest?: boolean;
}

/** This is several times the longest change that a student within the limits can make. */
export const LONGEST_CHANGE_MS: number = 50_000;

/**
 * The one way to change things. All of `work` is stored, once for its event, or none of it is. Whatever depends on
 * what it changed is then brought up to date. Inside another, it is part of that one's change.
 */
export function transact<T>(
  context: StudentContext,
  work: (change: Change) => T,
  { isGuest }: TransactOptions = {},
): T {
  const open = context[CACHE].get(transact) as Change | undefined;
  if (open) return work(open);
  const db = dbOf(context);
  const change: Change = { context, steps: [], isEmpty: true, stale: new Set(), reviewedIds: [], lastWrites: [] };
  context[CACHE].set(transact, change);
  try {
    return inTransaction(db, () => {
      if (context.student.id === 0 && !isGuest) enrol(context);
      const followUps = servicesOf(context).followUps.map((begin) => begin(context));
      const result = work(change);
      storeEvent(context);
      if (context.student.id === 0) return result;
      replayStale(change);
      for (const write of change.lastWrites) write();
      if (change.rowId) changeRows.remove(db, { id: change.rowId });
      if (change.unlock) studentRows.update(db, { id: context.student.id }, { unsettledChangeId: null });
      for (const followUp of followUps) followUp();
      return result;
    });
  } finally {
    context[CACHE].delete(transact);
    change.unlock?.();
    if (change.unlock && !isSettling.has(context)) settleStudent(context);
  }
}

/** The same, and unless it changed nothing, one `/undo` takes it back. `undoLabel` says what it did. */
export function transactWithUndo<T extends { undoLabel: Message } | undefined>(
  context: StudentContext,
  work: (change: Change) => T,
  options?: TransactOptions,
): T & ({ changeId?: number } | undefined) {
  const save = (change: Change): T => {
    const result = work(change);
    replayStale(change);
    if (!result || change.isEmpty || context.student.id === 0) return result;
    const { steps, reviewedIds, rowId } = change;
    const reward = reviewedIds.length > 0 && servicesOf(context).reward(context, reviewedIds.splice(0));
    const reversal = JSON.stringify([...steps.splice(0), ...(reward ? [reward] : [])]);
    const row = {
      studentId: context.student.id,
      label: encodeMessage(result.undoLabel),
      reversal,
      madeAt: context.now,
    };
    Object.assign(change, { rowId: undefined, isEmpty: true });
    return Object.assign(result, { changeId: saveChange(dbOf(context), row, rowId) });
  };
  return transact(context, save, options) as never;
}

const isSettling = new WeakSet<StudentContext>();

/** Waits for a change of the student's that is being stored in stages, and reverses one that was cut short. */
export function settleStudent(asked: StudentContext): void {
  const changeId = asked.student.unsettledChangeId;
  if (changeId === null) return;
  const unlock = lockChange(dbOf(asked), changeId, canBlock(dbOf(asked)) ? LONGEST_CHANGE_MS : 0);
  // This has a context of its own, so that it does not use up the request's event.
  const context = actingOn(asked, asked.owner);
  isSettling.add(context);
  try {
    transact(context, (change) => {
      if (context.student.unsettledChangeId !== changeId) return;
      change.unlock = () => undefined;
      reverseChange(change, changeId, [], true);
    });
  } finally {
    unlock();
  }
}

function enrol(context: StudentContext): void {
  const { student, account } = context;
  insertAccount(dbOf(context), { ...account, studentId: insertStudent(dbOf(context), student).id });
}
