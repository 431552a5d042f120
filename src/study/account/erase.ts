import { flushLog } from "../../store/connection.js";
import { courseRows } from "../../store/courses.js";
import { followerCount } from "../../store/followers.js";
import { retireStudent } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { dbOf, purgeLeftovers } from "../core/database.js";
import { noteErasure } from "../core/events.js";
import { readTopicsAndCards } from "../core/records.js";
import { transact } from "../core/transact.js";
import { markCount } from "../core/writes.js";
import { readMarkbook } from "../courses/markbook.js";
import { listSoleCourses } from "../courses/teachers.js";
import { releaseAllQuestions } from "../courses/withheld.js";
import { eraseNameFromBars } from "../groups/bars.js";

/** What erasing a student would take. */
export interface StoredData {
  studentId: number;
  topicCount: number;
  markCount: number;
  /** Those that nobody else teaches, which go too. */
  courses: { name: string; followerCount: number; testCount: number }[];
}

/** Undefined for someone who has stored nothing. */
export function storedDataOf(context: StudentContext): StoredData | undefined {
  const studentId = context.student.id;
  if (studentId === 0) return undefined;
  const db = dbOf(context);
  const courses = listSoleCourses(context).map((course) => ({
    name: course.label ?? course.name,
    followerCount: followerCount(db, course.id),
    testCount: readMarkbook(context, course).tests.length,
  }));
  return {
    studentId,
    topicCount: readTopicsAndCards(context, "with archived").length,
    markCount: markCount(context),
    courses,
  };
}

/** False when the caller is no longer that student, so that an old button cannot erase a fresh start. */
export async function eraseStudent(context: StudentContext, studentId: number): Promise<boolean> {
  const isErased = transact(
    context,
    () => {
      if (context.student.id !== studentId) return false;
      eraseNameFromBars(context);
      for (const { id } of listSoleCourses(context)) {
        releaseAllQuestions(context, id);
        courseRows.remove(dbOf(context), { id });
      }
      noteErasure(context);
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
