import { flushLog } from "../../store/connection.js";
import { retireStudent } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { dbOf, purgeLeftovers } from "../core/database.js";
import { readTopicsAndCards } from "../core/records.js";
import { transact } from "../core/transact.js";
import { markCount } from "../core/writes.js";
import { eraseNameFromBars } from "../groups/bars.js";

/** What erasing a student would take. */
export interface StoredData {
  studentId: number;
  topicCount: number;
  markCount: number;
}

/** Undefined for someone who has stored nothing. */
export function storedDataOf(context: StudentContext): StoredData | undefined {
  const studentId = context.student.id;
  if (studentId === 0) return undefined;
  return { studentId, topicCount: readTopicsAndCards(context, "with archived").length, markCount: markCount(context) };
}

/** False when the caller is no longer that student, so that an old button cannot erase a fresh start. */
export async function eraseStudent(context: StudentContext, studentId: number): Promise<boolean> {
  const isErased = transact(
    context,
    () => {
      if (context.student.id !== studentId) return false;
      eraseNameFromBars(context);
      retireStudent(dbOf(context), studentId);
      return true;
    },
    { isGuest: true },
  );
  if (!isErased) return false;
  await purgeLeftovers(context);
  flushLog(dbOf(context));
  return true;
}
