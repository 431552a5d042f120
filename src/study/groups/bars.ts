import { hash } from "node:crypto";
import type { GroupChat } from "../../core/group-chat.js";
import { type Bar, barRows, barsOf, eraseBarredName } from "../../store/bars.js";
import { deleteMember, type Member, membersOf } from "../../store/members.js";
import { accountsOf } from "../../store/students.js";
import type { Identity, StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { allAccounts } from "../core/records.js";
import { classIds, type Group, groupAt, writeGroup } from "./group.js";

export type Barred = Pick<Bar, "id" | "name">;

const hashOf = ({ platform, userId }: Identity): string => hash("sha256", `${platform}:${userId}`, "base64url");

export function bar(context: StudentContext, { groupId, studentId, name }: Member): void {
  const db = dbOf(context);
  barRows.insert(db, { groupId, name, accountHashes: accountsOf(db, studentId).map(hashOf) });
}

export function isBarred(context: StudentContext, group: Group): boolean {
  const own = allAccounts(context).map(hashOf);
  return barsOf(dbOf(context), classIds(group)).some(({ accountHashes }) =>
    accountHashes.some((one) => own.includes(one)),
  );
}

/** Linking accounts, or groups, can bring a barred student into the class. */
export function removeBarred(context: StudentContext, group: Group): void {
  const db = dbOf(context);
  const barred = new Set(barsOf(db, classIds(group)).flatMap(({ accountHashes }) => accountHashes));
  if (barred.size === 0) return;
  for (const member of membersOf(db, classIds(group))) {
    if (accountsOf(db, member.studentId).some((account) => barred.has(hashOf(account)))) deleteMember(db, member);
  }
}

export function barredFrom(context: StudentContext, groupChat: GroupChat): Barred[] {
  return barsOf(dbOf(context), classIds(groupAt(context, groupChat)));
}

/** Undefined when this group has no such bar. */
export function liftBar(context: StudentContext, groupChat: GroupChat, barId: number): Barred | undefined {
  return writeGroup(context, groupChat, () => {
    const lifted = barredFrom(context, groupChat).find(({ id }) => id === barId);
    if (lifted) barRows.remove(dbOf(context), { id: barId });
    return lifted;
  });
}

export function eraseNameFromBars(context: StudentContext): void {
  for (const account of allAccounts(context)) eraseBarredName(dbOf(context), hashOf(account));
}
