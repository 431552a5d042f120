import { flushLog } from "../store/connection.js";
import { deleteStudent } from "../store/students.js";
import { reload, type Visit, writeAsGuest } from "./visit.js";

/** False when the caller is no longer that student, so that an old button cannot erase a fresh start. */
export function eraseStudent(visit: Visit, studentId: number): boolean {
  const isErased = writeAsGuest(visit, () => {
    if (visit.student.id !== studentId) return false;
    deleteStudent(visit.db, studentId);
    reload(visit);
    return true;
  });
  if (isErased) flushLog(visit.db);
  return isErased;
}
