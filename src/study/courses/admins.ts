import type { GroupChat } from "../../core/group-chat.js";
import { DAY_MS } from "../../scheduling/day.js";
import { adminRows, adminshipsOf, deleteAdmin, type KnownAdmin } from "../../store/admins.js";
import type { StudentContext } from "../core/context.js";
import { actingOn } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { transact } from "../core/transact.js";
import { writeGroup } from "../groups/group.js";

/** Asks a platform whether someone is still an admin. Undefined when it would not say. */
export type AskAfterAdmin = (admin: KnownAdmin) => Promise<boolean | undefined>;

/** A platform that will not answer must not lock a teacher out at once, nor let a former one in for good. */
const CONFIRMATION_LASTS_MS = 7 * DAY_MS;

/** The caller has just been seen to be an admin of this group. */
export function noteAdmin(asked: StudentContext, groupChat: GroupChat): void {
  // A context of its own, as the command's event must be stored with the command's change.
  const context = actingOn(asked, asked.caller);
  transact(context, () =>
    writeGroup(context, groupChat, ({ id }) =>
      adminRows.save(dbOf(context), { groupId: id, accountId: context.account.id, confirmedAt: context.now }),
    ),
  );
}

export async function confirmAdminships(context: StudentContext, ask: AskAfterAdmin): Promise<void> {
  const db = dbOf(context);
  await Promise.all(
    adminshipsOf(db, context.student.id).map(async (admin) => {
      const isAdmin = await ask(admin);
      if (isAdmin) adminRows.save(db, { ...admin, confirmedAt: context.now });
      else if (isAdmin === false) deleteAdmin(db, admin);
    }),
  );
}

/** With their partners, as a class's courses belong to the admins of both sides. */
export function administeredGroupIds(context: StudentContext): number[] {
  return adminshipsOf(dbOf(context), context.student.id)
    .filter(({ confirmedAt }) => context.now - confirmedAt < CONFIRMATION_LASTS_MS)
    .flatMap(({ groupId, partnerId }) => (partnerId === null ? groupId : [groupId, partnerId]));
}
