import { mergeStudyDays, type StudyDay } from "../../planning/points.js";
import { withoutSubjects } from "../../scheduling/by-subject.js";
import { ownPassMark } from "../../scheduling/pass-marks.js";
import { changeRows } from "../../store/changes.js";
import { playerRows } from "../../store/games.js";
import { groupWithId } from "../../store/groups.js";
import { loggedMessageRows } from "../../store/logged-messages.js";
import { moveUploads } from "../../store/media.js";
import { insertMember, membershipsOf } from "../../store/members.js";
import { accountRows, accountsOf, retireStudent, studentRows } from "../../store/students.js";
import { saveStudyDay, studyDaysOf } from "../../store/study-days.js";
import { lockedOutError } from "../../store/write-lock.js";
import { type Account, actingOn, type StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readTopicsAndCards } from "../core/records.js";
import { settleStudent, transact } from "../core/transact.js";
import { markCount } from "../core/writes.js";
import { moveCoursesTo } from "../courses/move.js";
import { isBarred, removeBarred } from "../groups/bars.js";
import { importBundles } from "../import/apply.js";
import { readStudentRecords, readWholeTopic } from "../import/bundle.js";

/**
 * Moves everything of the caller's to the student who has the account `issuer`, and whose settings stay. Topics are
 * copied in stages. The last stage is `finish`, whose argument moves the rest and returns the account to remind.
 */
export function mergeStudentInto(context: StudentContext, issuer: Account, finish: (move: () => number) => void): void {
  const host = actingOn(context, issuer);
  settleStudent(host);
  const readState = (): string =>
    `${markCount(context)} ${changeRows.find(dbOf(context), { studentId: context.student.id })?.id}`;
  const [state, { settings, ...bundle }] = [readState(), readStudentRecords(context)];
  const topics = readTopicsAndCards(context, "with archived").map((topic) => readWholeTopic(context, topic));
  const subjectPassMarks = settings.subjectPassMarks.filter(({ subject }) => !ownPassMark(host.student, subject));
  const targetGrades = withoutSubjects(settings.targetGrades, host.student.targetGrades);
  transact(host, () => {
    importBundles(host, [{ ...bundle, topics, settings: { subjectPassMarks, targetGrades } }], { manner: "joins" });
    transact(context, () => {
      if (readState() !== state) throw lockedOutError();
      finish(() => moveTheRest(context, host));
    });
  });
}

function moveTheRest(context: StudentContext, host: StudentContext): number {
  const db = dbOf(context);
  const { student: leaver } = context;

  // What the issuer never chose is not theirs to keep.
  const takesReminders = host.student.reminderMinute === null && leaver.reminderMinute !== null;
  const { reminderMinute, reminderDays, remindersOn } = takesReminders ? leaver : host.student;
  const lastRemindedDay = Math.max(host.student.lastRemindedDay ?? 0, leaver.lastRemindedDay ?? 0) || null;
  studentRows.update(
    db,
    { id: host.student.id },
    {
      zone: host.student.zone ?? leaver.zone,
      language: host.student.language ?? leaver.language,
      reminderMinute,
      reminderDays,
      remindersOn,
      lastRemindedDay,
    },
  );

  const days: StudyDay[] = [...studyDaysOf(db, host.student.id), ...studyDaysOf(db, leaver.id)];
  for (const day of mergeStudyDays(days)) saveStudyDay(db, host.student.id, day);
  for (const member of membershipsOf(db, leaver.id)) insertMember(db, { ...member, studentId: host.student.id });
  moveCoursesTo(context, host);
  playerRows.update(db, { studentId: leaver.id }, { studentId: host.student.id });
  moveUploads(db, leaver.id, host.student.id);
  for (const { id } of accountsOf(db, leaver.id)) accountRows.update(db, { id }, { studentId: host.student.id });
  for (const { groupId } of membershipsOf(db, host.student.id)) {
    const group = groupWithId(db, groupId);
    if (group && isBarred(host, group)) removeBarred(host, group);
  }
  // Their marks have new ids, so an edit cannot correct them, but it must not log them again.
  loggedMessageRows.update(db, { studentId: leaver.id }, { studentId: host.student.id });
  retireStudent(db, leaver.id);
  // Its earlier changes were to topics that now hold the other account's marks too.
  changeRows.remove(db, { studentId: host.student.id });
  return takesReminders ? context.account.id : host.account.id;
}
