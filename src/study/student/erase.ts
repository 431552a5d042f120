import { flushLog } from "../../store/connection.js";
import { deleteStudent } from "../../store/students.js";
import { transact } from "../changes/transact.js";
import type { StudentContext } from "./context.js";
import { dbOf } from "./database.js";

/** False when the caller is no longer that student, so that an old button cannot erase a fresh start. */
export function eraseStudent(context: StudentContext, studentId: number): boolean {
  const isErased = transact(
    context,
    () => {
      if (context.student.id !== studentId) return false;
      deleteStudent(dbOf(context), studentId);
      return true;
    },
    { isGuest: true },
  );
  if (isErased) flushLog(dbOf(context));
  return isErased;
}
