import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt, tidy, withoutAccents } from "../../core/text.js";
import { nameKey } from "../../parsing/names.js";
import { deleteMember, findMember, type Member, membersOf } from "../../store/members.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { bar } from "./bars.js";
import { classIds, groupAt, writeGroup } from "./group.js";

export type Removal =
  | { outcome: "removed" | "barred"; name: string }
  | { outcome: "not a member" }
  | { outcome: "which"; candidates: Pick<Member, "studentId" | "name">[]; bars: boolean };

export function removeMember(context: StudentContext, groupChat: GroupChat, studentId: number, bars: boolean): Removal {
  const db = dbOf(context);
  return writeGroup(context, groupChat, (group) => {
    const member = findMember(db, { groupId: group.id, studentId });
    if (!member) return { outcome: "not a member" };
    for (const groupId of classIds(group)) deleteMember(db, { groupId, studentId });
    if (bars) bar(context, member);
    return { outcome: bars ? "barred" : "removed", name: member.name };
  });
}

/**
 * Looks among those who joined in this group itself, and removes only the one whose whole name was typed. A member
 * without a name answers to `unnamed`, which is what the board calls them.
 */
export function removeMemberNamed(
  context: StudentContext,
  groupChat: GroupChat,
  typed: string,
  unnamed: string,
  bars: boolean,
): Removal {
  const group = groupAt(context, groupChat);
  const key = nameKey(withoutAccents(tidy(typed)));
  const keyOf = ({ name }: Member): string => nameKey(withoutAccents(name || unnamed));
  const candidates = (group ? membersOf(dbOf(context), [group.id]) : []).filter((member) =>
    keyOf(member).includes(key),
  );
  const [exact, twin] = candidates.filter((member) => keyOf(member) === key);
  if (exact && !twin) return removeMember(context, groupChat, exact.studentId, bars);
  if (candidates.length > 0) return { outcome: "which", candidates, bars };
  throw new Refusal(
    typed ? message("group.remove.noSuchName", { text: excerpt(typed) }) : message("group.remove.nobody"),
  );
}
