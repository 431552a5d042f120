import { classTestRows, classTestsSince, takerCount } from "../../store/class-tests.js";
import type { Db } from "../../store/connection.js";
import { courseRows, findCourse, reviseCourse, switchVersion } from "../../store/courses.js";
import { followerNames, followerRows } from "../../store/followers.js";
import { deleteGivenMarks, marksGivenTo } from "../../store/given-marks.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { CourseStep, Step } from "../core/journal.js";
import { isOwner } from "./reach.js";

/** False where the course is no longer the caller's, or someone else has built on the step since. */
export function reverseCourseStep(context: StudentContext, step: CourseStep): boolean {
  const db = dbOf(context);
  const course = findCourse(db, step.courseId);
  if (!course || !isOwner(context, course)) return false;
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
      deleteGivenMarks(db, course.id, step.revision);
      reviseCourse(db, course.id);
      return true;
    case "test":
      if (takerCount(db, step.testId) > 0) return false;
      classTestRows.remove(db, { id: step.testId });
      return true;
  }
}

function isInUse(db: Db, courseId: number): boolean {
  return (
    classTestsSince(db, courseId, 0).length > 0 ||
    followerNames(db, courseId).some(({ id }) => marksGivenTo(db, id).size > 0)
  );
}

/** The teacher's marks and match are not the student's doing, so they stay as they stand. */
export function reverseFollowing(context: StudentContext, { id, former }: Extract<Step, { kind: "following" }>): void {
  const db = dbOf(context);
  if (!former && marksGivenTo(db, id).size === 0) followerRows.remove(db, { id });
  else {
    const { isActive = false, name = "", versionId = 0 } = former ?? {};
    followerRows.update(
      db,
      { id },
      {
        isActive,
        name,
        versionId,
        revision: -1,
        news: null,
        ...(!isActive && { shares: false }),
      },
    );
  }
}
