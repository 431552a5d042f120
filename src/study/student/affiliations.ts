import type { StudyDay } from "../../planning/points.js";
import { membershipsOf } from "../../store/members.js";
import { accountsOf } from "../../store/students.js";
import { studyDaysOf } from "../../store/study-days.js";
import type { Account, StudentContext } from "./context.js";
import { dbOf } from "./database.js";

/** What is held about a student that no file may bring back, as it is earned or proved on a platform. */
export interface Affiliations {
  accounts: Account[];
  groups: { title: string; name: string; shares: boolean }[];
  studyDays: StudyDay[];
}

export function affiliationsOf(context: StudentContext): Affiliations {
  const db = dbOf(context);
  const { student } = context;
  return {
    accounts: accountsOf(db, student.id),
    groups: membershipsOf(db, student.id),
    studyDays: studyDaysOf(db, student.id),
  };
}
