import type { StudyDay } from "../planning/points.js";
import { membershipsOf } from "../store/members.js";
import { accountsOf } from "../store/students.js";
import { studyDaysOf } from "../store/study-days.js";
import type { Account, Visit } from "./visit.js";

/** What is held about a student that no file may bring back, as it is earned or proved on a platform. */
export interface Records {
  accounts: Account[];
  groups: { title: string; name: string; shares: boolean }[];
  studyDays: StudyDay[];
}

export function recordsOf({ db, student }: Visit): Records {
  return {
    accounts: accountsOf(db, student.id),
    groups: membershipsOf(db, student.id),
    studyDays: studyDaysOf(db, student.id),
  };
}
