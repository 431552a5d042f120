import {
  classTestRows,
  deleteSheetResults,
  findResults,
  isSheetCorrected,
  resultRows,
} from "../../store/class-tests.js";
import type { Db } from "../../store/connection.js";
import { courseRows, findCourse, reviseCourse, switchVersion, teacherRows } from "../../store/courses.js";
import { endFollowings, followerRows } from "../../store/followers.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { CourseStep, Step } from "../core/journal.js";
import { findFollowing, isTeacher } from "./reach.js";

/** False where the course is no longer the caller's, or someone else has built on the step since. */
export function reverseCourseStep(context: StudentContext, step: CourseStep): boolean {
  const db = dbOf(context);
  const course = findCourse(db, step.courseId);
  const isContributor = step.kind === "version" && course?.isOpen && findFollowing(context, course.id)?.isActive;
  if (!course || !(step.kind === "result" || isContributor || isTeacher(context, course.id))) return false;
  switch (step.kind) {
    case "version":
      if (course.versionId !== step.to || (step.from === 0 && isInUse(db, course.id))) return false;
      if (step.from === 0) courseRows.remove(db, { id: course.id });
      else switchVersion(db, course, step.from, context.now);
      return true;
    case "code":
      if (course.code === step.to) courseRows.update(db, { id: course.id }, { code: step.from });
      return course.code === step.to;
    case "gradebook":
      if (isSheetCorrected(db, course.id, step.revision)) return false;
      deleteSheetResults(db, course.id, step.revision);
      for (const test of step.formerTests ?? []) classTestRows.save(db, test);
      reviseCourse(db, course.id);
      return true;
    case "result": {
      const test = classTestRows.find(db, { id: resultRows.find(db, { id: step.id })?.testId ?? 0 });
      if (course.isEnded || (test?.dueDay ?? Infinity) < context.today) return false;
      resultRows.update(db, { id: step.id }, { mark: step.former });
      return true;
    }
    case "test":
      if (
        findResults(db, { testId: step.testId }).size > 0 ||
        classTestRows.find(db, { id: step.testId })?.unnamed?.count
      )
        return false;
      classTestRows.remove(db, { id: step.testId });
      reviseCourse(db, course.id);
      return true;
  }
}

function isInUse(db: Db, courseId: number): boolean {
  const isSet = classTestRows.all(db, { courseId }).some(({ kind }) => kind !== "sheet");
  return isSet || findResults(db, { courseId }).size > 0 || teacherRows.all(db, { courseId }).length > 1;
}

/** The teacher's marks are not the student's doing, so they stay as they stand. */
export function reverseFollowing(context: StudentContext, { id, former }: Extract<Step, { kind: "following" }>): void {
  const db = dbOf(context);
  // An undo of an earlier leaving must not take back a teacher's removal.
  if (followerRows.find(db, { id })?.removedAtCode !== null) return;
  const { isActive = false, name = "", versionId = 0 } = former ?? {};
  if (!former && !resultRows.find(db, { followerId: id })) followerRows.remove(db, { id });
  followerRows.update(db, { id }, { isActive, name, versionId, revision: -1, news: null });
  if (!isActive) endFollowings(db, { id });
}
