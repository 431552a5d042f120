import { accountRows } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";

/** True the first time that a student types a mark where their group can read it. */
export function takeWarning(context: StudentContext): boolean {
  const { id, wasWarned } = context.account;
  if (id === 0 || wasWarned) return false;
  accountRows.update(dbOf(context), { id }, { wasWarned: true });
  return true;
}
