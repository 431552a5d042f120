import type { StudyDay } from "../../planning/points.js";
import { earningDays } from "../../planning/points.js";
import { findCourse } from "../../store/courses.js";
import type { Follower } from "../../store/followers.js";
import { followerRows } from "../../store/followers.js";
import { membershipsOf } from "../../store/members.js";
import { accountsOf } from "../../store/students.js";
import { studyDaysOf } from "../../store/study-days.js";
import type { Account, StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";

/** What is held about a student that no file may bring back, as it is earned or proved on a platform. */
export interface Affiliations {
  accounts: Account[];
  groups: { title: string; name: string; shares: boolean }[];
  studyDays: Pick<StudyDay, "day" | "points" | "streak">[];
  courses: (Pick<Follower, "isActive" | "shares" | "sheetName" | "sheetId"> & { name: string; followedAs: string })[];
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
      .map(({ courseId, name, isActive, shares, sheetName, sheetId }) => ({
        name: findCourse(db, courseId)?.name ?? "",
        followedAs: name,
        isActive,
        shares,
        sheetName,
        sheetId,
      })),
  };
}
