import { deleteGroup, findGroup, updateGroups } from "../../store/groups.js";
import { deleteMember, insertMember, membersOf } from "../../store/members.js";
import { inTransaction } from "../../store/prepared.js";
import { findEnrolment } from "../../store/students.js";
import type { Identity, Study } from "../visit.js";

// A platform may report any of these twice, so each is harmless when repeated.

/** A chat has a new id. Anyone who joined under it before the news came is kept. */
export function moveGroup({ db }: Study, platform: string, fromChatId: string, toChatId: string): void {
  inTransaction(db, () => {
    const group = findGroup(db, { platform, chatId: fromChatId });
    const early = findGroup(db, { platform, chatId: toChatId });
    if (!group || group.id === early?.id) return;
    if (early) {
      for (const member of membersOf(db, [early.id])) insertMember(db, { ...member, groupId: group.id });
      deleteGroup(db, early.id);
    }
    updateGroups(db, [group.id], { chatId: toChatId });
  });
}

export function noteDeparture({ db }: Study, identity: Identity, chatId: string): void {
  const group = findGroup(db, { platform: identity.platform, chatId });
  const enrolment = findEnrolment(db, identity);
  if (group && enrolment) deleteMember(db, { groupId: group.id, studentId: enrolment.student.id });
}

/** Its students keep their own marks, points and reminders. */
export function removeGroup({ db }: Study, platform: string, chatId: string): void {
  const group = findGroup(db, { platform, chatId });
  if (group) deleteGroup(db, group.id);
}
