import type { Request } from "../chat/request.js";
import type { Sender } from "../chat/sender.js";
import { MINUTE_MS } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Services } from "../study/services.js";
import { contextFor } from "../study/student/context.js";

/** Each as `platform:id`. */
export interface AllowList {
  groups: readonly string[];
  users: readonly string[];
}

const ADMISSION_LASTS_MS = 10 * MINUTE_MS;

/** A listed group's members are let in privately too, where the platform is asked whether they are one. */
export function createAllowList(
  { groups, users }: AllowList,
  services: Services,
  senders: ReadonlyMap<string, Sender>,
): (request: Request) => Promise<boolean> {
  const admittedAt = new Map<string, Instant>();

  return async ({ caller, groupChat }) => {
    const { platform, userId } = caller;
    const user = `${platform}:${userId}`;
    if (users.includes(user)) return true;
    if (groupChat) return groups.includes(`${groupChat.platform}:${groupChat.chatId}`);
    if (services.clock() - (admittedAt.get(user) ?? -Infinity) < ADMISSION_LASTS_MS) return true;

    const chatIds = groups
      .filter((group) => group.startsWith(`${platform}:`))
      .map((group) => group.slice(platform.length + 1));
    const presences = await Promise.all(chatIds.map((chatId) => senders.get(platform)?.findMember(chatId, userId)));
    if (presences.some((presence) => presence?.kind === "present")) {
      admittedAt.set(user, services.clock());
      return true;
    }
    // When the platform will not say, a student keeps the benefit of the doubt, and a stranger does not get it.
    return presences.some((presence) => presence?.kind !== "left") && contextFor(services, caller).student.id !== 0;
  };
}
