import { deleteClassTest } from "../../store/class-tests.js";
import { deleteCourse, findCourse, reviseCourse, switchVersion, updateCourse } from "../../store/courses.js";
import { deleteFollower, type Follower, updateFollower } from "../../store/followers.js";
import { deleteGivenMarks } from "../../store/given-marks.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { isOwner } from "./reach.js";

/** What an owner did to a course. */
export type CourseStep = { courseId: number } & (
  | { kind: "version"; from: number; to: number }
  | { kind: "code"; from: string | null; to: string | null }
  | { kind: "gradebook"; revision: number }
  | { kind: "test"; testId: number }
);

/** `former` is absent where the student had never followed. */
export interface FollowingStep {
  id: number;
  former?: Follower;
}

/** False where the course is no longer the caller's, or another owner has changed it since. */
export function reverseCourseStep(context: StudentContext, step: CourseStep): boolean {
  const db = dbOf(context);
  const course = findCourse(db, step.courseId);
  if (!course || !isOwner(context, course)) return false;
  switch (step.kind) {
    case "version":
      if (course.versionId !== step.to) return false;
      if (step.from === 0) deleteCourse(db, course.id);
      else switchVersion(db, course, step.from, context.now);
      return true;
    case "code":
      if (course.code === step.to) updateCourse(db, course.id, { code: step.from });
      return course.code === step.to;
    case "gradebook":
      deleteGivenMarks(db, course.id, step.revision);
      reviseCourse(db, course.id);
      return true;
    case "test":
      deleteClassTest(db, step.testId);
      return true;
  }
}

export function reverseFollowing(context: StudentContext, { id, former }: FollowingStep): void {
  if (!former) deleteFollower(dbOf(context), id);
  else {
    // Consent to be named, and the owners' match, are as they stand now.
    const { shares: _, sheetName: __, sheetId: ___, ...rest } = former;
    updateFollower(dbOf(context), id, { ...rest, ...(!former.isActive && { shares: false }) });
  }
}
