import { Refusal } from "../parsing/refusal.js";
import { mergeStudyDays, type StudyDay } from "../planning/points.js";
import { ownPassMark } from "../scheduling/pass-marks.js";
import { clearChanges } from "../store/changes.js";
import { insertMember, membershipsOf } from "../store/members.js";
import { saveParcel, waitingParcelsOf } from "../store/outbox.js";
import { accountsOf, deleteAccount, deleteStudent, findAccount, updateAccount } from "../store/students.js";
import { saveStudyDay, studyDaysOf } from "../store/study-days.js";
import { CODE_MINUTES, issueCode, redeemCode } from "./codes.js";
import { displayName } from "./groups/group.js";
import { importBundles } from "./import/apply.js";
import { bundleOf } from "./import/bundle.js";
import { planNextReminder, remindedAccount } from "./reminders.js";
import { settle } from "./settle.js";
import { type Account, beginVisit, patchStudent, reload, type Visit, write } from "./visit.js";

/** An account that has offered to be joined. */
export interface Invitation {
  accountId: number;
  platform: string;
  ownerName: string;
  expiresAt: number;
}

export function otherAccounts({ db, student, account }: Visit): Account[] {
  return accountsOf(db, student.id).filter(({ id }) => id !== account.id);
}

export function offerLink(visit: Visit, ownerName: string): string {
  return write(visit, () => issueCode(visit, { accountId: visit.account.id, ownerName: displayName(ownerName) }));
}

export function readInvitation(visit: Visit, code: string): Invitation {
  const redeemed = redeemCode(visit, code);
  const issuer = issuerFor(visit, redeemed?.accountId ?? 0);
  return {
    accountId: issuer.id,
    platform: issuer.platform,
    ownerName: redeemed?.ownerName ?? "",
    expiresAt: redeemed?.expiresAt ?? 0,
  };
}

function issuerFor({ db, student, account }: Visit, accountId: number): Account {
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
export function linkAccounts(visit: Visit, { accountId, expiresAt }: Invitation): void {
  write(visit, () => {
    const { db, study, student: leaver } = visit;
    const issuer = issuerFor(visit, expiresAt > visit.now ? accountId : 0);
    const host = beginVisit(study, issuer);
    const { settings, ...bundle } = bundleOf(visit);
    const subjectPassMarks = settings.subjectPassMarks.filter(({ subject }) => !ownPassMark(host.student, subject));
    importBundles(host, [{ ...bundle, settings: { subjectPassMarks } }], { manner: "joins" });

    // What the issuer never chose is not theirs to keep.
    const takesReminders = host.student.reminderMinute === null && settings.reminderMinute !== null;
    const { reminderMinute, reminderDays, remindersOn } = takesReminders ? settings : host.student;
    const lastRemindedDay = Math.max(host.student.lastRemindedDay ?? 0, leaver.lastRemindedDay ?? 0) || null;
    patchStudent(host, {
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

    reload(visit);
    settle(visit);
    remindThrough(visit, takesReminders ? visit.account.id : issuer.id);
  });
}

export function remindThrough(visit: Visit, accountId: number): void {
  write(visit, () => {
    const { db, now, student } = visit;
    const accounts = accountsOf(db, student.id);
    for (const { id } of accounts) updateAccount(db, id, { getsReminders: id === accountId, nextReminderAt: null });
    reload(visit);
    planNextReminder(visit);

    // What the other platform has yet to deliver comes this way instead.
    const { platform } = remindedAccount(visit);
    for (const parcel of waitingParcelsOf(db, student.id))
      saveParcel(db, { ...parcel, platform, nextAttemptAt: parcel.meantForAt });
    if (accounts.some(({ nextReminderAt }) => (nextReminderAt ?? Infinity) <= now))
      updateAccount(db, accountId, { nextReminderAt: now });
  });
}

/** The history stays with the caller, and the other account is a stranger again. */
export function unlinkAccounts(visit: Visit): void {
  write(visit, () => {
    for (const { id } of otherAccounts(visit)) deleteAccount(visit.db, id);
    remindThrough(visit, visit.account.id);
  });
}
