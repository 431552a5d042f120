import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { type Course, courseRows, courseWithCode } from "../../store/courses.js";
import { randomCode } from "../conversation/codes.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { record } from "../core/journal.js";
import { transact, transactWithUndo } from "../core/transact.js";
import type { NewCourse } from "./create.js";
import { createCourse } from "./create.js";
import { runningCourse } from "./reach.js";
import type { CourseEdit } from "./versions.js";

/** What a code follows in `/start`. */
export const COURSE_WORD: string = "course_";

const CODE = /^([2-9A-Z]{4})[- ]?([2-9A-Z]{4})[- ]?([2-9A-Z]{4})$/;

export function setCourseCode(
  context: StudentContext,
  course: Course,
  choice: "keep" | "new" | "off",
): { code: string | null; changeId?: number } {
  const code = choice === "off" ? null : (choice === "keep" && course.code) || randomCode();
  if (code === course.code) return { code };
  return transactWithUndo(context, (change) => {
    courseRows.update(dbOf(context), { id: course.id }, { code });
    record(change, { kind: "course", edit: { kind: "code", courseId: course.id, from: course.code, to: code } });
    return { code, undoLabel: message("undo.label.course", { verb: "link", name: course.name }) };
  });
}

/** From a code or a whole link. Undefined for a text that could be a course's name. */
export function courseAtCode(context: StudentContext, text: string): Course | undefined {
  const [, linked, bare = ""] = /course_(\S+)|(.*)/.exec(text.trim().replace(/^.*(?=course_)/, "")) ?? [];
  const parts = CODE.exec((linked ?? bare).toUpperCase())?.slice(1);
  const course = parts && courseWithCode(dbOf(context), parts.join("-"));
  if (course && !course.isEnded) return course;
  if (linked || (parts && /-.*-/.test(bare))) throw new Refusal(message("course.link.bad"));
  return undefined;
}

export function createLinkedCourse(
  context: StudentContext,
  wanted: NewCourse,
  callerName: string,
): { edit: CourseEdit; code: string } {
  return transact(context, () => {
    const edit = createCourse(context, undefined, wanted, callerName);
    return { edit, code: setCourseCode(context, runningCourse(context, edit.courseId), "keep").code ?? "" };
  });
}
