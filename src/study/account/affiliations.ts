import type { CourseContent } from "../../planning/course.js";
import type { StudyDay } from "../../planning/points.js";
import { earningDays } from "../../planning/points.js";
import { isoDate } from "../../scheduling/day.js";
import { classTestRows, findResults } from "../../store/class-tests.js";
import { findCourse } from "../../store/courses.js";
import type { Follower } from "../../store/followers.js";
import { followerRows } from "../../store/followers.js";
import { membershipsOf } from "../../store/members.js";
import { accountsOf } from "../../store/students.js";
import { studyDaysOf } from "../../store/study-days.js";
import type { Account, StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Markbook } from "../courses/markbook.js";
import { readMarkbook } from "../courses/markbook.js";
import { coursesInReach } from "../courses/reach.js";
import { courseContent } from "../courses/versions.js";

/** What is held about a student that no file may bring back, as it is earned or proved on a platform. */
export interface Affiliations {
  accounts: Account[];
  groups: { title: string; name: string; shares: boolean }[];
  studyDays: Pick<StudyDay, "day" | "points" | "streak">[];
  courses: (Pick<Follower, "isActive" | "shares" | "sheetName" | "sheetId"> & {
    name: string;
    followedAs: string;
    results: { test: string; date: string; mark: string }[];
  })[];
  teaching: { content: CourseContent; markbook: Markbook }[];
}

export function affiliationsOf(context: StudentContext): Affiliations {
  const db = dbOf(context);
  const { student } = context;
  return {
    accounts: accountsOf(db, student.id),
    groups: membershipsOf(db, student.id),
    studyDays: earningDays(studyDaysOf(db, student.id), context.today),
    courses: followerRows
      .all(db, { studentId: student.id })
      .map(({ id, courseId, name, isActive, shares, sheetName, sheetId }) => ({
        name: findCourse(db, courseId)?.name ?? "",
        followedAs: name,
        isActive,
        shares,
        sheetName,
        sheetId,
        results: [...findResults(db, { followerId: id })].flatMap(([testId, ofTest]) => {
          const [test, result] = [classTestRows.find(db, { id: testId }), ofTest.get(id)];
          return test && result ? { test: test.name, date: isoDate(test.day), mark: result.mark } : [];
        }),
      })),
    teaching: coursesInReach(context, "keeper", undefined).map((course) => ({
      content: courseContent(context, course),
      markbook: readMarkbook(context, course),
    })),
  };
}
