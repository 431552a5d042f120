import { flushLog } from "../../store/connection.js";
import { deleteStudent } from "../../store/students.js";
import { markCount } from "../changes/change.js";
import { transact } from "../changes/transact.js";
import { eraseNameFromBars } from "../groups/bars.js";
import type { StudentContext } from "./context.js";
import { dbOf } from "./database.js";
import { readTopicsAndCards } from "./records.js";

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
export function eraseStudent(context: StudentContext, studentId: number): boolean {
  const isErased = transact(
    context,
    () => {
      if (context.student.id !== studentId) return false;
      eraseNameFromBars(context);
      deleteStudent(dbOf(context), studentId);
      return true;
    },
    { isGuest: true },
  );
  if (isErased) flushLog(dbOf(context));
  return isErased;
}
