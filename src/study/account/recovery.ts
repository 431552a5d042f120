import { setTimeout as sleep } from "node:timers/promises";
import { isChangeLocked } from "../../store/server-lock.js";
import { findUnsettledAccounts } from "../../store/students.js";
import { canBlock, isLockedOut, lockedOutError } from "../../store/write-lock.js";
import { contextFor, type StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Services } from "../core/services.js";
import { LONGEST_CHANGE_MS, settleStudent } from "../core/transact.js";

export { settleStudent };

const PROBE_GAP_MS = 50;

/** Another process is storing a change of the student's in stages. False for one that was abandoned. */
export function isChangeUnderWay(context: StudentContext): boolean {
  const changeId = context.student.unsettledChangeId;
  return changeId !== null && isChangeLocked(dbOf(context), changeId);
}

/** Waits without blocking. What the context has read is out of date afterwards. */
export async function untilChangeEnds(context: StudentContext): Promise<void> {
  const deadline = performance.now() + LONGEST_CHANGE_MS;
  while (isChangeUnderWay(context)) {
    if (performance.now() > deadline) throw lockedOutError();
    await sleep(PROBE_GAP_MS);
  }
}

/** Finishes with every change that a kill has left partly stored. A process that may not block leaves those under way. */
export function settleAllStudents(services: Services): void {
  for (const account of findUnsettledAccounts(services.db)) {
    try {
      settleStudent(contextFor(services, account));
    } catch (error) {
      if (canBlock(services.db) || !isLockedOut(error)) throw error;
    }
  }
}
