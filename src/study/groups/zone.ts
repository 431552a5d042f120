import type { GroupChatKey } from "../../store/groups.js";
import { findGroup, type Group } from "../../store/groups.js";
import { updateStudent } from "../core/context.js";
import { servicesOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import type { Services } from "../core/services.js";

/** Null for a group that only has the default, which says nothing of where its members are. */
function chosenZone({ defaultZone }: Services, group: Group | undefined): string | null {
  return group && group.zone !== defaultZone ? group.zone : null;
}

export function zoneOfChat(services: Services, chat: GroupChatKey): string | null {
  return chosenZone(services, findGroup(services.db, chat));
}

/** A student who has set a reminder may have allowed for their zone being wrong, so theirs stays. */
export function takeGroupZone({ context }: Change, group: Group | undefined): void {
  const { zone: own, reminderMinute } = context.student;
  const zone = chosenZone(servicesOf(context), group);
  if (zone && own === null && reminderMinute === null) updateStudent(context, { zone });
}
