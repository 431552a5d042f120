import { findUnsettledAccounts } from "../../store/students.js";
import { canBlock, isLockedOut } from "../../store/write-lock.js";
import { contextFor } from "../core/context.js";
import type { Services } from "../core/services.js";
import { settleStudent } from "../core/transact.js";

export { settleStudent };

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
