import { Refusal } from "../../core/refusal.js";
import { mergeStudyDays, type StudyDay } from "../../planning/points.js";
import { ownPassMark } from "../../scheduling/pass-marks.js";
import { clearChanges } from "../../store/changes.js";
import { insertMember, membershipsOf } from "../../store/members.js";
import { saveOutboxRow, waitingRowsOf } from "../../store/outbox.js";
import {
  accountsOf,
  deleteAccount,
  deleteStudent,
  findAccount,
  updateAccount,
  updateStudent,
} from "../../store/students.js";
import { saveStudyDay, studyDaysOf } from "../../store/study-days.js";
import { transact } from "../changes/transact.js";
import { CODE_MINUTES, issueCode, redeemCode } from "../conversation/codes.js";
import { displayName } from "../groups/group.js";
import { importBundles } from "../import/apply.js";
import { bundleOf } from "../import/bundle.js";
import { remindedAccount } from "../reminders/schedule.js";
import { type Account, actingOn, type StudentContext } from "./context.js";
import { dbOf } from "./database.js";

/** An account that has offered to be joined. */
export interface Invitation {
  accountId: number;
  platform: string;
  ownerName: string;
  expiresAt: number;
}

export function otherAccounts(context: StudentContext): Account[] {
  const db = dbOf(context);
  const { student, account } = context;
  return accountsOf(db, student.id).filter(({ id }) => id !== account.id);
}

export function offerLink(context: StudentContext, ownerName: string): string {
  return transact(context, () =>
    issueCode(context, { accountId: context.account.id, ownerName: displayName(ownerName) }),
  );
}

export function readInvitation(context: StudentContext, code: string): Invitation {
  const redeemed = redeemCode(context, code);
  const issuer = issuerFor(context, redeemed?.accountId ?? 0);
  return {
    accountId: issuer.id,
    platform: issuer.platform,
    ownerName: redeemed?.ownerName ?? "",
    expiresAt: redeemed?.expiresAt ?? 0,
  };
}

function issuerFor(context: StudentContext, accountId: number): Account {
  const db = dbOf(context);
  const { student, account } = context;
  const issuer = findAccount(db, accountId);
  if (!issuer)
    throw new Refusal(
      `That code is wrong, used, or over ${CODE_MINUTES} minutes old. On your other account, send:`,
      "/link",
    );
  const platforms = new Set([account, ...accountsOf(db, student.id)].map(({ platform }) => platform));
  if (accountsOf(db, issuer.studentId).some(({ platform }) => platforms.has(platform))) {
    throw new Refusal(
      "A student has one account on each platform, so a code is for use on the other one. This one is now spent.",
    );
  }
  return issuer;
}

/** Moves everything of the caller's to the student who made the code, whose settings stay. */
export function linkAccounts(context: StudentContext, { accountId, expiresAt }: Invitation): void {
  transact(context, () => {
    const db = dbOf(context);
    const { student: leaver } = context;
    const issuer = issuerFor(context, expiresAt > context.now ? accountId : 0);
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
      reminderMinute,
      reminderDays,
      remindersOn,
      lastRemindedDay,
    });

    const days: StudyDay[] = [...studyDaysOf(db, host.student.id), ...studyDaysOf(db, leaver.id)];
    for (const day of mergeStudyDays(days)) saveStudyDay(db, host.student.id, day);
    for (const member of membershipsOf(db, leaver.id)) insertMember(db, { ...member, studentId: host.student.id });
    for (const { id } of accountsOf(db, leaver.id)) updateAccount(db, id, { studentId: host.student.id });
    deleteStudent(db, leaver.id);
    // Its earlier changes were to topics that now hold the other account's marks too.
    clearChanges(db, host.student.id);

    remindThrough(context, takesReminders ? context.account.id : issuer.id);
  });
}

export function remindThrough(context: StudentContext, accountId: number): void {
  transact(context, () => {
    const db = dbOf(context);
    const { student } = context;
    const accounts = accountsOf(db, student.id);
    for (const { id } of accounts) updateAccount(db, id, { getsReminders: id === accountId });

    // What the other platform has yet to deliver comes this way instead.
    const { platform } = remindedAccount(context);
    for (const row of waitingRowsOf(db, student.id))
      saveOutboxRow(db, { ...row, platform, nextAttemptAt: row.meantForAt });
  });
}

/** The history stays with the caller, and the other account is a stranger again. */
export function unlinkAccounts(context: StudentContext): void {
  transact(context, () => {
    for (const { id } of otherAccounts(context)) deleteAccount(dbOf(context), id);
    remindThrough(context, context.account.id);
  });
}
