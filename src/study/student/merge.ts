import { mergeStudyDays, type StudyDay } from "../../planning/points.js";
import { ownPassMark } from "../../scheduling/pass-marks.js";
import { clearChanges } from "../../store/changes.js";
import { groupWithId } from "../../store/groups.js";
import { moveLoggedMessages } from "../../store/logged-messages.js";
import { insertMember, membershipsOf } from "../../store/members.js";
import { accountsOf, deleteStudent, updateAccount, updateStudent } from "../../store/students.js";
import { saveStudyDay, studyDaysOf } from "../../store/study-days.js";
import { moveCoursesTo } from "../courses/move.js";
import { isBarred, removeBarred } from "../groups/bars.js";
import { importBundles } from "../import/apply.js";
import { bundleOf } from "../import/bundle.js";
import { type Account, actingOn, type StudentContext } from "./context.js";
import { dbOf } from "./database.js";

/**
 * Moves everything of the caller's to the student who has the account `issuer`, and whose settings stay. Returns the
 * id of the account that should get the reminders. Call it inside a transaction.
 */
export function mergeStudentInto(context: StudentContext, issuer: Account): number {
  const db = dbOf(context);
  const { student: leaver } = context;
  const host = actingOn(context, issuer);
  const { settings, ...bundle } = bundleOf(context);
  const subjectPassMarks = settings.subjectPassMarks.filter(({ subject }) => !ownPassMark(host.student, subject));
  importBundles(host, [{ ...bundle, settings: { subjectPassMarks } }], { manner: "joins" });

  // What the issuer never chose is not theirs to keep.
  const takesReminders = host.student.reminderMinute === null && settings.reminderMinute !== null;
  const { reminderMinute, reminderDays, remindersOn } = takesReminders ? settings : host.student;
  const lastRemindedDay = Math.max(host.student.lastRemindedDay ?? 0, leaver.lastRemindedDay ?? 0) || null;
  updateStudent(db, host.student.id, {
    zone: host.student.zone ?? settings.zone,
    language: host.student.language ?? settings.language,
    reminderMinute,
    reminderDays,
    remindersOn,
    lastRemindedDay,
  });

  const days: StudyDay[] = [...studyDaysOf(db, host.student.id), ...studyDaysOf(db, leaver.id)];
  for (const day of mergeStudyDays(days)) saveStudyDay(db, host.student.id, day);
  for (const member of membershipsOf(db, leaver.id)) insertMember(db, { ...member, studentId: host.student.id });
  moveCoursesTo(context, host);
  for (const { id } of accountsOf(db, leaver.id)) updateAccount(db, id, { studentId: host.student.id });
  for (const { groupId } of membershipsOf(db, host.student.id)) {
    const group = groupWithId(db, groupId);
    if (group && isBarred(host, group)) removeBarred(host, group);
  }
  // Their marks have new ids, so an edit cannot correct them, but it must not log them again.
  moveLoggedMessages(db, leaver.id, host.student.id);
  deleteStudent(db, leaver.id);
  // Its earlier changes were to topics that now hold the other account's marks too.
  clearChanges(db, host.student.id);
  return takesReminders ? context.account.id : issuer.id;
}
