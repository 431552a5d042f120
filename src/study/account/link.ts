import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { outboxRows, saveOutboxRow } from "../../store/outbox.js";
import { accountRows, accountsOf } from "../../store/students.js";
import { CODE_MINUTES, issueCode, redeemCode } from "../conversation/codes.js";
import { draftsOf } from "../conversation/drafts.js";
import type { Account, StudentContext } from "../core/context.js";
import { dbOf, purgeLeftovers } from "../core/database.js";
import { transact } from "../core/transact.js";
import { displayName } from "../groups/group.js";
import { remindedAccount } from "../reminders/schedule.js";
import { mergeStudentInto } from "./merge.js";

/** An account that has offered to be joined. */
interface Invitation {
  accountId: number;
  platform: string;
  /** Empty for a name with nothing visible in it. */
  ownerName: string;
  expiresAt: number;
}

/** An invitation that waits for the caller's yes or no. */
export interface OpenInvitation extends Pick<Invitation, "platform" | "ownerName"> {
  draftId: number;
}

export interface LinkCode {
  code: string;
  minutes: number;
}

export interface LinkedAccounts {
  /** Empty for a student with one account. */
  others: Account[];
  reminded: Account;
  isRemindedHere: boolean;
}

export type InvitationAnswer = { outcome: "linked"; accounts: LinkedAccounts } | { outcome: "declined" | "closed" };

const invitations = draftsOf<Invitation>("link");

export function otherAccounts(context: StudentContext): Account[] {
  return accountsOf(dbOf(context), context.student.id).filter(({ id }) => id !== context.account.id);
}

export function linkedAccounts(context: StudentContext): LinkedAccounts {
  const reminded = remindedAccount(context);
  return { others: otherAccounts(context), reminded, isRemindedHere: reminded.id === context.account.id };
}

export function offerLink(context: StudentContext, ownerName: string): LinkCode {
  const code = transact(context, () =>
    issueCode(context, { accountId: context.account.id, ownerName: displayName(ownerName) }),
  );
  return { code, minutes: CODE_MINUTES };
}

export function openInvitation(context: StudentContext, code: string): OpenInvitation {
  const redeemed = redeemCode(context, code);
  const { id: accountId, platform } = issuerFor(context, redeemed?.accountId ?? 0);
  const ownerName = redeemed?.ownerName ?? "";
  const draftId = invitations.keep(context, { accountId, platform, ownerName, expiresAt: redeemed?.expiresAt ?? 0 });
  return { draftId, platform, ownerName };
}

export async function answerInvitation(
  context: StudentContext,
  draftId: number,
  isAccepted: boolean,
): Promise<InvitationAnswer> {
  if (!isAccepted) return { outcome: invitations.take(context, draftId) ? "declined" : "closed" };
  const invitation = invitations.find(context, draftId)?.content;
  if (!invitation) return { outcome: "closed" };
  const findIssuer = (): Account => issuerFor(context, invitation.expiresAt > context.now ? invitation.accountId : 0);
  mergeStudentInto(context, findIssuer(), (move) => {
    // The accounts are checked again, as either may have changed while the topics were copied.
    findIssuer();
    remindThrough(context, move());
  });
  await purgeLeftovers(context);
  return { outcome: "linked", accounts: linkedAccounts(context) };
}

function issuerFor(context: StudentContext, accountId: number): Account {
  const db = dbOf(context);
  const { student, account } = context;
  const issuer = accountRows.find(db, { id: accountId });
  if (!issuer) throw new Refusal(message("link.badCode", { minutes: CODE_MINUTES }));
  const platforms = new Set([account, ...accountsOf(db, student.id)].map(({ platform }) => platform));
  if (accountsOf(db, issuer.studentId).some(({ platform }) => platforms.has(platform))) {
    throw new Refusal(message("link.samePlatform"));
  }
  return issuer;
}

export function remindThrough(context: StudentContext, accountId: number): void {
  transact(context, () => {
    const db = dbOf(context);
    const { student } = context;
    const accounts = accountsOf(db, student.id);
    for (const { id } of accounts) accountRows.update(db, { id }, { getsReminders: id === accountId });

    // What the other platform has yet to deliver comes this way instead.
    const { platform } = remindedAccount(context);
    for (const row of outboxRows.all(db, { studentId: student.id, state: "waiting" }))
      saveOutboxRow(db, { ...row, platform, nextAttemptAt: row.meantForAt });
  });
}

/** The history stays with the caller, and the other account is a stranger again. False when it is one already. */
export function unlinkAccounts(context: StudentContext, otherId: number): boolean {
  const others = otherAccounts(context);
  if (!others.some(({ id }) => id === otherId)) return false;
  transact(context, () => {
    for (const { id } of others) accountRows.remove(dbOf(context), { id });
    remindThrough(context, context.account.id);
  });
  return true;
}
